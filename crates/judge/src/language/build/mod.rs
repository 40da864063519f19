//! Compiling a submission in a folder of its own, and executing what comes of it.

mod builder;
mod environment;
mod options;
mod runner;
mod shell;

pub use builder::{Builder, Built, COMPILE_TIME, Compiled, NotBuilt, Suspect};
pub use environment::Environment;
pub use options::BuildOptions;
pub use runner::{CommandLine, Request, Runner};
