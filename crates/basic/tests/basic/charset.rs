use zx80_basic::charset::{self, Cell};
use zx80_basic::{code, sysvar};

#[test]
fn every_unicode_form_maps_back_to_its_code() {
    let with_form: Vec<u8> = (0..=255)
        .filter(|&code| charset::to_char(code).is_some())
        .collect();
    assert_eq!(with_form.len(), 64 + 11);
    for code in with_form {
        assert_eq!(
            charset::from_char(charset::to_char(code).unwrap()),
            Some(code)
        );
    }
}

#[test]
fn only_characters_without_an_inverse_form_need_inverse_video() {
    let cell = |character, inverse| Cell { character, inverse };
    assert_eq!(charset::cell(code::CURSOR), cell('K', true));
    assert_eq!(charset::cell(0x81), cell('"', true));
    assert_eq!(charset::cell(0x80), cell('█', false));
    assert_eq!(charset::cell(0x82), cell('▐', false));
    assert_eq!(charset::row_text(&[0x1D, 0x1C, 0x97, 0x0C]), "10>£");
}

#[test]
fn there_are_22_keywords_and_each_has_a_spelling() {
    let keywords: Vec<u8> = (0..=255).filter(|&code| code::is_keyword(code)).collect();
    assert_eq!(keywords.len(), 22);
    assert!(keywords.into_iter().all(charset::is_word));
    assert_eq!(charset::token_text(0xF1), None);
}

#[test]
fn the_system_variables_fill_the_space_before_the_program() {
    let mut address = sysvar::RAM_START;
    for variable in sysvar::ALL {
        assert_eq!(variable.address, address, "{}", variable.name);
        address += variable.size as u16;
    }
    assert_eq!(address, sysvar::PROGRAM);
}
