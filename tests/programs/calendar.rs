//! `calendar.bas`, beside a calendar made by counting days.

use zx80_machine::FrameRate;
use zx80_programs::CALENDAR;
use zx80_runner::State;

use super::{NUMBER, answer, load, run, wait};

fn days_in(year: usize, month: usize) -> usize {
    let is_leap = year.is_multiple_of(4) && !year.is_multiple_of(100) || year.is_multiple_of(400);
    match month {
        2 => 28 + usize::from(is_leap),
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    }
}

/// The first of January in year 1 was a Monday.
fn weeks(year: usize, month: usize) -> Vec<String> {
    let earlier = (12..12 * year + month - 1).map(|months| days_in(months / 12, months % 12 + 1));
    let mut days = vec!["   ".to_owned(); earlier.sum::<usize>() % 7];
    days.extend((1..=days_in(year, month)).map(|day| format!("{day:3}")));
    days.chunks(7).map(<[String]>::concat).collect()
}

#[test]
fn it_shows_any_month() {
    let loaded = load(CALENDAR, FrameRate::Hz50);
    let mut random = fastrand::Rng::with_seed(1980);
    let months = (1..=12)
        .map(|month| (1980, month))
        .chain([(1, 1), (1, 2), (1900, 2), (2000, 2), (2021, 2), (9999, 12)])
        .chain([(); 20].map(|()| (random.usize(1..=9999), random.usize(1..=12))));
    for (year, month) in months {
        let mut zx80 = run(&loaded, 0);
        answer(&mut zx80, year);
        assert!(matches!(answer(&mut zx80, month), State::Report(report) if !report.is_error()));
        let text = zx80.text();
        assert_eq!(text[0].trim(), format!("{month}/{year}"));
        assert_eq!(text[2], " MO TU WE TH FR SA SU");
        let mut expected = weeks(year, month);
        expected.resize(20, String::new());
        assert_eq!(text[3..23], expected, "{month}/{year}");
    }
}

#[test]
fn it_asks_again_for_a_date_out_of_range() {
    let mut zx80 = run(&load(CALENDAR, FrameRate::Hz50), 0);
    wait(&mut zx80);
    let answers = [0, 10000, 1980, 0, 13];
    let questions = ["YEAR?", "YEAR?", "MONTH?", "MONTH?", "MONTH?"];
    for (number, question) in answers.into_iter().zip(questions) {
        assert_eq!(answer(&mut zx80, number), NUMBER);
        assert!(zx80.text()[0].starts_with(question));
    }
}
