//! Tests of the assembler and disassembler through their public interface.

mod errors;
mod forms;
mod language;
