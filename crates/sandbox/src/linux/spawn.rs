//! Starting a child without copying the judge's memory, in the manner of `posix_spawn`.
//!
//! `Command` does so too, but falls back to `fork` once anything has to be done in the child. With
//! `Command` and `pre_exec` in place of this file, accepting a compiled matching for `poj2226` takes
//! 1.5 times as long: 4.7 s against 3.0 s for its 4,587 executions, on two cores of an AMD EPYC.

#![allow(unsafe_code)]

use std::convert::Infallible;
use std::ffi::{CString, c_char, c_int, c_void};
use std::io;
use std::os::fd::AsRawFd;
use std::os::unix::ffi::OsStrExt;
use std::process::Command;

use rustix::process::{Pid, WaitOptions};

use crate::processes::Streams;

/// Bytes of stack for the child until its `exec`, besides a copy of the pointers to its arguments.
const STACK: usize = 64 << 10;

/// Starts a command with these standard streams, and with no variables but its own.
///
/// # Safety
///
/// `prepare` runs in the child and in the judge's memory. It must not allocate, lock or panic.
pub unsafe fn spawn(
    command: &Command,
    Streams { stdin, stdout, stderr }: Streams<'_>,
    prepare: &dyn Fn() -> io::Result<()>,
) -> io::Result<Pid> {
    let words = words(command)?;
    let arguments = pointers(&words);
    let variables = variables(command)?;
    let environment = pointers(&variables);
    let directory = command.get_current_dir().unwrap_or(".".as_ref());
    let directory = CString::new(directory.as_os_str().as_bytes())?;
    let become_program = || -> io::Result<Infallible> {
        for (number, stream) in
            (0..).zip([stdin.as_raw_fd(), stdout.as_raw_fd(), stderr.as_raw_fd()])
        {
            // SAFETY: the child has its own table of descriptors.
            checked(unsafe { libc::dup2(stream, number) })?;
        }
        rustix::process::chdir(&*directory)?;
        prepare()?;
        // SAFETY: both lists end in null, and point to strings that outlive the call.
        unsafe { libc::execvpe(arguments[0], arguments.as_ptr(), environment.as_ptr()) };
        Err(io::Error::last_os_error())
    };

    let mut child = Child { become_program: &become_program, failure: None };
    // A stack must be aligned to 16 bytes, as a `u128` is.
    let mut stack = Vec::<u128>::with_capacity(STACK / size_of::<u128>() + arguments.len());
    let top = stack.spare_capacity_mut().as_mut_ptr_range().end;
    let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
    // SAFETY: this thread is suspended until the child has called `exec` or exited, so `child` and
    // the stack outlive its use of them, and nothing else touches them.
    let pid = checked(unsafe { libc::clone(start, top.cast(), flags, (&raw mut child).cast()) })?;
    let pid = Pid::from_raw(pid).ok_or(io::ErrorKind::InvalidData)?;
    let Some(failure) = child.failure else { return Ok(pid) };
    rustix::io::retry_on_intr(|| rustix::process::waitpid(Some(pid), WaitOptions::empty()))?;
    Err(failure)
}

struct Child<'a> {
    become_program: &'a dyn Fn() -> io::Result<Infallible>,
    failure: Option<io::Error>,
}

extern "C" fn start(child: *mut c_void) -> c_int {
    // SAFETY: `spawn` passes its `Child`, and leaves it alone meanwhile.
    let child = unsafe { &mut *child.cast::<Child<'_>>() };
    child.failure = (child.become_program)().err();
    1
}

/// The executable, and then its arguments.
fn words(command: &Command) -> io::Result<Vec<CString>> {
    let mut words = vec![CString::new(command.get_program().as_bytes())?];
    for argument in command.get_args() {
        words.push(CString::new(argument.as_bytes())?);
    }
    Ok(words)
}

/// Each as `NAME=value`.
fn variables(command: &Command) -> io::Result<Vec<CString>> {
    let mut variables = Vec::new();
    for (name, value) in command.get_envs() {
        if let Some(value) = value {
            variables.push(CString::new([name.as_bytes(), b"=", value.as_bytes()].concat())?);
        }
    }
    Ok(variables)
}

fn pointers(strings: &[CString]) -> Vec<*const c_char> {
    strings.iter().map(|string| string.as_ptr()).chain([std::ptr::null()]).collect()
}

fn checked(result: c_int) -> io::Result<c_int> {
    if result < 0 { Err(io::Error::last_os_error()) } else { Ok(result) }
}
