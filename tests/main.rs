//! End-to-end tests, through the binary and the runner. One module a feature.

mod bad_input;
mod check;
mod convert;
mod debug;
#[cfg(unix)] // The examples are written for `sh`.
mod docs;
mod firmware;
mod life_commands;
mod life_listing;
mod manual;
mod programs;
mod recordings;
mod run;
mod runner;
mod stored;
mod support;
mod tokenizer;
mod window;
