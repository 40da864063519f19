//! `--save`: a failure as files, with a script that repeats it.

use std::path::{Path, PathBuf};

use anyhow::Context;
use firenet_judge::{Hazards, SAVED_INPUT};

use crate::output::{Output, ReportKind};
use crate::render::verdict::Judged;
use crate::stop::Outcome;

const SCRIPT: ReportKind = ReportKind {
    name: "saved failure",
    extension: None,
    start: "#!/bin/sh\n# From `firenet judge --save`: rebuilds the submission, and gives it the input.\n",
};

/// The script comes first: it shows that the files beside it are ours to replace.
const NAMES: [&str; 5] = ["rerun.sh", SAVED_INPUT, "failure.ans", "failure.actual", "hazard.in"];

/// A folder that has none of these files, or has those of an earlier save.
pub struct Save {
    pub folder: PathBuf,
    outputs: Vec<Output>,
}

impl Save {
    /// One for each submission. Several get a numbered subfolder each.
    pub fn for_each(
        folder: Option<&Path>,
        count: usize,
        inputs: &[PathBuf],
    ) -> Outcome<Vec<Option<Self>>> {
        let own = |number: usize| {
            Some(if count == 1 { folder?.into() } else { folder?.join(number.to_string()) })
        };
        (1..=count)
            .map(|number| own(number).map(|own| Self::new(own, inputs)).transpose())
            .collect()
    }

    fn new(folder: PathBuf, inputs: &[PathBuf]) -> Outcome<Self> {
        let script = Output::report(&folder.join(NAMES[0]), SCRIPT, inputs)?;
        let is_ours = folder.join(NAMES[0]).metadata().is_ok_and(|script| script.len() > 0);
        let beside = |name| match is_ours {
            true => Output::report(&folder.join(name), ReportKind { start: "", ..SCRIPT }, inputs),
            false => Output::new_file(&folder.join(name)),
        };
        let outputs = [Ok(script)].into_iter().chain(NAMES[1..].iter().map(beside));
        Ok(Self { outputs: outputs.collect::<Outcome<_>>()?, folder })
    }

    /// Returns whether there was anything to save. Without a failure, a hazard's input stands for one.
    pub fn write(&self, judged: &Judged) -> Outcome<bool> {
        let Ok(examined) = &judged.outcome else { return Ok(false) };
        let hazard =
            if let Hazards::Found { test, .. } = &examined.hazards { Some(test) } else { None };
        let found = examined.report.found();
        let Some(test) = found.map(|found| &found.test).or(hazard) else { return Ok(false) };
        let script = format!(
            "{}cd \"$(dirname \"$0\")\" || exit\n{}\n",
            SCRIPT.start,
            examined.commands.join("\n")
        );
        let contents = [
            Some(script.as_bytes()),
            Some(&test.input[..]),
            Some(&test.expected[..]),
            found.map(|found| &found.failure.execution.stdout[..]),
            hazard.map(|test| &test.input[..]),
        ];
        let failed = || format!("cannot write {}", self.folder.display());
        std::fs::create_dir_all(&self.folder).with_context(failed)?;
        for ((output, bytes), name) in self.outputs.iter().zip(contents).zip(NAMES) {
            match (bytes, output) {
                (Some(bytes), _) => output.write(|out| out.write_all(bytes))?,
                (None, Output::File(_, Some(_))) => {
                    std::fs::remove_file(self.folder.join(name)).with_context(failed)?
                }
                (None, _) => {}
            }
        }
        Ok(true)
    }
}
