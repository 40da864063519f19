//! What a student hands in, and the score that the manual gives for it.

use std::io::{Cursor, Write};

use serde::{Deserialize, Serialize};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::Choices;

pub const LIKE_CANVAS: &str = "bob_9_99_a";
pub const LIKE_MOODLE: &str = "Bob_9_assignsubmission_file_a";

/// A student may call a file anything, even what one of the systems would.
#[rustfmt::skip]
const STEMS: &[&str] = &[
    "main", "main", "old", "solution", "test", "main-1", "é a", "9_a", "LATE_a", LIKE_CANVAS, LIKE_MOODLE,
];

/// The archives that a file may be inside.
const MOST_NESTED: usize = 2;

/// With more than this, none is judged.
const MOST_PROGRAMS: usize = 4;

/// The made-up judge scores on so many boards, on none of which a guess is right.
pub const SCORED_BOARDS: usize = 10;

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct File {
    stem: String,
    kind: Kind,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "snake_case")]
enum Kind {
    Program(Merit),
    /// A program that is saved as `.c.txt`.
    Misnamed,
    Document,
    Rar,
    BrokenZip,
    Zip(Vec<File>),
    Tarball(Vec<File>),
    Hidden,
    /// Python's, with a program in it. Only an archive has one.
    Environment,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "snake_case")]
pub enum Merit {
    Right,
    RightOn(usize),
    DoesNotCompile,
}

/// A path, and the bytes that are there.
pub type Named = (String, Vec<u8>);

/// The first is never skipped, so that no two hand-ins are the same.
pub fn draw_files(choices: &mut Choices<'_>, depth: usize) -> Vec<File> {
    let mut files = Vec::new();
    for index in 0..choices.pick(&[1, 1, 2, 3]) {
        let kind = match choices.below(14) {
            0..=2 => Kind::Program(Merit::Right),
            3..=5 => Kind::Program(Merit::RightOn(choices.within(1..=SCORED_BOARDS - 1))),
            6 => Kind::Program(Merit::DoesNotCompile),
            7 => Kind::Misnamed,
            8 if choices.one_in(2) => Kind::Rar,
            8 => Kind::BrokenZip,
            9 if depth < MOST_NESTED => Kind::Zip(draw_files(choices, depth + 1)),
            10 if depth < MOST_NESTED => Kind::Tarball(draw_files(choices, depth + 1)),
            11 if index > 0 => Kind::Hidden,
            12 if index > 0 && depth > 0 => Kind::Environment,
            _ => Kind::Document,
        };
        files.push(File { stem: choices.pick(STEMS).to_owned() + &"x".repeat(index), kind });
    }
    files
}

/// Each file holds the `secret` and its own place, so no two are the same.
pub fn written(files: &[File], secret: &str) -> Vec<Named> {
    let mut all = Vec::new();
    for (index, File { stem, kind }) in files.iter().enumerate() {
        let secret = &format!("{secret}x{index}");
        let (name, bytes) = match kind {
            Kind::Program(merit) => (format!("{stem}.c"), source(secret, *merit)),
            Kind::Misnamed => (format!("{stem}.c.txt"), source(secret, Merit::Right)),
            Kind::Document => (format!("{stem}.pdf"), secret.clone().into()),
            Kind::Rar => (format!("{stem}.rar"), secret.clone().into()),
            Kind::BrokenZip => (format!("{stem}.zip"), secret.clone().into()),
            Kind::Zip(inner) => (format!("{stem}.zip"), zipped(&written(inner, secret))),
            Kind::Tarball(inner) => {
                (format!("{stem}.tar"), tarred(&written(inner, secret), |name| name.into()))
            }
            Kind::Hidden => (format!(".{stem}"), secret.clone().into()),
            Kind::Environment => {
                all.push((format!("{stem}/pyvenv.cfg"), Vec::new()));
                (format!("{stem}/demo.c"), source(secret, Merit::Right))
            }
        };
        all.push((name, bytes));
    }
    all
}

fn source(secret: &str, merit: Merit) -> Vec<u8> {
    let said = serde_json::json!([secret, merit]);
    format!("//{said}\nint main() {{ return 0; }}\n").into()
}

/// The secret and the merit of a [`source`].
pub fn read_source(source: &str) -> (String, Merit) {
    let comment = source.lines().next().and_then(|line| line.strip_prefix("//"));
    serde_json::from_str(comment.expect("a program's source")).unwrap()
}

pub fn zipped(files: &[Named]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for (name, bytes) in files {
        zip.start_file(name.as_str(), stored).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub fn tarred(files: &[Named], encode: fn(&str) -> Vec<u8>) -> Vec<u8> {
    let mut tar = tar::Builder::new(Vec::new());
    for (name, bytes) in files {
        // Only this header takes any bytes, of any length, on every system.
        tar.append_pax_extensions([("path", &encode(name)[..])]).unwrap();
        let mut header = tar::Header::new_ustar();
        header.set_size(bytes.len() as u64);
        tar.append_data(&mut header, "file", &bytes[..]).unwrap();
    }
    tar.into_inner().unwrap()
}

/// Those inside archives too.
fn kinds(files: &[File]) -> Vec<&Kind> {
    let mut all = Vec::new();
    for File { kind, .. } in files {
        match kind {
            Kind::Zip(inner) | Kind::Tarball(inner) => all.extend(kinds(inner)),
            _ => all.push(kind),
        }
    }
    all
}

/// The extensions of the files that may hold a program, and cannot be built.
pub fn unusable(files: &[File]) -> Vec<&'static str> {
    let extension = |kind| match kind {
        &Kind::Misnamed => Some(".c.txt"),
        Kind::Rar => Some(".rar"),
        Kind::BrokenZip => Some(".zip"),
        _ => None,
    };
    kinds(files).into_iter().filter_map(extension).collect()
}

/// `None` if some choice among the files could change it.
pub fn merit(files: &[File]) -> Option<Merit> {
    let mut programs = Vec::new();
    for kind in kinds(files) {
        if let Kind::Program(merit) = kind {
            programs.push(*merit);
        }
    }
    let first = *programs.first()?;
    let is_clear = programs.len() <= MOST_PROGRAMS && programs.iter().all(|&it| it == first);
    (is_clear && (first == Merit::Right || unusable(files).is_empty())).then_some(first)
}

impl Merit {
    pub fn verdict(self) -> &'static str {
        match self {
            Self::Right => "AC",
            Self::RightOn(_) => "WA",
            Self::DoesNotCompile => "CE",
        }
    }

    /// Out of 100.
    pub fn score(self) -> usize {
        match self {
            Self::Right => 100,
            Self::RightOn(boards) => (20 + 70) * boards / SCORED_BOARDS,
            Self::DoesNotCompile => 0,
        }
    }
}
