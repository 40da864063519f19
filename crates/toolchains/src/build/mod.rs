//! Compiling a submission in a folder of its own, and executing what comes of it.

mod builder;
mod copies;
mod environment;
mod sandbox;
mod shell;
mod tools;

pub use builder::{
    Builder, Built, COMPILE_TIME, Compiled, CompiledIn, MaybeUnset, NotBuilt,
    linkers_flags_for_the_stack,
};
pub use copies::Copies;
pub use environment::Environment;
pub use sandbox::{CommandLine, Sandbox, set_folder_and_environment};
pub use tools::first_words;
