//! The judge's answers to a confined program's system calls. It notes what the program is kept
//! from, so that such a failure is not held against it. It also lets through what stays within the
//! program's own files and processes, where a filter could not tell.

use std::ffi::c_long;
use std::io;
use std::os::fd::OwnedFd;

use firenet_program::execution::Denial;
use rustix::io::Errno;
use rustix::net::{AddressFamily, SocketAddrUnix, SocketFlags, SocketType};
use rustix::process::Pid;

use super::calls::{Answer, Call, Listener};
use super::denials::Denials;
use super::file_calls::{Files, Handle};
use super::procfs;
use super::seccomp::{SIGNALLING, SOCKET_TYPE_BITS};

/// Runtimes try these as they start, and do without them.
const OPTIONAL: [c_long; 3] = [libc::SYS_io_uring_setup, libc::SYS_prlimit64, libc::SYS_openat2];

pub struct Supervisor {
    pub listener: Listener,
    pub head: Pid,
    pub files: Files,
    pub denials: Denials,
}

impl Supervisor {
    /// Answers one call, and says whether any was waiting.
    pub fn answer_next(&mut self) -> bool {
        let Some(call) = self.listener.next_call() else { return false };
        let answer = self.answer(&call);
        self.listener.answer(&call, answer);
        true
    }

    fn answer(&mut self, call: &Call) -> io::Result<Answer> {
        if let Some(answer) = self.files.answer(call, &mut self.denials) {
            return answer;
        }
        match call.number {
            libc::SYS_socket => self.open_socket(call),
            libc::SYS_bind => self.local_address(call).map(|_| Answer::Continue),
            libc::SYS_connect => self.connect(call),
            number if number == libc::SYS_kill || SIGNALLING.contains(&number) => self.signal(call),
            number if OPTIONAL.contains(&number) => Err(Errno::ACCESS.into()),
            _ => self.denials.refuse(Denial::OtherCall),
        }
    }

    /// A program gets only local stream sockets, which reach nothing until they are connected.
    fn open_socket(&mut self, call: &Call) -> io::Result<Answer> {
        let kind = call.int(1);
        let is_a_stream = kind & SOCKET_TYPE_BITS as i32 == libc::SOCK_STREAM;
        match call.int(0) {
            libc::AF_UNIX if is_a_stream => Ok(Answer::Continue),
            // Java opens these only to see whether it can. It is using one that is noted.
            libc::AF_INET | libc::AF_INET6 if is_a_stream => {
                let closes_on_exec = kind & libc::SOCK_CLOEXEC != 0;
                Ok(Answer::Opened { file: local_socket()?, closes_on_exec })
            }
            _ => self.denials.refuse(Denial::Network),
        }
    }

    /// The name in the address that a call is given. Any but a local one is refused.
    fn local_address(&mut self, call: &Call) -> io::Result<Vec<u8>> {
        let length = size_of::<libc::sockaddr_un>().min(call.int(2) as usize);
        let family = (libc::AF_UNIX as libc::sa_family_t).to_ne_bytes();
        match call.bytes(1, length)?.strip_prefix(&family) {
            Some(name) => Ok(name.to_vec()),
            None => self.denials.refuse(Denial::Network),
        }
    }

    /// Python's `multiprocessing` connects its processes through a socket in the scratch folder.
    /// The judge makes the connection, so that the address cannot change after it was checked.
    fn connect(&mut self, call: &Call) -> io::Result<Answer> {
        let name = self.local_address(call)?;
        let is_a_path = name.first().is_some_and(|&first| first != 0);
        if !is_a_path {
            return self.denials.refuse(Denial::Network);
        }
        let target = Handle::of(&call.path(libc::AT_FDCWD, &name))?;
        if !self.files.is_writable(&target.real_path) {
            return self.denials.refuse(Denial::Opening(target.real_path));
        }
        let socket = local_socket()?;
        rustix::net::connect(&socket, &SocketAddrUnix::new(target.path())?)?;
        rustix::io::ioctl_fionbio(&socket, false)?;
        Ok(Answer::Replaced(socket))
    }

    /// A negative target is a group, which goes by the number of its leader.
    fn signal(&mut self, call: &Call) -> io::Result<Answer> {
        let target = Pid::from_raw(call.int(0).saturating_abs()).ok_or(Errno::INVAL)?;
        match procfs::descends_from(target, self.head) {
            Some(true) if call.int(0) != -1 => Ok(Answer::Continue),
            Some(_) => self.denials.refuse(Denial::Signalling),
            None => Err(Errno::SRCH.into()),
        }
    }
}

/// It never blocks, so that a program cannot keep the judge waiting.
fn local_socket() -> io::Result<OwnedFd> {
    let flags = SocketFlags::CLOEXEC | SocketFlags::NONBLOCK;
    Ok(rustix::net::socket_with(AddressFamily::UNIX, SocketType::STREAM, flags, None)?)
}
