//! The tokenizer, lister and syntax check against what Sinclair's firmware did.

use zx80_basic::{Form, Image, Listing, charset, code, list, syntax};

use crate::support::recordings::{CASES, Case, Step};

fn saved(case: &Case) -> Option<Image> {
    Some(Image::parse(&case.image.as_ref()?.0).unwrap())
}

#[test]
fn every_listing_gives_the_bytes_that_typing_it_gave() {
    let mut compared = 0;
    for case in CASES.iter() {
        let Some(lines) = &case.listing else { continue };
        let listing = Listing::parse(&lines.join("\n"), Form::Bas);
        let ours = listing
            .image()
            .unwrap_or_else(|error| panic!("{}: {error}", case.name));
        let theirs = saved(case).unwrap();
        assert_eq!(
            ours.program_bytes(),
            theirs.program_bytes(),
            "{}",
            case.name
        );
        assert_eq!(ours.current_line(), theirs.current_line(), "{}", case.name);
        compared += 1;
    }
    assert_eq!(compared, 1594);
}

#[test]
fn every_image_lists_and_reads_back() {
    for case in CASES.iter() {
        let Some(image) = saved(case) else { continue };
        for form in [Form::Bas, Form::B80] {
            let text = list(&image, form);
            let listing = Listing::read(text.as_bytes(), form);
            let again = listing.image().unwrap();
            assert_eq!(again.program_bytes(), image.program_bytes(), "{text}");
            assert_eq!(again.variable_bytes(), image.variable_bytes(), "{text}");
            let is_plain = !text.contains('\\') && !text.contains('#');
            assert!(
                is_plain || form == Form::B80 || case.listing.is_none(),
                "{text}"
            );
        }
    }
}

#[test]
fn every_recorded_variables_area_is_read_to_its_end() {
    let areas = CASES
        .iter()
        .filter(|case| case.group == "variables")
        .flat_map(|case| &case.steps);
    let mut variables = 0;
    for area in areas.filter_map(|step| step.variables.as_ref()) {
        let image = Image::new(&[], &area.0, 0).unwrap();
        let size: usize = image.variables().map(|variable| variable.size).sum();
        assert_eq!(size + 1, area.0.len(), "{}", hex::encode(&area.0));
        variables += image.variables().count();
    }
    assert!(variables > 500, "{variables}");
}

#[test]
fn the_syntax_marker_falls_where_it_did_after_every_key() {
    let mut compared = 0;
    for case in CASES.iter().filter(|case| case.group == "syntax") {
        let mut editor = EditLine::default();
        let mut screen = vec![code::CURSOR];
        for step in &case.steps {
            if step.keys == "\n" && syntax::check_line(&editor.codes).is_ok() {
                break;
            }
            editor.press(step, screen.contains(&code::CURSOR));
            if let Some(rows) = &step.screen {
                screen = rows.values().flat_map(|row| row.0.clone()).collect();
            }
            let shown = charset::row_text(
                &screen
                    .iter()
                    .map(|&code| marker_as_graphic(code))
                    .collect::<Vec<_>>(),
            );
            assert_eq!(
                editor.shown(),
                shown,
                "{}: {:02X?}",
                case.name,
                editor.codes
            );
            compared += 1;
        }
    }
    assert!(compared > 4000, "{compared}");
}

/// No key gives these two graphics, so they can stand for the cursor and the marker.
const CURSOR: char = '█';
const MARKER: char = '▚';

fn marker_as_graphic(code: u8) -> u8 {
    match code {
        code::CURSOR | code::LETTER_CURSOR => charset::from_char(CURSOR).unwrap(),
        code::SYNTAX_MARKER => charset::from_char(MARKER).unwrap(),
        _ => code,
    }
}

/// Just enough of the editor to follow a recording.
#[derive(Default)]
struct EditLine {
    codes: Vec<u8>,
    cursor: usize,
}

impl EditLine {
    fn press(&mut self, step: &Step, keyword_is_due: bool) {
        match step.keys.as_str() {
            "\n" => {}
            "^5" => self.cursor = self.cursor.saturating_sub(1),
            "^0" if self.cursor == 0 => {}
            "^0" => {
                self.cursor -= 1;
                self.codes.remove(self.cursor);
            }
            key => {
                self.codes.insert(self.cursor, code_of(key, keyword_is_due));
                self.cursor += 1;
            }
        }
    }

    fn shown(&self) -> String {
        let marker = syntax::check_line(&self.codes)
            .err()
            .map(|fault| fault.position);
        let mut text = String::new();
        let mut needs_space = false;
        for index in 0..=self.codes.len() {
            text.extend((index == self.cursor).then_some(CURSOR));
            text.extend((Some(index) == marker).then_some(MARKER));
            let Some(&code) = self.codes.get(index) else {
                break;
            };
            let is_word = charset::is_word(code);
            text.extend((is_word && needs_space).then_some(' '));
            match charset::token_text(code) {
                Some(token) => text += token,
                None => text.push(charset::to_char(code).unwrap_or('?')),
            }
            text.extend(is_word.then_some(' '));
            needs_space = !is_word && (needs_space || code != code::SPACE);
        }
        text
    }
}

fn code_of(key: &str, keyword_is_due: bool) -> u8 {
    const KEYS: &str = "ZXCVASDFGQWERTPOIUYLKJ .MN";
    const SHIFTED: &str = ":;?/▒▞▖▗\u{1FB8E}▌▄▘▝\u{1FB8F}*)($\"=+-£,><";
    match key {
        "^1" => code::NOT,
        "^2" => code::AND,
        "^3" => code::THEN,
        "^4" => code::TO,
        "^B" => code::OR,
        "^H" => code::POWER,
        _ if let Some(key) = key.strip_prefix('^') => {
            charset::typed(SHIFTED.chars().nth(KEYS.find(key).unwrap()).unwrap()).unwrap()
        }
        _ => match charset::typed(key.parse().unwrap()).unwrap() {
            letter if keyword_is_due && code::is_letter(letter) => {
                letter + (code::LIST - code::LETTER_A)
            }
            other => other,
        },
    }
}
