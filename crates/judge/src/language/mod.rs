//! From source to a program. Each language has a file in `known`.

mod definition;
mod known;
mod program;
mod source;
mod workshop;

pub use program::Program;
