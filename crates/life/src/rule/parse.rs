//! The many spellings of a rule, and the families that are refused by name.

use std::str::FromStr;

use super::{Family, Neighbourhood, Rule, Shape, Wide};
use crate::Error;
use crate::error::excerpt;
use crate::pattern::name_key;

enum Refusal {
    Faulty(String),
    Family(&'static str),
}

const GENERATIONS: Refusal = Refusal::Family("Generations rules, with more than two states,");

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let key = name_key(text).replace('&', "and");
        if let Some((_, rule)) = Self::NAMES.iter().find(|(name, _)| name_key(name) == key) {
            return rule.parse();
        }
        let plain: String = text.to_ascii_lowercase().split_whitespace().collect();
        let rule = match plain.as_bytes() {
            _ if matches!(key.as_str(), "conway" | "conwayslife") => Ok(Self::LIFE),
            _ if plain.contains(':') => Err(faulty("give the world apart from the rule")),
            [b'r', b'0'..=b'9', ..] => larger_than_life(&plain),
            [b'w', b'0'..=b'9', ..] => Err(Refusal::Family("Wolfram's one-dimensional rules")),
            [b'm', b'a', b'p', ..] => Err(Refusal::Family("non-totalistic MAP rules")),
            [b'b' | b's', b'0'..=b'9' | b'/' | b'_', ..]
            | [b'0'..=b'9' | b'/', ..]
            | [b'b', b's']
            | [b'b', b's', b'0'..=b'9', ..] => birth_and_survival(&plain),
            _ => {
                let names: Vec<_> = Self::NAMES.iter().map(|(name, _)| *name).collect();
                Err(Refusal::Faulty(format!(
                    "write it like B3/S23 or use one of {}; rule tables and rules with more than two states are not supported",
                    names.join(", ")
                )))
            }
        };
        let text = excerpt(text.trim());
        rule.map_err(|refusal| match refusal {
            Refusal::Faulty(reason) => Error::BadRule { text, reason },
            Refusal::Family(family) => Error::Unsupported(format!("{family} such as {text:?}")),
        })
    }
}

fn faulty(reason: &str) -> Refusal {
    Refusal::Faulty(reason.into())
}

fn birth_and_survival(text: &str) -> Result<Rule, Refusal> {
    let (text, neighbourhood) = match (text.strip_suffix('v'), text.strip_suffix('h')) {
        (Some(rest), _) => (rest, Neighbourhood::VonNeumann),
        (_, Some(rest)) => (rest, Neighbourhood::Hexagonal),
        _ => (text, Neighbourhood::Moore),
    };
    if text.matches(['/', '_']).count() > 1 || text.contains('g') {
        return Err(GENERATIONS);
    }
    if text.ends_with('l') {
        return Err(Refusal::Family("rules on a triangular grid"));
    }
    if text.contains(|letter| "cekainyqjrtwz".contains(letter)) {
        return Err(Refusal::Family("non-totalistic rules"));
    }

    let second_letter = || text.rfind(['b', 's']).filter(|&at| at > 0);
    let (first, second) = text
        .split_once(['/', '_'])
        .or_else(|| second_letter().map(|at| text.split_at(at)))
        .unwrap_or((text, ""));
    let (birth, survival) = match (first.chars().next(), second.chars().next()) {
        (Some('b'), Some('s') | None) => (&first[1..], second.get(1..).unwrap_or("")),
        (Some('s'), Some('b') | None) => (second.get(1..).unwrap_or(""), &first[1..]),
        // Without letters, survival comes first.
        _ if text.contains('/') => (second, first),
        _ => ("?", "?"),
    };
    let counts = |digits: &str| {
        let digits = digits.chars().filter(|&c| c != ',');
        let counts: Option<Vec<u32>> = digits.map(|digit| digit.to_digit(10)).collect();
        counts.ok_or_else(|| faulty("write the counts for birth and survival like B3/S23"))
    };
    Rule::new(&counts(birth)?, &counts(survival)?, neighbourhood).map_err(|error| match error {
        Error::BadRule { reason, .. } => Refusal::Faulty(reason),
        other => Refusal::Faulty(other.to_string()),
    })
}

fn larger_than_life(text: &str) -> Result<Rule, Refusal> {
    let malformed = || faulty("write Larger than Life like R5,C0,M1,S34..58,B34..45,NM");
    let number = |digits: &str| digits.parse::<u32>().map_err(|_| malformed());
    let range = |text: &str| {
        let ends = text.split_once("..").or_else(|| text.split_once('-'));
        let (least, most) = ends.unwrap_or((text, text));
        match [number(least)?, number(most)?] {
            [least, most] if least > most => Err(faulty("a range must start with its smaller end")),
            range => Ok(range),
        }
    };

    let (mut radius, mut birth, mut survival) = (0, None, None);
    let (mut shape, mut counts_itself) = (Shape::Square, false);
    for field in text.split(',') {
        match field.split_at_checked(1).ok_or_else(malformed)? {
            ("r", value) => radius = number(value)?,
            ("c", value) if number(value)? > 2 => return Err(GENERATIONS),
            ("c", _) => {}
            ("m", value @ ("0" | "1")) => counts_itself = value == "1",
            ("s", value) if survival.is_none() => survival = Some(range(value)?),
            ("b", value) if birth.is_none() => birth = Some(range(value)?),
            ("n", "m") => shape = Shape::Square,
            ("n", "n") => shape = Shape::Diamond,
            ("n", "c") => shape = Shape::Disc,
            ("n", _) => {
                return Err(Refusal::Family(
                    "neighbourhoods other than NM, NN and NC in rules",
                ));
            }
            _ if range(field).is_ok() => {
                return Err(Refusal::Family("HROT rules, with several ranges,"));
            }
            _ => return Err(malformed()),
        }
    }
    if !(1..=Rule::MAX_RADIUS).contains(&radius) {
        let most = Rule::MAX_RADIUS;
        return Err(Refusal::Faulty(format!(
            "the radius must be from 1 to {most}"
        )));
    }
    let (birth, survival) = birth.zip(survival).ok_or_else(malformed)?;
    let rule = Rule(Family::Wide(Wide {
        radius,
        shape,
        counts_itself,
        birth,
        survival,
    }));
    let cells: i64 = rule
        .rows()
        .iter()
        .map(|(_, first, last)| last - first + 1)
        .sum();
    let size = cells - i64::from(!counts_itself);
    if i64::from(birth[1].max(survival[1])) > size {
        return Err(Refusal::Faulty(format!(
            "its neighbourhood has only {size} cells"
        )));
    }
    Ok(rule)
}
