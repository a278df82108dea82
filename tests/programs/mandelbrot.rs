//! `mandelbrot.bas`, beside the same picture in floating point.

use zx80_machine::FrameRate;
use zx80_programs::MANDELBROT;
use zx80_runner::State;

use super::{load, run, wait};

/// From light to dark, each with the most steps that give it.
const SHADES: [(char, usize); 5] = [(' ', 3), ('.', 5), ('*', 8), ('▒', 15), ('█', 16)];

fn shade(real: f64, imaginary: f64) -> usize {
    let orbit = std::iter::successors(Some((0.0, 0.0)), |&(x, y)| {
        Some((x * x - y * y + real, 2.0 * x * y + imaginary))
    });
    let inside = orbit.take(16).take_while(|(x, y)| x * x + y * y <= 4.0);
    let steps = inside.count();
    SHADES.iter().position(|&(_, most)| steps <= most).unwrap()
}

#[test]
fn rounding_changes_few_shades_and_none_by_much() {
    let mut zx80 = run(&load(MANDELBROT, FrameRate::Hz50), 0);
    assert!(matches!(wait(&mut zx80), State::Report(report) if report.code == 0));
    let mut differences = Vec::new();
    for (row, y) in zx80.text().iter().zip(-9..=9) {
        for (shown, x) in format!("{row:25}").chars().zip(-18..) {
            let shown = SHADES.iter().position(|&(glyph, _)| glyph == shown);
            let exact = shade(f64::from(x) / 9.0, f64::from(y) / 9.0);
            differences.push(shown.unwrap().abs_diff(exact));
        }
    }
    assert_eq!(differences.len(), 25 * 19);
    assert!(differences.iter().all(|&difference| difference <= 1));
    assert!(differences.iter().sum::<usize>() < differences.len() / 20);
}
