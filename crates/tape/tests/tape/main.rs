//! Tests of tapes through the crate's public interface.

mod audio;
mod deck;
mod sox;
mod support;
mod toggles;
mod tzx;
mod wav;
