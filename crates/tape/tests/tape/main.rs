//! Tests of tapes through the crate's public interface.

mod support;
mod toggles;
