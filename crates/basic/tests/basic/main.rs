//! The library, through its public interface.

mod charset;
mod errors;
mod forms;
mod images;
mod round_trip;
mod traps;
mod typed;

use zx80_basic::{Form, Image, Listing};

#[track_caller]
fn image(text: &str) -> Image {
    match Listing::parse(text, Form::Bas).image() {
        Ok(image) => image.clone(),
        Err(error) => panic!("{text:?}: {error}"),
    }
}

/// Each diagnostic's marked text and one-line form.
fn diagnostics(listing: &Listing, errors: bool) -> Vec<(String, String)> {
    let all = listing.diagnostics().iter();
    all.filter(|diagnostic| diagnostic.is_error() == errors)
        .map(|diagnostic| {
            (
                listing.text()[diagnostic.span.clone()].to_owned(),
                diagnostic.to_string(),
            )
        })
        .collect()
}

/// Requires just one error or warning, which marks `marked` and says `words`.
#[track_caller]
fn assert_one(text: &str, errors: bool, marked: &str, words: &str) {
    let found = diagnostics(&Listing::parse(text, Form::Bas), errors);
    assert!(
        matches!(&found[..], [(place, said)] if place == marked && said.contains(words)),
        "{text:?} gave {found:?}"
    );
}
