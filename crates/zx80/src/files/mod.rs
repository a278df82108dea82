//! The files that users name.

mod format;
pub mod input;
pub mod output;
pub mod saving;
mod tape;
