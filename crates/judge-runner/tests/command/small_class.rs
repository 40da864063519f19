//! A class whose programs are shell scripts, with one test. Nothing is compiled, and little is executed.

use std::collections::BTreeMap;
use std::io::{Cursor, Read, Write};

use assert_cmd::assert::Assert;
use tempfile::TempDir;
use zip::write::SimpleFileOptions;

use crate::downloads::{gradebook, results};
use crate::folder_of;
use crate::grade::{Row, grade_from, grades};

pub type File<'a> = (&'a str, &'a [u8]);

/// For the one test, an open board of 2 × 2.
pub const RIGHT: &[u8] = b"echo 2";
pub const WRONG: &[u8] = b"echo 1";

pub const CANVAS: &str =
    "Student,ID,SIS User ID,Section,Fire Net (77)\n    Points Possible,,,,20.00\n";
pub const TWO_ON_CANVAS: [File<'_>; 2] =
    [("class/s1_101_501_main.sh", RIGHT), ("class/s2_102_502_main.sh", WRONG)];
pub const TWO_ON_MOODLE: [File<'_>; 2] = [
    ("class/S 101_101_assignsubmission_file/main.sh", RIGHT),
    ("class/S 102_102_assignsubmission_file/main.sh", WRONG),
];

pub struct Class(pub TempDir);

impl Class {
    pub fn of(files: &[File<'_>]) -> Self {
        Self(folder_of(&[files, &[("one.in", b"2\n..\n..\n0\n")]].concat()))
    }

    pub fn with_gradebook(files: &[File<'_>], book: &str) -> Self {
        Self::of(&[files, &[("book.csv", book.as_bytes())]].concat())
    }

    pub fn grade(&self, flags: &str) -> Assert {
        let class = if self.0.path().join("class.zip").exists() { "class.zip" } else { "class" };
        self.grade_from(class, flags)
    }

    pub fn grade_from(&self, class: &str, flags: &str) -> Assert {
        let has = |name| self.0.path().join(name).exists();
        let book = if has("book.csv") { "--gradebook book.csv" } else { "" };
        let starter = if has("handout") { "--starter handout" } else { "" };
        let usual = "--no-isolate --run-with sh=sh --tests one.in";
        grade_from(self.0.path(), class, &format!("{usual} {book} {starter} {flags}"))
    }

    /// It must stop before it writes anything.
    pub fn refusal(&self, flags: &str) -> Assert {
        let refused = self.grade(flags).code(2);
        assert!(!self.0.path().join("out").exists());
        refused
    }

    pub fn results(&self) -> Vec<String> {
        results(self.0.path())
    }

    pub fn row(&self, name: &str) -> Row {
        grades(self.0.path()).remove(name).unwrap()
    }

    pub fn gradebook(&self) -> String {
        gradebook(self.0.path())
    }

    /// Writes a file, by its path from the folder that has the class and `out`.
    pub fn save(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }

    pub fn written(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join("out").join(name)).unwrap()
    }
}

pub fn zipped(files: &[File<'_>]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for (name, bytes) in files {
        zip.start_file(*name, stored).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Each student has an id, a status, a group and a comment.
pub fn worksheet(students: &[[&str; 4]]) -> String {
    let row = |[id, status, group, comment]: &[&str; 4]| {
        format!("Participant {id},S {id},{status},{group},,20.00,{comment}\n")
    };
    let headings = "Identifier,Full name,Status,Group,Grade,Maximum Grade,Feedback comments\n";
    students.iter().map(row).fold(headings.into(), |text, row| text + &row)
}

/// The name and the bytes of each file.
pub fn unzipped(archive: &[u8]) -> BTreeMap<String, Vec<u8>> {
    let mut zip = zip::ZipArchive::new(Cursor::new(archive)).unwrap();
    let indices = 0..zip.len();
    let file = |index| {
        let mut file = zip.by_index(index).unwrap();
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).unwrap();
        (file.enclosed_name().unwrap().display().to_string(), bytes)
    };
    indices.map(file).collect()
}
