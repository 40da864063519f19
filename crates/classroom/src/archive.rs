//! Reading the members of a zip file or a tarball, which may be damaged or may lie about its sizes.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use firenet_text::extension::has_extension;
use zip::ZipReadOptions;
use zip::unstable::read::ZipIterable;

use crate::entry::{Name, Unread};

/// Canvas calls a `hw.tar.gz` that is handed in again `hw.tar-1.gz`, so only the last part counts.
const EXTENSIONS: [&str; 8] = ["zip", "tar", "gz", "tgz", "bz2", "tbz2", "xz", "txz"];

const OF_OTHER_ARCHIVES: [&str; 4] = ["7z", "rar", "zipx", "zst"];

const LONGEST_NAME: usize = 1024;

/// The bytes that a tarball may have between two members' contents.
const MOST_BETWEEN_MEMBERS: u64 = 1 << 20;

const NO_TARBALL: &str = "it is damaged, or is no tarball";

/// Enough for `xz -9`.
const MOST_KIB_FOR_XZ: u32 = 128 << 10;

pub(crate) struct Member {
    pub name: Name,
    pub kind: Kind,
    /// As the archive states it.
    pub size: u64,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    File,
    Folder,
    Link,
}

/// Writes a member's contents into a new file.
pub(crate) type Extract<'a> = Box<dyn FnOnce(&Path) -> io::Result<()> + 'a>;

type Visit<'a> = &'a mut dyn FnMut(Member, Extract<'_>) -> Result<(), Unread>;

/// Goes by its extension.
pub fn is_archive(name: &Path) -> bool {
    can_be_opened(name) || has_extension(name, &OF_OTHER_ARCHIVES)
}

pub(crate) fn can_be_opened(name: &Path) -> bool {
    has_extension(name, &EXTENSIONS)
}

/// The format goes by the first bytes, since students give a tarball any of the extensions.
pub(crate) fn visit_members(path: &Path, visit: Visit<'_>) -> Result<(), Unread> {
    let mut file = BufReader::new(File::open(path)?);
    let start = file.fill_buf()?;
    if start.get(257..262) == Some(b"ustar") {
        return visit_tar(&mut file, visit);
    }
    match start {
        [0x1f, 0x8b, ..] => visit_tar(&mut flate2::bufread::GzDecoder::new(file), visit),
        [b'B', b'Z', b'h', ..] => visit_tar(&mut bzip2::bufread::MultiBzDecoder::new(file), visit),
        [0xfd, b'7', b'z', b'X', b'Z', ..] => {
            visit_tar(&mut lzma_rust2::XzReader::new_mem_limit(file, true, MOST_KIB_FOR_XZ), visit)
        }
        _ => visit_zip(file, &mut BufReader::new(File::open(path)?), visit),
    }
}

/// `ZipArchive` would show only the last of two members with one name.
fn visit_zip(
    directory: BufReader<File>,
    contents: &mut BufReader<File>,
    visit: Visit<'_>,
) -> Result<(), Unread> {
    let damaged = |cause: zip::result::ZipError| Unread::Damaged(cause.to_string());
    let mut archive = ZipIterable::try_new(directory, Default::default()).map_err(damaged)?;
    for entry in archive.files().map_err(damaged)? {
        let entry = entry.map_err(damaged)?;
        let kind = if entry.is_symlink() { Kind::Link } else { Kind::File };
        let member = member(entry.name_raw(), kind, entry.size())?;
        let size = member.size;
        let extract = |target: &Path| {
            extract(&mut entry.with_reader(contents, ZipReadOptions::new())?, size, target)
        };
        visit(member, Box::new(extract))?;
    }
    Ok(())
}

fn visit_tar(bytes: &mut dyn Read, visit: Visit<'_>) -> Result<(), Unread> {
    let allowed = Cell::new(MOST_BETWEEN_MEMBERS);
    let mut archive = tar::Archive::new(Rationed { bytes, allowed: &allowed });
    for entry in archive.entries()? {
        // What `tar` says of a bad header quotes its bytes.
        let mut entry = entry.map_err(|_| io::Error::other(NO_TARBALL))?;
        let kind = match entry.header().entry_type() {
            tar::EntryType::XGlobalHeader => continue,
            tar::EntryType::Regular => Kind::File,
            tar::EntryType::Directory => Kind::Folder,
            _ => Kind::Link,
        };
        let size = entry.size();
        allowed.set(size.saturating_add(MOST_BETWEEN_MEMBERS));
        let member = member(&entry.path_bytes(), kind, size)?;
        visit(member, Box::new(|target| extract(&mut entry, size, target)))?;
        io::copy(&mut entry, &mut io::sink())?;
        allowed.set(MOST_BETWEEN_MEMBERS);
    }
    // The checksum of the compression comes last.
    io::copy(&mut archive.into_inner(), &mut io::sink())?;
    Ok(())
}

/// `tar` keeps a header in memory, however long the header says it is.
struct Rationed<'a> {
    bytes: &'a mut dyn Read,
    allowed: &'a Cell<u64>,
}

impl Read for Rationed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.bytes.read(buffer)?;
        let left = self.allowed.get().checked_sub(count as u64);
        self.allowed.set(left.ok_or_else(|| io::Error::other(NO_TARBALL))?);
        Ok(count)
    }
}

fn member(path: &[u8], kind: Kind, size: u64) -> io::Result<Member> {
    if path.len() > LONGEST_NAME {
        return Err(io::Error::other(format!("a name in it has over {LONGEST_NAME} bytes")));
    }
    // PowerShell parts folders by `\`, but in Shift JIS that byte may be half of a character.
    let separators: &[u8] = if str::from_utf8(path).is_ok() { b"/\\" } else { b"/" };
    let is_a_folder = path.last().is_some_and(|last| separators.contains(last));
    Ok(Member {
        name: Name::of(path.split(|byte| separators.contains(byte))),
        kind: if is_a_folder { Kind::Folder } else { kind },
        size,
    })
}

fn extract(contents: &mut dyn Read, size: u64, target: &Path) -> io::Result<()> {
    // A zip's checksum is compared only when a read finds the end, so one byte more is asked for.
    let written = io::copy(&mut contents.take(size + 1), &mut File::create(target)?)?;
    if written != size {
        return Err(io::Error::other("it has another length than the archive says"));
    }
    Ok(())
}
