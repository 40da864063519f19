//! The package's programs, compiled and held against the reader and `compare`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use firenet_board::generate::{Density, Generator, Shape};
use firenet_parser::{Format, Reader};
use firenet_problem::compare::compare;
use firenet_problem::package::{PackageOptions, Spec, package};
use firenet_problem::test::Test;
use firenet_problem::verdict::Verdict;
use tempfile::TempDir;

use crate::c_programs::output_of;

struct Package {
    files: BTreeMap<PathBuf, Vec<u8>>,
    scratch: TempDir,
}

impl Package {
    fn of(format: &'static Format) -> Self {
        Self::of_version(format, Spec::Legacy)
    }

    fn of_version(format: &'static Format, spec: Spec) -> Self {
        let options = PackageOptions { spec, ..PackageOptions::new(format, format.name) };
        let files = package(options).unwrap();
        let files = files.into_iter().map(|it| (it.path, it.bytes)).collect();
        Self { files, scratch: tempfile::tempdir().unwrap() }
    }

    fn save(&self, name: &str, bytes: &[u8]) -> PathBuf {
        let path = self.scratch.path().join(name);
        std::fs::write(&path, bytes).unwrap();
        path
    }

    /// With nothing but a C compiler, and with no warning, not even of a macro that is unused.
    fn compile(&self, path: impl AsRef<Path>) -> PathBuf {
        let source = self.save("program.c", &self.files[path.as_ref()]);
        let program = source.with_extension("");
        let mut gcc = Command::new("gcc");
        gcc.args(["-Wall", "-Wunused-macros", "-Werror", "-o"]).arg(&program).arg(&source);
        assert!(gcc.status().unwrap().success(), "{:?}", path.as_ref());
        program
    }

    fn accepts(&self, validator: &Path, arguments: &[&Path], text: &[u8]) -> bool {
        let status = output_of(validator, arguments, text).status;
        assert!(matches!(status.code(), Some(42 | 43)), "{status} on {}", text.escape_ascii());
        status.code() == Some(42)
    }
}

/// The text cut short, run on, and with a byte dropped, added or changed, more often near its ends.
fn damaged(text: &[u8], count: usize) -> Vec<Vec<u8>> {
    let mut random = Generator::new(7);
    let mut texts = vec![text.to_vec(), text.repeat(2), Vec::new(), b"0\n".to_vec()];
    let bytes = b" \n\r\t00012359\0+-.Xx#*o";
    for index in 0..count {
        let end = text.len();
        let place = match index % 3 {
            0 => random.between(0, end),
            1 => random.between(0, end.min(4)),
            _ => random.between(end.saturating_sub(3), end),
        };
        let (before, after) = text.split_at(place);
        let byte = &[bytes[random.between(0, bytes.len() - 1)]];
        let after_one = after.get(1..).unwrap_or_default();
        texts.push(match index % 4 {
            0 => [before, byte, after].concat(),
            1 => [before, byte, after_one].concat(),
            2 => [before, after_one].concat(),
            _ => before.to_vec(),
        });
    }
    texts
}

fn is_valid(format: &'static Format, text: &[u8]) -> bool {
    let mut reader = Reader::new(text, format).strict();
    reader.all(|board| board.is_ok()) && reader.finish().is_ok() && reader.take_notes().is_empty()
}

fn check_input_validator(package: &Package, format: &'static Format) {
    let validator = package.compile("input_validators/validate.c");
    let mut texts = damaged(&package.files[Path::new("data/sample/1.in")], 60);
    let empty =
        |side| Generator::new(0).board(Shape::Empty, side, side, Density::default()).unwrap();
    for side in [format.largest_side, format.largest_side + 1] {
        texts.push(Test::new(format, vec![empty(side)]).input);
    }
    texts.extend([11, 12].map(|count| format!("{count}\n{}", "1 1\no\n".repeat(count)).into()));
    let mut valid = 0;
    for text in &texts {
        let accepts = package.accepts(&validator, &[], text);
        assert_eq!(accepts, is_valid(format, text), "{}: {}", format.name, text.escape_ascii());
        valid += usize::from(accepts);
    }
    assert!((2..texts.len() / 2).contains(&valid), "{valid}");
}

fn check_bound_on_boards(package: &Package, format: &'static Format) {
    let statement = &package.files[Path::new("problem_statement/problem.en.tex")];
    let (_, from_bound) = str::from_utf8(statement).unwrap().split_once("from $1$ to $").unwrap();
    let bound: usize = from_bound.split('$').next().unwrap().parse().unwrap();
    let validator = package.scratch.path().join("program");
    let file_of = |count| Test::new(format, vec![".".parse().unwrap(); count]).input;
    assert!(package.accepts(&validator, &[], &file_of(bound)));
    assert!(!package.accepts(&validator, &[], &file_of(bound + 1)));
    for (path, input) in
        package.files.iter().filter(|(path, _)| path.extension() == Some("in".as_ref()))
    {
        assert!(package.accepts(&validator, &[], input), "{path:?}");
    }
}

fn check_output_validator(package: &Package, format: &'static Format) {
    let validator = package.compile("output_validators/placement/placement.c");
    let test = Test::new(format, vec![".*.X. ..X.. *....".parse().unwrap()]);
    let files = [package.save("in", &test.input), package.save("ans", &test.expected)];
    let mut outputs = damaged(&test.expected, 72);
    // The last of five blockhouses on every cell, and just off the board.
    for row in 0..=4 {
        for col in 0..=6 {
            outputs.push(format!("5\n3 2\r\n2 1 \n1 3\n1 5\n{row} {col}").into());
        }
    }
    let mut right = 0;
    for output in &outputs {
        let accepts =
            package.accepts(&validator, &[&files[0], &files[1], package.scratch.path()], output);
        let mismatch = compare(format, &test.boards, &test.expected, output);
        assert_eq!(accepts, mismatch.is_none(), "{}", output.escape_ascii());
        right += usize::from(accepts);
    }
    assert!((5..outputs.len() / 2).contains(&right), "{right}");
}

fn check_submissions(package: &Package, format: &'static Format) {
    let inputs = package.files.iter().filter(|(path, _)| path.extension() == Some("in".as_ref()));
    let test = |(path, input): (&PathBuf, &Vec<u8>)| Test {
        format,
        boards: Reader::new(&input[..], format).map(Result::unwrap).collect(),
        input: input.clone(),
        expected: package.files[&path.with_extension("ans")].clone(),
    };
    let tests: Vec<_> = inputs.map(test).collect();
    for (folder, expected) in [
        ("accepted", None),
        ("wrong_answer", Some(Verdict::WrongAnswer)),
        ("run_time_error", Some(Verdict::RuntimeError)),
    ] {
        let folder = Path::new("submissions").join(folder);
        let paths: Vec<_> = package.files.keys().filter(|path| path.starts_with(&folder)).collect();
        assert!(!paths.is_empty());
        for path in paths {
            let compiled = package.compile(path);
            let verdict = |test: &Test| {
                let done = output_of(&compiled, &[], &test.input);
                let mismatch = compare(format, &test.boards, &test.expected, &done.stdout);
                if done.status.success() {
                    mismatch.map(|it| it.verdict)
                } else {
                    Some(Verdict::RuntimeError)
                }
            };
            assert_eq!(tests.iter().find_map(verdict), expected, "{} {path:?}", format.name);
        }
    }
}

#[test]
fn validators_agree_with_firenet_and_submissions_get_their_verdicts() {
    // Between them these have every framing, cell and kind of answer. `cargo xtask package` has all.
    for name in ["firenet", "uva12668", "zoj1654", "ceoi2002"] {
        let format = Format::named(name).unwrap();
        let package = Package::of(format);
        check_input_validator(&package, format);
        match name {
            "ceoi2002" => check_output_validator(&package, format),
            "zoj1654" => check_submissions(&package, format),
            _ => check_bound_on_boards(&package, format),
        }
    }
}

#[test]
fn the_newer_format_minds_letter_case_with_a_validator_of_its_own() {
    let package = Package::of_version(Format::named("zoj1654").unwrap(), Spec::V2025_09);
    let validator = package.compile("output_validator/words.c");
    let answer = package.save("ans", b"Case :1\n12\n");
    for (output, is_right) in [
        ("Case :1\n12\n", true),
        (" Case  :1 12", true),
        ("case :1\n12\n", false),
        ("Case :1\n1\n", false),
        ("Case :1\n12\0\n", false),
        ("Case :1\n", false),
        ("Case :1\n12\n0\n", false),
    ] {
        let arguments = [&*answer, &answer, package.scratch.path()];
        assert_eq!(
            package.accepts(&validator, &arguments, output.as_bytes()),
            is_right,
            "{output}"
        );
    }
}
