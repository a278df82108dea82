//! What the tests share.

pub mod desktop;
pub mod recordings;
mod sandbox;

use std::path::{Path, PathBuf};

pub use sandbox::Sandbox;

/// A path in the checkout.
pub fn in_checkout(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../..")
        .join(path)
}
