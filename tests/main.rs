//! End-to-end tests, through the binary and the runner. One module a feature.

mod manual;
mod support;
