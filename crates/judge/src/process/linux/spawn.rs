//! Starting a child without copying the judge's memory, in the manner of `posix_spawn`.
//!
//! `Command` does so too, but falls back to `fork` once anything has to be done in the child, and
//! a fork costs more than a small program's whole life.

#![allow(unsafe_code)]

use std::convert::Infallible;
use std::ffi::{CString, OsStr, c_char, c_int, c_void};
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::process::Command;

use rustix::process::{Pid, WaitOptions};

/// Bytes of stack for the child until its `exec`, besides a copy of the pointers to its arguments.
const STACK: usize = 64 << 10;

/// Starts a command with these standard streams, and with those of the judge's variables that it
/// `inherits`.
///
/// # Safety
///
/// `prepare` runs in the child and in the judge's memory. It must not allocate, lock or panic.
pub unsafe fn spawn(
    command: &Command,
    inherits: impl Fn(&OsStr) -> bool,
    streams: &[OwnedFd; 3],
    prepare: &dyn Fn() -> io::Result<()>,
) -> io::Result<Pid> {
    let words = [command.get_program()].into_iter().chain(command.get_args());
    let words: Vec<_> =
        words.map(|word| CString::new(word.as_bytes())).collect::<Result<_, _>>()?;
    let variables = variables(command, inherits)?;
    let directory = command.get_current_dir().map_or(".".as_ref(), |path| path.as_os_str());
    let directory = CString::new(directory.as_bytes())?;
    let (arguments, environment) = (pointers(&words), pointers(&variables));
    let become_program = || -> io::Result<Infallible> {
        for (number, stream) in (0..).zip(streams) {
            // SAFETY: the child has its own table of descriptors.
            checked(unsafe { libc::dup2(stream.as_raw_fd(), number) })?;
        }
        rustix::process::chdir(&*directory)?;
        prepare()?;
        // SAFETY: the child has its own table of handlers. Both lists end in null, and point to
        // strings that outlive the call.
        unsafe {
            // Rust's runtime ignores it, and that would be inherited.
            libc::signal(libc::SIGPIPE, libc::SIG_DFL);
            libc::execvpe(arguments[0], arguments.as_ptr(), environment.as_ptr());
        }
        Err(io::Error::last_os_error())
    };

    let mut child = Child { become_program: &become_program, failure: None };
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

/// Each as `NAME=value`.
fn variables(command: &Command, inherits: impl Fn(&OsStr) -> bool) -> io::Result<Vec<CString>> {
    let joined = |name: &OsStr, value: &OsStr| {
        CString::new([name.as_bytes(), b"=", value.as_bytes()].concat())
    };
    let is_kept = |name: &OsStr| inherits(name) && command.get_envs().all(|(set, _)| set != name);
    let kept = std::env::vars_os().filter(|(name, _)| is_kept(name));
    let set = command.get_envs().filter_map(|(name, value)| Some(joined(name, value?)));
    Ok(kept.map(|(name, value)| joined(&name, &value)).chain(set).collect::<Result<_, _>>()?)
}

fn pointers(strings: &[CString]) -> Vec<*const c_char> {
    strings.iter().map(|string| string.as_ptr()).chain([std::ptr::null()]).collect()
}

fn checked(result: c_int) -> io::Result<c_int> {
    if result < 0 { Err(io::Error::last_os_error()) } else { Ok(result) }
}
