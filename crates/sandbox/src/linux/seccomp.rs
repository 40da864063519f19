//! The system calls that a confined program is refused, because Landlock does not cover them.
//!
//! Where the judge can listen, they go to its supervisor, which lets some through.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;

use landlock::ABI;
use libc::c_long;
use seccompiler::SeccompCmpOp::{self, Eq, MaskedEq, Ne};
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCondition, SeccompFilter,
    SeccompRule, sock_filter,
};

use super::calls::{Listener, can_listen};
use super::file_calls::{self, FCHMODAT2};
use crate::launch::Confinement;

// `libc` does not name these on every architecture. The newer calls have one number on all.
const SETRLIMIT: c_long = if cfg!(target_arch = "x86_64") { 160 } else { 164 };
const SETXATTRAT: c_long = 463;
const REMOVEXATTRAT: c_long = 466;
const FILE_SETATTR: c_long = 469;

// Nor these commands, of `fcntl` and of `ioctl`.
const F_SETOWN_EX: u32 = 15;
const FIOSETOWN: u32 = 0x8901;
const SIOCSPGRP: u32 = 0x8902;
const FS_IOC_FSSETXATTR: u32 = 0x401c_5820;

/// In a filter this stands for the program's process, until that exists. No process has this number.
const OWN_PROCESS: u32 = 0x7f1e_0e70;

/// While no process can leave the program's group, one signal is sure to end them all.
const LEAVING_THE_GROUP: &[c_long] = &[libc::SYS_setsid, libc::SYS_setpgid];

/// Each takes a process or a thread as its first argument.
pub const SIGNALLING: &[c_long] =
    &[libc::SYS_tkill, libc::SYS_tgkill, libc::SYS_rt_sigqueueinfo, libc::SYS_rt_tgsigqueueinfo];

/// An `io_uring` can open sockets too.
const NETWORK: &[c_long] = &[libc::SYS_socket, libc::SYS_io_uring_setup];

const KEYRINGS: &[c_long] = &[libc::SYS_add_key, libc::SYS_request_key, libc::SYS_keyctl];

/// Memory, queues and semaphores that other processes can share.
const SHARING: &[c_long] = &[
    libc::SYS_shmget,
    libc::SYS_shmat,
    libc::SYS_shmctl,
    libc::SYS_msgget,
    libc::SYS_msgsnd,
    libc::SYS_msgrcv,
    libc::SYS_msgctl,
    libc::SYS_semget,
    libc::SYS_semop,
    libc::SYS_semtimedop,
    libc::SYS_semctl,
    libc::SYS_mq_open,
    libc::SYS_mq_unlink,
];

const CHANGING_OWNERS_AND_ATTRIBUTES: &[c_long] = &[
    #[cfg(target_arch = "x86_64")]
    libc::SYS_chown,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_lchown,
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
    SETXATTRAT,
    REMOVEXATTRAT,
    FILE_SETATTR,
];

const CHANGING_MODES_AND_TIMES: &[c_long] = &[
    #[cfg(target_arch = "x86_64")]
    libc::SYS_chmod,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_utime,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_utimes,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_futimesat,
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    libc::SYS_utimensat,
    FCHMODAT2,
];

/// Each with the index of its flags.
const OPENING: &[(c_long, u8)] = &[
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_open, 1),
    (libc::SYS_openat, 2),
];

/// The x32 interface has the same calls, with this bit set in their numbers.
const X32_BIT: u32 = 1 << 30;

/// The bits of a socket's type that are not flags.
pub const SOCKET_TYPE_BITS: u64 = 0xf;

/// `seccompiler` has no action that asks a listener, so this one stands for it.
const ASK: SeccompAction = SeccompAction::Trace(0);

const REFUSE: SeccompAction = SeccompAction::Errno(libc::EACCES as u32);

/// With no listener, it answers a refused call with "permission denied".
pub struct Filter {
    program: RefCell<BpfProgram>,
    has_listener: bool,
}

impl Filter {
    pub fn new(landlock: ABI, confinement: Confinement<'_>) -> Result<Self, BackendError> {
        let has_listener = can_listen();
        let mut refused = Refused::default();
        refused.add_what_landlock_never_covers()?;
        if confinement.is_isolated() {
            refused.always(SHARING);
            refused.always(LEAVING_THE_GROUP);
        }
        // Linkers need these, and only a supervisor can keep them to one folder.
        if has_listener || !confinement.is_a_compiler {
            refused.always(CHANGING_MODES_AND_TIMES);
        }
        if landlock < ABI::V3 {
            refused.add_truncating()?;
        }
        if landlock < ABI::V5 {
            refused.add_opening_for_no_access()?;
        }
        // That version came with Linux 6.12.
        if landlock < ABI::V6 || has_listener {
            refused.add_signalling_others()?;
        }
        if landlock < ABI::V6 {
            refused.add_signalling_by_descriptors()?;
        }
        if has_listener {
            refused.always(&[libc::SYS_bind, libc::SYS_connect]);
            refused.add_calls_on_files(confinement)?;
        }
        let action = if has_listener { ASK } else { REFUSE };
        let mut program = refused.into_program(action)?;
        for instruction in program.iter_mut().filter(|it| it.k == u32::from(ASK)) {
            instruction.k = libc::SECCOMP_RET_USER_NOTIF;
        }
        Ok(Self { program: RefCell::new(program), has_listener })
    }

    /// Called in the child. It allocates nothing.
    pub fn apply(&self) -> io::Result<Option<Listener>> {
        let mut program = self.program.borrow_mut();
        for instruction in program.iter_mut().filter(|it| it.k == OWN_PROCESS) {
            instruction.k = rustix::process::getpid().as_raw_pid().cast_unsigned();
        }
        if self.has_listener {
            return Listener::install(&program).map(Some);
        }
        seccompiler::apply_filter(&program).map_err(|_| io::Error::last_os_error())?;
        Ok(None)
    }
}

/// A call is refused if any one of its rules holds, or if it is here with none.
#[derive(Default)]
struct Refused {
    rules: BTreeMap<c_long, Vec<SeccompRule>>,
}

/// An argument by its index, a comparison, and a value.
type Condition = (u8, SeccompCmpOp, u32);

impl Refused {
    fn add_what_landlock_never_covers(&mut self) -> Result<(), BackendError> {
        for calls in [NETWORK, KEYRINGS, CHANGING_OWNERS_AND_ATTRIBUTES] {
            self.always(calls);
        }
        for command in [libc::FS_IOC_SETFLAGS as u32, FS_IOC_FSSETXATTR] {
            self.when(libc::SYS_ioctl, &[(1, Eq, command)])?;
        }
        // One of a pair of datagram sockets can send to any socket. `SOCK_RAW` means the same here.
        for kind in [libc::SOCK_DGRAM, libc::SOCK_RAW] {
            self.when(libc::SYS_socketpair, &[(1, MaskedEq(SOCKET_TYPE_BITS), kind as u32)])?;
        }
        // Lowering the limits of another process would signal it.
        self.when(libc::SYS_prlimit64, &[(0, Ne, 0)])?;
        // The limit on locks is the mark by which the judge knows a tree of processes.
        let locks = rustix::process::Resource::Locks as u32;
        self.when(libc::SYS_prlimit64, &[(1, Eq, locks)])?;
        self.when(SETRLIMIT, &[(0, Eq, locks)])
    }

    /// Opening a file only to read it can empty it too.
    fn add_truncating(&mut self) -> Result<(), BackendError> {
        self.always(&[libc::SYS_truncate]);
        self.when_opening(libc::O_ACCMODE | libc::O_TRUNC, libc::O_RDONLY | libc::O_TRUNC)
    }

    /// Landlock lets any file be opened for neither reading nor writing, which is enough to control
    /// a device. The flags of `openat2` are where a filter cannot see them.
    fn add_opening_for_no_access(&mut self) -> Result<(), BackendError> {
        const NO_ACCESS: i32 = 3;
        self.always(&[libc::SYS_openat2]);
        self.when_opening(NO_ACCESS, NO_ACCESS)
    }

    /// A filter cannot know the numbers of later processes. So it allows signals only to the first,
    /// which is enough for `abort`, Go and the JVM, and to process 0, which is the whole group.
    fn add_signalling_others(&mut self) -> Result<(), BackendError> {
        self.when(libc::SYS_kill, &[(0, Ne, OWN_PROCESS), (0, Ne, 0)])?;
        for &call in SIGNALLING {
            self.when(call, &[(0, Ne, OWN_PROCESS)])?;
        }
        Ok(())
    }

    fn add_signalling_by_descriptors(&mut self) -> Result<(), BackendError> {
        self.always(&[libc::SYS_pidfd_send_signal]);
        // The owner of a descriptor is signalled when that becomes ready.
        for command in [libc::F_SETOWN as u32, F_SETOWN_EX] {
            self.when(libc::SYS_fcntl, &[(1, Eq, command)])?;
        }
        for command in [FIOSETOWN, SIOCSPGRP] {
            self.when(libc::SYS_ioctl, &[(1, Eq, command)])?;
        }
        Ok(())
    }

    /// A compiler reads thousands of files, and says itself which of them it could not.
    fn add_calls_on_files(&mut self, confinement: Confinement<'_>) -> Result<(), BackendError> {
        let calls = file_calls::numbers().filter(|call| !OPENING.iter().any(|it| it.0 == *call));
        self.always(&Vec::from_iter(calls));
        if !confinement.is_a_compiler {
            self.always(&Vec::from_iter(OPENING.iter().map(|&(call, _)| call)));
            return Ok(());
        }
        for flag in [libc::O_WRONLY, libc::O_RDWR, libc::O_CREAT] {
            self.when_opening(flag, flag)?;
        }
        Ok(())
    }

    fn always(&mut self, calls: &[c_long]) {
        self.rules.extend(calls.iter().map(|&call| (call, Vec::new())));
    }

    /// Refuses a call if all these conditions hold.
    fn when(&mut self, call: c_long, conditions: &[Condition]) -> Result<(), BackendError> {
        let mut all = Vec::new();
        for (index, is, value) in conditions.iter().cloned() {
            all.push(SeccompCondition::new(index, SeccompCmpArgLen::Dword, is, value.into())?);
        }
        self.rules.entry(call).or_default().push(SeccompRule::new(all)?);
        Ok(())
    }

    /// Refuses to open a file if, of the bits in `mask`, just `flags` are set.
    fn when_opening(&mut self, mask: i32, flags: i32) -> Result<(), BackendError> {
        for &(call, index) in OPENING {
            self.when(call, &[(index, MaskedEq(mask as u64), flags as u32)])?;
        }
        Ok(())
    }

    fn into_program(self, refusal: SeccompAction) -> Result<BpfProgram, BackendError> {
        let rules = self.rules.into_iter().map(|(call, rules)| (call as _, rules)).collect();
        let architecture = std::env::consts::ARCH.try_into()?;
        let filter = SeccompFilter::new(rules, SeccompAction::Allow, refusal, architecture)?;
        Ok([&refusing_x32()[..], &BpfProgram::try_from(filter)?].concat())
    }
}

/// The start of a filter, which refuses every call of that interface.
fn refusing_x32() -> [sock_filter; 3] {
    const PLACE_OF_THE_NUMBER: u32 = 0;
    let instruction = |code: u32, k| sock_filter { code: code as u16, jt: 0, jf: 0, k };
    [
        instruction(libc::BPF_LD | libc::BPF_W | libc::BPF_ABS, PLACE_OF_THE_NUMBER),
        sock_filter { jf: 1, ..instruction(libc::BPF_JMP | libc::BPF_JSET, X32_BIT) },
        instruction(libc::BPF_RET, REFUSE.into()),
    ]
}
