//! Executing a compiled program that is known to end.

use std::io::{Seek, Write};
use std::path::Path;
use std::process::{Command, Output};

pub fn output_of(program: &Path, arguments: &[&Path], input: &[u8]) -> Output {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input).unwrap();
    file.rewind().unwrap();
    Command::new(program).args(arguments).stdin(file).output().unwrap()
}
