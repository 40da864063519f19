//! Executions on Windows.

#![allow(unsafe_code)]

mod calls;
pub mod job;
pub mod pipe;
