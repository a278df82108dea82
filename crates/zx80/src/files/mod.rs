//! The files that users name.

mod format;
pub mod input;
pub mod numbered;
pub mod output;
pub mod saving;
pub mod snapshot;
mod tape;

pub use format::extension;
