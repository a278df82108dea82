//! The firmware's arithmetic against Rust's, on awkward and random operands.

use zx80_basic::sysvar::{ERR_NR, SEED, VARS};

use super::rig::Rig;

const AWKWARD: [i16; 21] = [
    0, 1, -1, 2, -2, 3, 14, 15, 16, 32, 33, 127, 128, 181, 182, 255, 256, -256, 16384, 32767,
    -32768,
];

/// Runs `LET C=expression` for each pair of A and B, and gives the result or None for report 6.
fn check(expression: &str, mut expected: impl FnMut(i16, i16, &Rig) -> Option<i16>) {
    let mut rig = Rig::with_listing(&format!(
        "1 LET A=0\n2 LET B=0\n3 LET C={expression}\n4 GO TO 3"
    ));
    rig.run_up_to(3);
    let mut random = fastrand::Rng::with_seed(80);
    let mut any = || random.i16(..) >> random.u8(0..16);
    let pairs = AWKWARD.iter().flat_map(|&a| AWKWARD.map(|b| (a, b)));
    let variables = rig.peek_word(VARS);
    for (a, b) in pairs.chain((0..1500).map(|_| (any(), any()))) {
        let mut trial = rig.clone();
        trial.poke_word(variables + 1, a.cast_unsigned());
        trial.poke_word(variables + 4, b.cast_unsigned());
        trial.poke_word(SEED, b.cast_unsigned());
        trial.run_to_next_line();
        let result = match trial.peek(ERR_NR) {
            0xFF => Some(trial.peek_word(variables + 7).cast_signed()),
            5 => None,
            other => panic!("report {}", other + 1),
        };
        assert_eq!(result, expected(a, b, &trial), "{expression}: {a}, {b}");
    }
}

/// Multiplication cannot give -32768.
fn in_range(result: Option<i16>) -> Option<i16> {
    result.filter(|&value| value != i16::MIN)
}

#[test]
fn sums_and_comparisons() {
    check("A+B", |a, b, _| a.checked_add(b));
    check("A-B", |a, b, _| a.checked_sub(b));
    check("-A", |a, _, _| a.checked_neg());
    check("ABS(A)", |a, _, _| Some(a.wrapping_abs()));
    check("(A<B)+2*(A=B)+4*(A>B)", |a, b, _| {
        Some(-i16::from(a < b) - 2 * i16::from(a == b) - 4 * i16::from(a > b))
    });
}

#[test]
fn products_quotients_and_powers() {
    check("A*B", |a, b, _| in_range(a.checked_mul(b)));
    check("A/B", |a, b, _| (b != 0).then(|| a.wrapping_div(b)));
    check("A**B", |a, b, _| {
        in_range(a.checked_pow(b.try_into().ok()?))
    });
}

#[test]
fn random_numbers() {
    check("RND(A)", |range, seed, after| {
        let seed = match seed.cast_unsigned() {
            0 => 65459,
            seed => (u32::from(seed) * 77 % 65537) as u16,
        };
        assert_eq!(after.peek_word(SEED), seed);
        let scaled = (u32::from(seed) * u32::from(range.cast_unsigned())) >> 16;
        Some((scaled + 1) as i16)
    });
}
