//! `--save`: a failure as files, with a script that repeats it.

use std::path::{Path, PathBuf};

use firenet_judge::SAVED_INPUT;

use crate::own_folder::OwnFolder;
use crate::render::verdict::Judged;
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
pub fn save(folder: &OwnFolder, judged: &Judged) -> Outcome<bool> {
    let Ok(examined) = &judged.outcome else { return Ok(false) };
    let hazard = examined.hazard().map(|(_, test)| test);
    let found = examined.report.found();
    let Some(test) = examined.telling_test() else { return Ok(false) };
    let script = format!("{SCRIPT_START}\n{}\n", examined.commands.join("\n")).into_bytes();
    let contents = [
        Some(&script),
        Some(&test.input),
        Some(&test.expected),
        found.map(|found| &found.failure.execution.stdout),
        hazard.map(|test| &test.input),
    ];
    folder.write(&Vec::from_iter(NAMES.into_iter().zip(contents))).map(|()| true)
}
