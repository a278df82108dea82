//! The open firmware against what is known of Sinclair's, beyond what the recordings show.

mod arithmetic;
mod basic;
mod cassette;
mod editor;
mod entry_points;
mod jumps;
mod memory;
mod picture;
mod random;
mod rig;
mod runner_rules;
mod safety;
mod stack;
