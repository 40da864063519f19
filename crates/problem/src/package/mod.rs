//! A problem package in the ICPC format, as Kattis, DOMjudge and BAPCtools install it.

mod options;
mod programs;
mod settings;
mod template;

use std::path::Path;

use firenet_parser::{Format, Framing, Reader};

use crate::audit::Audit;
use crate::named_file::NamedFile;
use crate::statement::{Statement, samples};
use crate::suite::{input_and_answers, suite};

pub use options::{LEAST_MIB_FOR_JAVA, PackageOptions, Spec};

/// Every file of the package. `None` for a format that has no statement.
pub fn package(options: PackageOptions<'_>) -> Option<Vec<NamedFile>> {
    let format = options.format;
    if format.framing == Framing::BlankLines {
        return None;
    }
    let samples = sample_files(format);
    let secret = match options.tests {
        Some(audit) => setters_tests(audit),
        None => suite(format, options.seed),
    };
    let most_boards = bound_on_boards(format, &secret);
    let statement = Statement { format, most_boards };
    let folder_of_statement = match options.spec {
        Spec::Legacy => "problem_statement",
        Spec::V2025_09 => "statement",
    };
    let mut files = vec![
        NamedFile::new(format!("{folder_of_statement}/problem.en.tex"), statement.in_latex()),
        // DOMjudge shows no LaTeX.
        NamedFile::new("problem.html", statement.in_html(&samples)),
    ];
    files.extend(programs::programs(&options, most_boards));
    files.extend(moved_into("data/sample", samples));
    files.extend(moved_into("data/secret", secret));
    let settings = settings::files(&options, &files);
    files.splice(..0, settings);
    Some(files)
}

/// Each is numbered, keeps what the format allows of its name, and has the proved answers.
fn setters_tests(audit: &Audit) -> Vec<NamedFile> {
    const LONGEST_NAME: usize = 100;
    let digits = audit.tests.len().to_string().len().max(2);
    let mut files = Vec::new();
    for (file, number) in audit.tests.iter().zip(1..) {
        let stem = file.path.file_stem().unwrap_or_default().to_string_lossy();
        let words = stem.split(|letter: char| !letter.is_ascii_alphanumeric());
        let mut name = format!("{number:0digits$}");
        for word in words.filter(|word| !word.is_empty()) {
            if name.len() + word.len() < LONGEST_NAME {
                name += &format!("-{word}");
            }
        }
        files.extend(input_and_answers(&name, file.test.format, file.test.boards.clone()));
    }
    files
}

/// The format's own bound or, where it has none, the next multiple of ten that the tests keep to.
fn bound_on_boards(format: &'static Format, tests: &[NamedFile]) -> usize {
    if format.most_boards() < usize::MAX {
        return format.most_boards();
    }
    let inputs = tests.iter().filter(|file| file.path.extension().is_some_and(|it| it == "in"));
    let counts = inputs.map(|file| Reader::new(&file.bytes[..], format).count());
    counts.max().unwrap_or(1).next_multiple_of(10)
}

fn moved_into(folder: &str, mut files: Vec<NamedFile>) -> Vec<NamedFile> {
    for file in &mut files {
        file.path = Path::new(folder).join(&file.path);
    }
    files
}

fn sample_files(format: &'static Format) -> Vec<NamedFile> {
    let numbered = samples(format).into_iter().zip(1..);
    numbered
        .flat_map(|(boards, number)| input_and_answers(&format!("{number}"), format, boards))
        .collect()
}
