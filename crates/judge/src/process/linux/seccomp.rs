//! The system calls that an isolated program is refused, because Landlock does not cover them.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;

use landlock::ABI;
use libc::c_long;
use seccompiler::SeccompCmpOp::{Eq, MaskedEq, Ne};
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
    SeccompFilter, SeccompRule,
};

// `libc` does not name these on every architecture. The newer calls have one number on all.
const SETRLIMIT: c_long = if cfg!(target_arch = "x86_64") { 160 } else { 164 };
const FCHMODAT2: c_long = 452;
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
const SIGNALLING: &[c_long] =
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

/// The x32 interface has the same calls, with this bit set in their numbers.
const X32_BIT: c_long = 1 << 30;

/// But there `ioctl`, `rt_sigqueueinfo` and `rt_tgsigqueueinfo` have numbers of their own.
const X32_OWN_CALLS: [c_long; 3] = [514, 524, 536];

/// The bits of a socket's type that are not flags.
const SOCKET_TYPE_BITS: u64 = 0xf;

/// It answers a refused call with "permission denied".
pub struct Filter {
    program: RefCell<BpfProgram>,
}

impl Filter {
    pub fn new(landlock: ABI, may_change_modes: bool) -> Result<Self, BackendError> {
        let mut refused = Refused::default();
        refused.add_what_landlock_never_covers()?;
        if !may_change_modes {
            refused.always(CHANGING_MODES_AND_TIMES);
        }
        if landlock < ABI::V3 {
            refused.add_truncating()?;
        }
        if landlock < ABI::V5 {
            refused.add_opening_for_no_access()?;
        }
        if landlock < ABI::V6 {
            refused.add_signalling_others()?;
        }
        Ok(Self { program: RefCell::new(refused.into_program()?) })
    }

    /// Called in the child. It allocates nothing.
    pub fn apply(&self) -> io::Result<()> {
        let mut program = self.program.borrow_mut();
        for instruction in program.iter_mut().filter(|it| it.k == OWN_PROCESS) {
            instruction.k = rustix::process::getpid().as_raw_pid().cast_unsigned();
        }
        seccompiler::apply_filter(&program).map_err(|_| io::Error::last_os_error())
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
        for calls in [NETWORK, KEYRINGS, SHARING, CHANGING_OWNERS_AND_ATTRIBUTES, LEAVING_THE_GROUP]
        {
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
        // The limit on locks is the mark by which the judge knows a family.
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
        #[cfg(target_arch = "x86_64")]
        self.when(libc::SYS_open, &[(1, MaskedEq(mask as u64), flags as u32)])?;
        self.when(libc::SYS_openat, &[(2, MaskedEq(mask as u64), flags as u32)])
    }

    fn into_program(self) -> Result<BpfProgram, BackendError> {
        let mut rules = BTreeMap::new();
        for (call, conditions) in self.rules {
            rules.insert(call as _, conditions.clone());
            rules.insert((call | X32_BIT) as _, conditions);
        }
        for call in X32_OWN_CALLS {
            rules.insert((call | X32_BIT) as _, Vec::new());
        }
        let refusal = SeccompAction::Errno(libc::EACCES as u32);
        let architecture = std::env::consts::ARCH.try_into()?;
        SeccompFilter::new(rules, SeccompAction::Allow, refusal, architecture)?.try_into()
    }
}
