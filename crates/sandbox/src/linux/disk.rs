//! How much of the disk an isolated program takes.

use std::collections::HashMap;
use std::fs::Metadata;
use std::io::ErrorKind;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use rustix::process::Pid;
use walkdir::WalkDir;

use super::procfs;

/// Even an empty file counts for this many bytes, since a disk can also run out of files.
const LEAST_FOR_A_FILE: u64 = 32 << 10;

/// Whether the files in its folder, and those that its processes have removed and still hold open,
/// take more than `most` bytes. A folder that is too deep or too private to be read counts as more.
pub fn exceeds(most: u64, folder: &Path, members: &[Pid]) -> bool {
    let open_files = members.iter().flat_map(|&pid| procfs::open_files(pid));
    let removed = open_files.filter(|file| file.is_file() && file.nlink() == 0);
    let removed: HashMap<_, _> = removed.map(|file| (file.ino(), bytes_of(&file))).collect();
    let mut total: u64 = removed.values().sum();
    for entry in WalkDir::new(folder).min_depth(1) {
        match entry.and_then(|entry| entry.metadata()) {
            Ok(file) => total += bytes_of(&file),
            Err(error) if error.io_error().is_some_and(|it| it.kind() == ErrorKind::NotFound) => {}
            Err(_) => return true,
        }
        if total > most {
            break;
        }
    }
    total > most
}

fn bytes_of(file: &Metadata) -> u64 {
    LEAST_FOR_A_FILE.max(512 * file.blocks())
}
