//! The processor against outside test sets, and against our own tests of what those leave out.

mod console;
mod exercisers;
mod fuse;
mod interrupts;
mod prefixes;
mod probe;
mod single_step;

use std::path::{Path, PathBuf};

/// A file of the outside test sets, which are kept beside the repository.
fn test_set(name: &str) -> PathBuf {
    let path = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../../../shared/z80")
        .join(name);
    assert!(path.is_file(), "{} is missing", path.display());
    path
}
