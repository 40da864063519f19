//! `--save`: a failure as files, with a script that repeats it.

use std::path::{Path, PathBuf};

use firenet_judge::{Report, SAVED_INPUT};

use crate::own_folder::OwnFolder;
use crate::stop::Outcome;

const NAMES: [&str; 5] = ["rerun.sh", SAVED_INPUT, "failure.ans", "failure.actual", "hazard.in"];

const SCRIPT_START: &str = "#!/bin/sh
# Rebuilds the submission, and gives it the input.
cd \"$(dirname \"$0\")\" || exit";

/// Where each submission's failure goes, if anywhere. Several get a numbered subfolder each.
pub fn folders(
    folder: Option<&Path>,
    count: usize,
    inputs: &[PathBuf],
) -> Outcome<Vec<Option<OwnFolder>>> {
    let own = |number: usize| {
        Some(if count == 1 { folder?.into() } else { folder?.join(number.to_string()) })
    };
    let claim = |number| own(number).map(|own| OwnFolder::claim(own, &NAMES, inputs)).transpose();
    (1..=count).map(claim).collect()
}

/// Returns whether there was anything to save. Without a failure, a hazard's input stands for one.
pub fn save(folder: &OwnFolder, report: &Report) -> Outcome<bool> {
    let Some(test) = report.telling_test() else { return Ok(false) };
    let script = format!("{SCRIPT_START}\n{}\n", report.commands.join("\n")).into_bytes();
    let contents = [
        Some(&script),
        Some(&test.input),
        Some(&test.expected),
        report.found().map(|found| &found.failure.execution.stdout),
        report.hazard().map(|found| &found.test.input),
    ];
    folder.write(&Vec::from_iter(NAMES.into_iter().zip(contents))).map(|()| true)
}
