//! System calls that a filter holds back until the judge has answered them.

#![allow(unsafe_code)]

use std::ffi::{OsStr, c_long};
use std::fs::File;
use std::io::{self, IoSlice, IoSliceMut};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, FromRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::FileExt;
use std::path::PathBuf;
use std::sync::LazyLock;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags,
};
use seccompiler::sock_filter;

/// Room for a message that carries one descriptor.
const FOR_A_DESCRIPTOR: usize = rustix::cmsg_space!(ScmRights(1));

/// The judge's end of a filter.
pub struct Listener {
    descriptor: OwnedFd,
    /// Whether the last process under the filter has begun to exit.
    is_deserted: bool,
}

/// A system call that waits for its answer.
pub struct Call {
    id: u64,
    thread: u32,
    pub number: c_long,
    pub arguments: [u64; 6],
}

/// What becomes of a call that does not fail.
pub enum Answer {
    /// The kernel carries it out, if Landlock allows. The program may have changed what the
    /// arguments point to by then, so this must be safe whatever they do.
    Continue,
    /// The judge has done it.
    Done,
    /// It gives a descriptor of this file.
    Opened { file: OwnedFd, closes_on_exec: bool },
    /// It succeeds, and the descriptor in its first argument now stands for this file.
    Replaced(OwnedFd),
}

/// A process can have only one listener, and WSL and some containers have taken that.
pub fn can_listen() -> bool {
    static CAN_LISTEN: LazyLock<bool> = LazyLock::new(|| {
        let code = (libc::BPF_RET | libc::BPF_K) as u16;
        let allow_all = [sock_filter { code, jt: 0, jf: 0, k: libc::SECCOMP_RET_ALLOW }];
        // The filter ends with its thread.
        let attempt = std::thread::spawn(move || {
            rustix::thread::set_no_new_privs(true).is_ok() && Listener::install(&allow_all).is_ok()
        });
        attempt.join().unwrap_or(false)
    });
    *CAN_LISTEN
}

impl Listener {
    /// Puts the calling thread under a filter. It allocates nothing.
    pub fn install(filter: &[sock_filter]) -> io::Result<Self> {
        let program = libc::sock_fprog {
            len: filter.len() as u16,
            filter: filter.as_ptr().cast_mut().cast(),
        };
        let flags = libc::SECCOMP_FILTER_FLAG_NEW_LISTENER;
        // SAFETY: the kernel copies the instructions, which have the layout that it expects.
        let number = unsafe {
            libc::syscall(libc::SYS_seccomp, libc::SECCOMP_SET_MODE_FILTER, flags, &program)
        };
        if number < 0 {
            return Err(io::Error::last_os_error());
        }
        // SAFETY: the call has just opened it.
        Ok(Self { descriptor: unsafe { OwnedFd::from_raw_fd(number as i32) }, is_deserted: false })
    }

    /// Called in the child. It allocates nothing.
    pub fn send(self, socket: impl AsFd) -> io::Result<()> {
        let descriptors = [self.descriptor.as_fd()];
        let mut room = [MaybeUninit::uninit(); FOR_A_DESCRIPTOR];
        let mut enclosed = SendAncillaryBuffer::new(&mut room);
        enclosed.push(SendAncillaryMessage::ScmRights(&descriptors));
        rustix::net::sendmsg(socket, &[IoSlice::new(&[0])], &mut enclosed, SendFlags::empty())?;
        Ok(())
    }

    /// Takes one that has been [sent](Self::send) already.
    pub fn receive(socket: impl AsFd) -> io::Result<Self> {
        let mut room = [MaybeUninit::uninit(); FOR_A_DESCRIPTOR];
        let mut enclosed = RecvAncillaryBuffer::new(&mut room);
        let flags = RecvFlags::CMSG_CLOEXEC | RecvFlags::DONTWAIT;
        rustix::net::recvmsg(socket, &mut [IoSliceMut::new(&mut [0])], &mut enclosed, flags)?;
        let descriptor = enclosed.drain().find_map(|message| match message {
            RecvAncillaryMessage::ScmRights(mut descriptors) => descriptors.next(),
            _ => None,
        });
        let descriptor = descriptor.ok_or(io::ErrorKind::InvalidData)?;
        // From Linux 6.6, a caller can hand its core straight to the judge.
        const SYNC_WAKE_UP: u64 = 1;
        // SAFETY: this request takes only a number.
        unsafe {
            libc::ioctl(descriptor.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_SET_FLAGS, SYNC_WAKE_UP)
        };
        Ok(Self { descriptor, is_deserted: false })
    }

    /// What becomes ready when a call is waiting, if one may still come.
    pub fn source(&self) -> Option<BorrowedFd<'_>> {
        (!self.is_deserted).then(|| self.descriptor.as_fd())
    }

    /// The next call, if one is waiting.
    pub fn next_call(&mut self) -> Option<Call> {
        let mut source = [PollFd::new(&self.descriptor, PollFlags::IN)];
        poll(&mut source, Some(&Timespec::default())).ok()?;
        let events = source[0].revents();
        self.is_deserted = events.contains(PollFlags::HUP);
        if !events.contains(PollFlags::IN) {
            return None;
        }
        // SAFETY: it is plain numbers, and the kernel wants them to be zero.
        let mut notice: libc::seccomp_notif = unsafe { std::mem::zeroed() };
        // SAFETY: this request takes a `seccomp_notif`.
        unsafe { self.request(libc::SECCOMP_IOCTL_NOTIF_RECV, &mut notice) }.ok()?;
        let libc::seccomp_notif { id, pid: thread, data, .. } = notice;
        Some(Call { id, thread, number: data.nr.into(), arguments: data.args })
    }

    pub fn answer(&self, call: &Call, answer: io::Result<Answer>) {
        let mut response = libc::seccomp_notif_resp { id: call.id, val: 0, error: 0, flags: 0 };
        let result = answer.and_then(|answer| match answer {
            Answer::Continue => {
                response.flags = libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32;
                Ok(0)
            }
            Answer::Done => Ok(0),
            Answer::Opened { file, closes_on_exec } => self.give(call, &file, None, closes_on_exec),
            Answer::Replaced(file) => self.give(call, &file, Some(call.int(0)), true).map(|_| 0),
        });
        match result {
            Ok(value) => response.val = value.into(),
            Err(error) => response.error = -error.raw_os_error().unwrap_or(libc::EINVAL),
        }
        // SAFETY: this request takes a `seccomp_notif_resp`. It fails only if the caller is gone.
        let _ = unsafe { self.request(libc::SECCOMP_IOCTL_NOTIF_SEND, &mut response) };
    }

    /// Adds a file to the caller's descriptors, and gives its number there.
    fn give(
        &self,
        call: &Call,
        file: &OwnedFd,
        number: Option<i32>,
        closes_on_exec: bool,
    ) -> io::Result<i32> {
        let mut addition = libc::seccomp_notif_addfd {
            id: call.id,
            flags: if number.is_some() { libc::SECCOMP_ADDFD_FLAG_SETFD as u32 } else { 0 },
            srcfd: file.as_raw_fd().cast_unsigned(),
            newfd: number.unwrap_or(0).cast_unsigned(),
            newfd_flags: if closes_on_exec { libc::O_CLOEXEC as u32 } else { 0 },
        };
        // SAFETY: this request takes a `seccomp_notif_addfd`.
        unsafe { self.request(libc::SECCOMP_IOCTL_NOTIF_ADDFD, &mut addition) }
    }

    /// # Safety
    ///
    /// `T` must be the type that the request takes.
    unsafe fn request<T>(&self, request: libc::Ioctl, argument: &mut T) -> io::Result<i32> {
        let argument = std::ptr::from_mut(argument);
        // SAFETY: the pointer is to a live value, of the right type by the caller's promise.
        let result = unsafe { libc::ioctl(self.descriptor.as_raw_fd(), request, argument) };
        if result < 0 { Err(io::Error::last_os_error()) } else { Ok(result) }
    }
}

/// Each `index` is that of an argument.
impl Call {
    /// An argument of C's type `int`.
    pub fn int(&self, index: usize) -> i32 {
        self.arguments[index] as i32
    }

    /// What an argument points to: `most` bytes, or fewer if the caller's memory ends there.
    pub fn bytes(&self, index: usize, most: usize) -> io::Result<Vec<u8>> {
        let memory = File::open(format!("/proc/{}/mem", self.thread))?;
        let mut bytes = vec![0; most];
        let length = memory.read_at(&mut bytes, self.arguments[index])?;
        bytes.truncate(length);
        Ok(bytes)
    }

    /// The judge's way to the file that a descriptor of the caller's stands for.
    pub fn file(&self, descriptor: i32) -> PathBuf {
        match descriptor {
            libc::AT_FDCWD => format!("/proc/{}/cwd", self.thread).into(),
            _ => format!("/proc/{}/fd/{descriptor}", self.thread).into(),
        }
    }

    /// The same for a name that ends at a NUL, and is relative to such a descriptor.
    pub fn path(&self, folder: i32, name: &[u8]) -> PathBuf {
        let name = name.split(|&byte| byte == 0).next().unwrap_or_default();
        self.file(folder).join(OsStr::from_bytes(name))
    }
}
