//! The problem's tests, in one program so that they are linked once and run side by side.

#[cfg(target_os = "linux")]
mod c_programs;
mod compare;
mod faults;
mod mistakes;
#[cfg(target_os = "linux")]
mod package;
mod plan;
mod suite;
mod users_tests;
#[cfg(target_os = "linux")]
mod wrong_programs;
