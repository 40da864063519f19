//! Compiling a submission in a folder of its own, and executing what comes of it.

mod builder;
mod copies;
mod environment;
mod options;
mod runner;
mod shell;
mod tools;

pub use builder::{
    Builder, Built, COMPILE_TIME, Compiled, CompiledIn, MaybeUnset, NotBuilt,
    linkers_flags_for_the_stack,
};
pub use copies::Copies;
pub use environment::Environment;
pub use options::{BuildOptions, Protection};
pub use runner::{CommandLine, Request, Runner};
pub use tools::first_words;
