//! `firenet judge`.

use std::cell::OnceCell;
use std::ffi::OsString;
use std::path::PathBuf;

use clap::Args;
use firenet_judge::{Options, Report, Submission};

use crate::judging::{Judging, JudgingArguments};
use crate::render::verdict::{self, Judged};
use crate::render::{causes, findings, message, progress};
use crate::saving;
use crate::stop::{Outcome, Stop, print_finding};

#[derive(Args)]
pub struct Arguments {
    /// Source in C, C++, Rust, Python, Java, Go or Pascal, a folder of it, or an executable
    #[arg(value_name = "SUBMISSION", required_unless_present = "command")]
    submissions: Vec<PathBuf>,
    #[command(flatten)]
    judging: JudgingArguments,
    /// Keep the submission from your files, the network and other processes
    #[arg(long)]
    isolate: bool,
    /// A command to judge, with its arguments
    #[arg(last = true)]
    command: Vec<OsString>,
}

pub fn run(arguments: &Arguments) -> Outcome {
    let Arguments { submissions: paths, command, .. } = arguments;
    let inputs = paths.iter().cloned().chain(command.iter().map(PathBuf::from)).collect();
    let judging = Judging::new(&arguments.judging, inputs, arguments.isolate)?;
    let mut submissions: Vec<_> = paths.iter().cloned().map(Submission::Path).collect();
    if let [executable, arguments @ ..] = &command[..] {
        let executable = executable.clone();
        submissions.push(Submission::Command { executable, arguments: arguments.into() });
    }
    let saves =
        saving::folders(arguments.judging.save.as_deref(), submissions.len(), judging.inputs())?;
    let is_alone = submissions.len() == 1;
    let mut all = Vec::new();
    for (submission, save) in submissions.iter().zip(&saves) {
        let judged = judge(&judging, submission, is_alone && judging.prints_text())?;
        judging.print_json(&judged)?;
        if let Some(save) = save
            && let Ok(report) = &judged.report
            && saving::save(save, report)?
        {
            message::note(&format!(
                "saved the failure of {} in {}",
                judged.name,
                save.path.display()
            ));
        }
        all.push(judged);
    }
    if judging.prints_text() && !is_alone {
        print_finding(&verdict::several(&all))?;
    }
    judging.write_junit(&all)?;
    if all.iter().any(|judged| judged.report.is_err()) {
        return Err(Stop::NOT_DONE);
    }
    judging.status(&all)
}

/// If it `prints`, the verdict comes as soon as it is known, and the explanation after.
fn judge(judging: &Judging<'_>, submission: &Submission, prints: bool) -> Outcome<Judged> {
    let name = verdict::name(submission);
    let bar = progress::bar(&name, "compiling", 1);
    let show_progress = |progress| progress::show(&bar, progress);
    let options =
        judging.options(Options { progress: &show_progress, ..Options::new(judging.format()) });
    let written = OnceCell::new();
    let print_verdict = |report: &Report| {
        if prints {
            written
                .get_or_init(|| bar.suspend(|| print_finding(&verdict::first_part(&name, report))));
        }
    };
    let judged = judging.judge(name.clone(), submission, options, &print_verdict)?;
    drop(bar);
    match &judged.report {
        Err(error) => message::error(&causes::error(error)),
        Ok(report) if prints => {
            written.into_inner().unwrap_or(Ok(true))?;
            print_finding(&findings::all(report))?;
        }
        Ok(_) => {}
    }
    Ok(judged)
}
