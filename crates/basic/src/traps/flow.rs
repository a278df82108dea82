//! FORs and NEXTs, and GO SUBs and RETURNs, that do not pair up.
//!
//! A sound loop may have several NEXTs, and they may come before its FOR, so counting them would
//! raise false alarms. Instead the jumps are followed to find which loops can be running at each
//! line, and a NEXT is reported only if its loop cannot be.

use super::Statement;
use crate::words::{self, Word};
use crate::{Diagnostic, code};

/// A bit for each letter.
type Letters = u32;

pub(super) fn find(program: &[Statement]) -> Vec<Diagnostic> {
    let in_any_line = |keyword| {
        program
            .iter()
            .fold(0, |all, line| all | letters_after(line, keyword))
    };
    let (started, ended) = (in_any_line(code::FOR), in_any_line(code::NEXT));
    let is_all_sound = program.iter().all(|line| line.is_sound);
    let has_calls = program
        .iter()
        .any(|line| line.keyword() == Some(code::GO_SUB));
    let mut warnings = Vec::new();
    for (line, running) in program.iter().zip(running_loops(program)) {
        if is_all_sound && !has_calls && running.is_some() && line.keyword() == Some(code::RETURN) {
            warnings.push(line.warn_of_action(
                "the program has no GO SUB, so this RETURN stops with report 7",
                "call the subroutine with GO SUB, or write STOP",
            ));
        }
        let Some(name) = line
            .action()
            .get(1)
            .and_then(Word::name)
            .filter(|_| line.is_sound)
        else {
            continue;
        };
        if letters_after(line, code::NEXT) & !running.unwrap_or(started) != 0 {
            let reason = if letters_after(line, code::NEXT) & started == 0 {
                "the program has none"
            } else {
                "no such loop can be running when it is reached"
            };
            let message = format!("this NEXT has no `FOR {name}` of its own: {reason}");
            warnings.push(line.warn_of_action(
                message,
                format!("add `FOR {name}=... TO ...` where the loop should start"),
            ));
        }
        if is_all_sound && letters_after(line, code::FOR) & !ended != 0 {
            let message = format!("this FOR has no `NEXT {name}`, so nothing is repeated");
            warnings.push(line.warn_of_action(
                message,
                format!("add `NEXT {name}` where the loop should end"),
            ));
        }
    }
    warnings
}

fn letters_after(line: &Statement, keyword: u8) -> Letters {
    let names = line
        .words
        .windows(2)
        .filter(|pair| pair[0].is(keyword))
        .filter_map(|pair| pair[1].name());
    names.fold(0, |letters, name| {
        letters | 1 << (name.as_bytes()[0] - b'A')
    })
}

/// For each line that RUN can reach, the loops that may be running when it starts.
fn running_loops(program: &[Statement]) -> Vec<Option<Letters>> {
    // Beyond the lines are three more places: the end, wherever a computed jump lands, and
    // wherever a RETURN does.
    let (end, computed, returned) = (program.len(), program.len() + 1, program.len() + 2);
    let after_calls = (0..end).filter(|&index| {
        program[index].keyword() == Some(code::GO_SUB) || !program[index].is_sound
    });
    let after_calls: Vec<usize> = after_calls.map(|index| index + 1).collect();
    let mut running = vec![None; returned + 1];
    let mut arrivals: Vec<(usize, Letters)> = vec![(0, 0)];
    while let Some((place, arriving)) = arrivals.pop() {
        let loops = running[place].unwrap_or(0) | arriving;
        if running[place].replace(loops) == Some(loops) || place == end {
            continue;
        }
        if place == computed {
            arrivals.extend((0..end).map(|line| (line, loops)));
            continue;
        }
        if place == returned {
            arrivals.extend(after_calls.iter().map(|&line| (line, loops)));
            continue;
        }
        let line = &program[place];
        let with_its_own = loops | letters_after(line, code::FOR);
        let target = || match words::constant(&line.action()[1..]) {
            Some(number) => program.partition_point(|line| i64::from(line.number) < number),
            None => computed,
        };
        if line.is_conditional() {
            arrivals.push((place + 1, loops));
        }
        arrivals.push(match line.keyword() {
            _ if !line.is_sound => (computed, with_its_own),
            Some(code::NEXT) => (place + 1, loops & !letters_after(line, code::NEXT)),
            Some(code::GO_TO | code::GO_SUB) => (target(), loops),
            Some(code::RETURN) => (returned, loops),
            Some(code::RUN) => (target(), 0),
            Some(code::STOP | code::NEW | code::LIST | code::SAVE | code::LOAD) => (end, 0),
            _ => (place + 1, with_its_own),
        });
    }
    running
}
