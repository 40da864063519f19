//! The folders that releases wrote, in `written`, can be written again, and what a user changed in
//! them is kept. A new version of the format adds a folder, and takes none away.

mod grades;

use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use predicates::str::contains;

fn here() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/command/stored")
}

/// A stored folder, the command that writes it again with other contents, and a file that shows so.
struct Stored {
    name: &'static str,
    command: &'static str,
    rewritten: &'static str,
}

/// Version 1 of the folder of `--save`.
const STORED: [Stored; 2] = [
    Stored {
        name: "one-failure",
        command: "judge --budget 0 --tests tests --save $OUT -- echo 7",
        rewritten: "failure.actual",
    },
    Stored {
        name: "two-failures",
        command: "judge --budget 0 --tests tests --save $OUT class/right.c -- echo 7",
        rewritten: "2/failure.actual",
    },
];

impl Stored {
    fn original(&self) -> PathBuf {
        here().join("written").join(self.name)
    }

    fn write_again(&self, folder: &Path) -> Assert {
        let words = self.command.split(' ');
        let arguments = words.map(|word| word.replace("$OUT", folder.to_str().unwrap()));
        let mut command = Command::new(crate::BINARY);
        command.args(arguments).current_dir(here().join("inputs")).timeout(crate::PATIENCE).assert()
    }
}

fn copy_of(folder: &Path) -> tempfile::TempDir {
    let copy = tempfile::tempdir().unwrap();
    copy_into(folder, copy.path());
    copy
}

pub fn copy_into(folder: &Path, copy: &Path) {
    for name in files_below(folder) {
        let target = copy.join(&name);
        fs::create_dir_all(target.parent().unwrap()).unwrap();
        fs::write(target, fs::read(folder.join(name)).unwrap()).unwrap();
    }
}

/// By their paths within the folder.
fn files_below(folder: &Path) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(folder).into_iter().map(Result::unwrap);
    let files = entries.filter(|entry| entry.file_type().is_file());
    files.map(|file| file.path().strip_prefix(folder).unwrap().to_owned()).collect()
}

#[test]
fn an_unchanged_folder_is_written_again_and_loses_no_file() {
    for stored in STORED {
        let copy = copy_of(&stored.original());
        fs::write(copy.path().join("remarks.txt"), "my own").unwrap();
        stored.write_again(copy.path()).code(1);

        let before = fs::read(stored.original().join(stored.rewritten)).unwrap();
        assert_ne!(fs::read(copy.path().join(stored.rewritten)).unwrap(), before);
        assert_eq!(fs::read(copy.path().join("remarks.txt")).unwrap(), b"my own");
        for name in files_below(&stored.original()) {
            assert!(copy.path().join(&name).is_file(), "{name:?}");
        }
    }
}

#[test]
fn a_file_that_was_changed_is_kept() {
    for stored in STORED {
        let mut names = files_below(&stored.original());
        names.retain(|name| !name.ends_with(".firenet"));
        assert!(names.len() >= 4, "{names:?}");
        for name in names {
            let copy = copy_of(&stored.original());
            let path = copy.path().join(&name);
            let edited = fs::read_to_string(&path).unwrap() + "my own marks";
            fs::write(&path, &edited).unwrap();
            stored.write_again(copy.path()).code(2).stderr(contains(name.to_str().unwrap()));
            assert_eq!(fs::read_to_string(path).unwrap(), edited);
        }
    }
}
