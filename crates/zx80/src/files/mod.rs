//! The files that users name.

pub mod output;
