//! The judge's answers to a confined program's calls on files.
//!
//! Landlock decides what may be opened or changed, so most calls are only looked at and go on. The
//! judge acts itself in two cases, and only within the program's own folders. It changes modes and
//! times, which Landlock does not cover. And it keeps the program's new files in `/tmp` and its
//! like in the scratch folder, as `tmpfile` and semaphores go there whatever `TMPDIR` says.

use std::ffi::{OsStr, OsString, c_long};
use std::os::fd::{AsRawFd, OwnedFd};
use std::path::{Path, PathBuf};
use std::{fs, io};

use firenet_program::execution::Denial;
use rustix::fs::{AtFlags, CWD, Mode, OFlags, Timespec, Timestamps};
use rustix::io::Errno;

use super::calls::{Answer, Call};
use super::denials::Denials;

const SHARED_MEMORY: &str = "/dev/shm";

const SHARED_FOLDERS: [&str; 3] = ["/tmp", "/var/tmp", SHARED_MEMORY];

/// What is here differs from one process to the next, and is nobody's file.
const NO_FILES: &[&str] = &[
    "/proc",
    "/sys",
    "/dev/null",
    "/dev/zero",
    "/dev/tty",
    "/dev/stdin",
    "/dev/stdout",
    "/dev/stderr",
];

/// How a call names a file, by the indices of its arguments.
#[derive(Clone, Copy)]
enum Name {
    Path(usize),
    /// This is a folder's descriptor, and the next a path within it.
    At(usize),
    Descriptor(usize),
}

#[derive(Clone, Copy)]
enum Act {
    /// Its flags and its mode follow the name.
    Open(Name),
    #[cfg(target_arch = "x86_64")]
    Create(Name),
    Make(Name),
    Remove(Name),
    Truncate(Name),
    Link(Name, Name),
    Rename(Name, Name),
    /// The mode follows the name.
    SetMode(Name),
    SetTimes,
}

const ACTS: &[(c_long, Act)] = &[
    (libc::SYS_openat, Act::Open(Name::At(0))),
    (libc::SYS_mkdirat, Act::Make(Name::At(0))),
    (libc::SYS_mknodat, Act::Make(Name::At(0))),
    (libc::SYS_symlinkat, Act::Make(Name::At(1))),
    (libc::SYS_unlinkat, Act::Remove(Name::At(0))),
    (libc::SYS_truncate, Act::Truncate(Name::Path(0))),
    (libc::SYS_linkat, Act::Link(Name::At(0), Name::At(2))),
    (RENAMEAT, Act::Rename(Name::At(0), Name::At(2))),
    (libc::SYS_renameat2, Act::Rename(Name::At(0), Name::At(2))),
    (libc::SYS_fchmod, Act::SetMode(Name::Descriptor(0))),
    (libc::SYS_fchmodat, Act::SetMode(Name::At(0))),
    (FCHMODAT2, Act::SetMode(Name::At(0))),
    (libc::SYS_utimensat, Act::SetTimes),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_open, Act::Open(Name::Path(0))),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_creat, Act::Create(Name::Path(0))),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_mkdir, Act::Make(Name::Path(0))),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_symlink, Act::Make(Name::Path(1))),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_unlink, Act::Remove(Name::Path(0))),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_rmdir, Act::Remove(Name::Path(0))),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_link, Act::Link(Name::Path(0), Name::Path(1))),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_rename, Act::Rename(Name::Path(0), Name::Path(1))),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_chmod, Act::SetMode(Name::Path(0))),
];

// `libc` does not name these on every architecture.
pub const FCHMODAT2: c_long = 452;
const RENAMEAT: c_long = if cfg!(target_arch = "x86_64") { 264 } else { 38 };

/// The numbers of the calls that [`Files::answer`] takes.
pub fn numbers() -> impl Iterator<Item = c_long> {
    ACTS.iter().map(|&(number, _)| number)
}

/// What a program may reach. Paths have no links in them.
pub struct Files {
    pub scratch: PathBuf,
    pub writable: Vec<PathBuf>,
    /// `None` if it may read anything.
    pub readable: Option<Vec<PathBuf>>,
    /// The first version of Landlock lets no file move to another folder.
    pub may_move: bool,
    /// Whether the program has made a file in a shared folder.
    pub has_stand_ins: bool,
    /// The last file that the program could not read in its current folder, as there was none.
    pub last_missing: Option<String>,
}

impl Files {
    /// `None` if the call is not on a file.
    pub fn answer(&mut self, call: &Call, denials: &mut Denials) -> Option<io::Result<Answer>> {
        let &(_, act) = ACTS.iter().find(|(number, _)| *number == call.number)?;
        let mut pending = PendingCall { files: self, call, denials };
        Some(match act {
            Act::Open(name) => {
                let flags = OFlags::from_bits_retain(call.int(name.end()).cast_unsigned());
                pending.open(name, flags, name.end() + 1)
            }
            #[cfg(target_arch = "x86_64")]
            Act::Create(name) => {
                pending.open(name, OFlags::CREATE | OFlags::WRONLY | OFlags::TRUNC, name.end())
            }
            Act::Make(name) => pending.make(name),
            Act::Remove(name) => pending.remove(name),
            Act::Truncate(name) => pending.truncate(name),
            Act::Link(from, to) => pending.give_name(from, to, |from, to| fs::hard_link(from, to)),
            Act::Rename(from, to) => pending.give_name(from, to, |from, to| fs::rename(from, to)),
            Act::SetMode(name) => pending.set_mode(name),
            Act::SetTimes => pending.set_times(),
        })
    }

    pub fn is_writable(&self, path: &Path) -> bool {
        is_within(path, &self.writable)
    }

    fn is_hidden(&self, path: &Path) -> bool {
        let is_readable = self.readable.as_ref().is_none_or(|folders| is_within(path, folders));
        !is_readable && !self.is_writable(path)
    }

    /// Where the program's own file of this name is kept, if the name is in a shared folder and
    /// nobody else has it.
    fn stand_in(&self, path: &Path) -> Option<PathBuf> {
        let is_in = |folder: &&str| path.parent() == Some(folder.as_ref());
        let mut name = OsString::from(format!(".{}-", SHARED_FOLDERS.iter().position(is_in)?));
        name.push(path.file_name()?);
        let own = self.scratch.join(name);
        (exists(&own) || !exists(path)).then_some(own)
    }
}

/// One call that is being answered.
struct PendingCall<'a> {
    files: &'a mut Files,
    call: &'a Call,
    denials: &'a mut Denials,
}

impl PendingCall<'_> {
    fn open(&mut self, name: Name, flags: OFlags, index_of_mode: usize) -> io::Result<Answer> {
        let access = flags & OFlags::ACCMODE;
        // Old versions of Landlock let these empty a file, or control a device.
        if access == OFlags::ACCMODE || (access.is_empty() && flags.contains(OFlags::TRUNC)) {
            return self.denials.refuse(Denial::OtherCall);
        }
        let writes = !access.is_empty();
        let creates = flags.contains(OFlags::CREATE);
        if !writes && !creates {
            self.note_if_missing(name);
        }
        if !writes && !creates && self.files.readable.is_none() && !self.files.has_stand_ins {
            return Ok(Answer::Continue);
        }
        let Some(path) = self.entry(name) else { return Ok(Answer::Continue) };
        let closes_on_exec = flags.contains(OFlags::CLOEXEC);
        if flags.contains(OFlags::TMPFILE) && SHARED_FOLDERS.iter().any(|it| path == Path::new(it))
        {
            let file = tempfile::tempfile_in(&self.files.scratch)?.into();
            return Ok(Answer::Opened { file, closes_on_exec });
        }
        if let Some(own) = self.files.stand_in(&path).filter(|own| creates || exists(own)) {
            // A call such as `stat` will not find the file. None is used on shared memory.
            if !path.starts_with(SHARED_MEMORY) {
                self.denials.note(Denial::Changing(path));
            }
            self.files.has_stand_ins = true;
            // The program may have put a link or a pipe there.
            let flags = flags | OFlags::NOFOLLOW | OFlags::NONBLOCK | OFlags::CLOEXEC;
            let file = rustix::fs::open(own, flags, self.mode(index_of_mode))?;
            return Ok(Answer::Opened { file, closes_on_exec });
        }
        match Handle::of(&path).map(|file| file.real_path) {
            Ok(real) if writes => self.note_change(real),
            Ok(real) if self.files.is_hidden(&real) => self.denials.note(Denial::Opening(real)),
            Err(_) if creates => self.note_change(path),
            _ => {}
        }
        Ok(Answer::Continue)
    }

    fn make(&mut self, name: Name) -> io::Result<Answer> {
        if let Some(path) = self.entry(name).filter(|path| !exists(path)) {
            self.note_change(path);
        }
        Ok(Answer::Continue)
    }

    fn remove(&mut self, name: Name) -> io::Result<Answer> {
        let Some(path) = self.entry(name) else { return Ok(Answer::Continue) };
        if let Some(own) = self.files.stand_in(&path) {
            return fs::remove_file(own).map(|()| Answer::Done);
        }
        if exists(&path) {
            self.note_change(path);
        }
        Ok(Answer::Continue)
    }

    /// Old versions of Landlock do not cover it.
    fn truncate(&mut self, name: Name) -> io::Result<Answer> {
        let file = self.own_file(name)?;
        let opened =
            rustix::fs::open(file.path(), OFlags::WRONLY | OFlags::NONBLOCK, Mode::empty())?;
        rustix::fs::ftruncate(opened, self.call.arguments[name.end()])?;
        Ok(Answer::Done)
    }

    /// `act` links or renames.
    fn give_name(
        &mut self,
        from: Name,
        to: Name,
        act: fn(&Path, &Path) -> io::Result<()>,
    ) -> io::Result<Answer> {
        let Some((from, to)) = self.entry(from).zip(self.entry(to)) else {
            return Ok(Answer::Continue);
        };
        if let Some((from, to)) = self.files.stand_in(&from).zip(self.files.stand_in(&to)) {
            return act(&from, &to).map(|()| Answer::Done);
        }
        if exists(&from) {
            if !self.files.may_move && from.parent() != to.parent() {
                self.denials.note(Denial::Moving);
            }
            self.note_change(from);
            self.note_change(to);
        }
        Ok(Answer::Continue)
    }

    fn set_mode(&mut self, name: Name) -> io::Result<Answer> {
        let file = self.own_file(name)?;
        rustix::fs::chmod(file.path(), self.mode(name.end()))?;
        Ok(Answer::Done)
    }

    fn set_times(&mut self) -> io::Result<Answer> {
        const TIMES: usize = 2;
        let has_a_path = self.call.arguments[1] != 0;
        let file = self.own_file(if has_a_path { Name::At(0) } else { Name::Descriptor(0) })?;
        let now = Timespec { tv_sec: 0, tv_nsec: rustix::fs::UTIME_NOW };
        let mut times = Timestamps { last_access: now, last_modification: now };
        if self.call.arguments[TIMES] != 0 {
            let bytes = self.call.bytes(TIMES, 2 * size_of::<Timespec>())?;
            let numbers =
                Vec::from_iter(bytes.as_chunks().0.iter().map(|it| i64::from_ne_bytes(*it)));
            let &[access, modification] = numbers.as_chunks().0 else {
                return Err(Errno::FAULT.into());
            };
            let time =
                |[tv_sec, nanoseconds]: [i64; 2]| Timespec { tv_sec, tv_nsec: nanoseconds as _ };
            times = Timestamps { last_access: time(access), last_modification: time(modification) };
        }
        rustix::fs::utimensat(CWD, file.path(), &times, AtFlags::empty())?;
        Ok(Answer::Done)
    }

    /// Runtimes look for hidden files of settings, so those do not count.
    fn note_if_missing(&mut self, name: Name) {
        if let Ok(path) = self.path(name)
            && path.parent() == Some(&self.call.file(libc::AT_FDCWD))
            && let Some(name) = path.file_name().and_then(OsStr::to_str)
            && !name.starts_with('.')
            && !exists(&path)
        {
            self.files.last_missing = Some(name.to_owned());
        }
    }

    fn note_change(&mut self, path: PathBuf) {
        if !self.files.is_writable(&path) {
            self.denials.note(Denial::Changing(path));
        }
    }

    /// Refuses a file that is not the program's own.
    fn own_file(&mut self, name: Name) -> io::Result<Handle> {
        let file = Handle::of(&self.path(name)?)?;
        if !self.files.is_writable(&file.real_path) {
            return self.denials.refuse(Denial::Changing(file.real_path));
        }
        Ok(file)
    }

    /// The real path of the name's folder, and its last part. `None` if there is nothing to say of it.
    fn entry(&self, name: Name) -> Option<PathBuf> {
        let path = self.path(name).ok()?;
        let entry = Handle::of(path.parent()?).ok()?.real_path.join(path.file_name()?);
        (!is_within(&entry, NO_FILES)).then_some(entry)
    }

    fn path(&self, name: Name) -> io::Result<PathBuf> {
        let call = self.call;
        let text = |index| call.bytes(index, libc::PATH_MAX as usize);
        Ok(match name {
            Name::Path(index) => call.path(libc::AT_FDCWD, &text(index)?),
            Name::At(index) => call.path(call.int(index), &text(index + 1)?),
            Name::Descriptor(index) => call.file(call.int(index)),
        })
    }

    fn mode(&self, index: usize) -> Mode {
        Mode::from_bits_truncate(self.call.int(index).cast_unsigned() & 0o777)
    }
}

impl Name {
    /// The index of the argument that follows it.
    fn end(self) -> usize {
        match self {
            Self::Path(index) | Self::Descriptor(index) => index + 1,
            Self::At(index) => index + 2,
        }
    }
}

/// A file that stays the same one, whatever the program does to its name.
pub struct Handle {
    descriptor: OwnedFd,
    pub real_path: PathBuf,
}

impl Handle {
    pub fn of(path: &Path) -> io::Result<Self> {
        let descriptor = rustix::fs::open(path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty())?;
        let mut handle = Self { descriptor, real_path: PathBuf::new() };
        handle.real_path = handle.path().read_link()?;
        Ok(handle)
    }

    /// It leads to this very file.
    pub fn path(&self) -> PathBuf {
        format!("/proc/self/fd/{}", self.descriptor.as_raw_fd()).into()
    }
}

fn is_within(path: &Path, folders: &[impl AsRef<Path>]) -> bool {
    folders.iter().any(|folder| path.starts_with(folder))
}

/// A link counts, wherever it leads.
fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}
