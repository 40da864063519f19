//! The library's tests, in one program so that they are linked once and run side by side.

mod cases;
mod compare;
mod faults;
#[cfg(target_os = "linux")]
mod languages;
mod mistakes;
#[cfg(target_os = "linux")]
mod package;
mod shrink;
#[cfg(target_os = "linux")]
mod wrong_programs;
