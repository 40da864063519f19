//! A file for each command: its arguments, a call into a library, and one into `render`.

pub mod audit;
pub mod check;
pub mod compare;
pub mod formats;
pub mod generate;
pub mod grade;
pub mod init;
pub mod judge;
pub mod package;
pub mod show;
pub mod solve;
pub mod validate;
