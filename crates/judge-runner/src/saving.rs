//! `--save`: a failure as files, with a script that repeats it.

use std::path::{Path, PathBuf};

use firenet_problem::named_file::NamedFile;

use crate::own_folder::{FolderKind, OwnFolder};
use crate::report::{Report, SAVED_INPUT};
use crate::stop::Stop;

const SCRIPT: &str = "rerun.sh";
const EXPECTED: &str = "failure.ans";
const ACTUAL: &str = "failure.actual";
const HAZARD_INPUT: &str = "hazard.in";
const NAMES: [&str; 5] = [SCRIPT, SAVED_INPUT, EXPECTED, ACTUAL, HAZARD_INPUT];

const SCRIPT_START: &str = "#!/bin/sh
# Rebuilds the submission, and gives it the input.
cd \"$(dirname \"$0\")\" || exit";

/// Where the failure of each of `count` submissions goes. Several get a numbered subfolder each.
pub fn folders(folder: &Path, count: usize, inputs: &[PathBuf]) -> Result<Vec<OwnFolder>, Stop> {
    let mut folders = Vec::new();
    for number in 1..=count {
        let path = if count == 1 { folder.into() } else { folder.join(number.to_string()) };
        folders.push(OwnFolder::claim(path, FolderKind::PLAIN, &NAMES, inputs)?);
    }
    Ok(folders)
}

/// Saves the report's [test to show](Report::test_to_show), if it has one.
pub fn save(folder: &OwnFolder, report: &Report) -> Result<(), Stop> {
    let Some(test) = report.test_to_show() else { return Ok(()) };
    let mut files = vec![
        NamedFile::new(SCRIPT, format!("{SCRIPT_START}\n{}\n", report.commands.join("\n"))),
        NamedFile::new(SAVED_INPUT, test.input.clone()),
        NamedFile::new(EXPECTED, test.expected.clone()),
    ];
    if let Some(failed) = report.failed_test() {
        files.push(NamedFile::new(ACTUAL, failed.failure.execution.stdout.clone()));
    }
    if let Some(found) = report.hazard() {
        files.push(NamedFile::new(HAZARD_INPUT, found.test.input.clone()));
    }
    let is_left_over = |name: &&str| files.iter().all(|file| file.path != Path::new(name));
    let left_over = Vec::from_iter(NAMES.into_iter().filter(is_left_over));
    folder.write(files)?;
    // What is left from an earlier failure would be taken for a part of this one.
    left_over.into_iter().try_for_each(|name| folder.remove(name))
}
