//! Choosing a rule by answering two questions.

use std::io::{self, IsTerminal};

use anyhow::{Result, bail};
use zx80_life::{Neighbourhood, Rule};

use crate::prompt;

pub fn ask_for_rule() -> Result<Rule> {
    let survival = ask("How many neighbors for survival?", "2, 3")?;
    let birth = ask("How many neighbors for birth?", "3")?;
    Ok(Rule::new(&birth, &survival, Neighbourhood::Moore)?)
}

fn ask(question: &str, usual: &str) -> Result<Vec<u32>> {
    loop {
        let Some(answer) = prompt::line(&format!("{question} [{usual}] "))? else {
            bail!(
                "standard input ended before the answer to \"{question}\"; give the rule with --rule"
            );
        };
        let answer = Some(answer.trim())
            .filter(|answer| !answer.is_empty())
            .unwrap_or(usual);
        if let Some(counts) = counts(answer) {
            return Ok(counts);
        }
        let problem =
            format!("`{answer}` is not a list of counts from 0 to 8, such as `2, 3`, or `none`");
        if !io::stdin().is_terminal() {
            bail!(problem);
        }
        log::warn!("{problem}");
    }
}

fn counts(answer: &str) -> Option<Vec<u32>> {
    let answer = answer.to_lowercase();
    let words = answer
        .split([',', ' '])
        .filter(|word| !matches!(*word, "and" | "or" | "none"));
    words
        .flat_map(str::chars)
        .map(|digit| digit.to_digit(9))
        .collect()
}
