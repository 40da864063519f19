//! `firenet judge`.

mod json;
mod words;

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::Context;
use clap::Args;
use firenet_judge::{
    Cancel, Error, JunitCase, Options, Program, Progress, Report, UserTest, Verdict,
};
use firenet_parser::Format;
use indicatif::{ProgressBar, ProgressStyle};

use crate::arguments::FormatArgument;
use crate::input::suggest_format;
use crate::stop::{Outcome, Stop, print_finding};
use crate::terminal::{self, Level, one_line};

#[derive(Args)]
pub struct Arguments {
    /// Source in C, C++, Rust, Python, Java or Go, or an executable
    #[arg(value_name = "SUBMISSION", required_unless_present = "command")]
    submissions: Vec<PathBuf>,
    #[command(flatten)]
    format: FormatArgument,
    /// Run the .in files below this folder instead, and check their .ans or .out files
    #[arg(long, value_name = "DIR")]
    tests: Option<PathBuf>,
    /// Processor time for one file [default: the format's]
    #[arg(long, value_name = "SECONDS", value_parser = time_limit)]
    time_limit: Option<Duration>,
    /// Resident memory [default: the format's]
    #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u64).range(1..=1 << 20))]
    memory_limit: Option<u64>,
    /// How long the sweep over all boards may take
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    budget: Duration,
    /// How many runs at once; the verdict is the same for any number [default: the cores]
    #[arg(long, value_name = "N", value_parser = super::thread_count)]
    jobs: Option<NonZeroUsize>,
    /// Print a line of JSON a submission
    #[arg(long)]
    json: bool,
    /// Also write a JUnit XML report to this file
    #[arg(long, value_name = "OUT")]
    junit: Option<PathBuf>,
    /// A command to judge, with its arguments
    #[arg(last = true)]
    command: Vec<OsString>,
}

/// A submission with its verdict.
struct Judged {
    name: String,
    /// Or the compiler's words.
    report: Result<Report, Vec<u8>>,
    took: Duration,
}

impl Judged {
    fn verdict(&self) -> Verdict {
        self.report.as_ref().map_or(Verdict::CompileError, Report::verdict)
    }
}

enum Submission<'a> {
    File(&'a Path),
    Command(&'a OsString, &'a [OsString]),
}

pub fn run(arguments: &Arguments) -> Outcome {
    let format = arguments.format.format;
    let tests = arguments.tests.as_deref().map(|folder| load_tests(folder, format)).transpose()?;
    let signal = firenet_judge::Signal::catch().context("cannot catch Ctrl-C")?;
    let cancel = || signal.caught().is_some();
    let files = arguments.submissions.iter().map(|path| Submission::File(path));
    let command =
        arguments.command.split_first().map(|(program, rest)| Submission::Command(program, rest));
    let submissions: Vec<_> = files.chain(command).collect();
    let (mut all, mut unjudged) = (Vec::new(), Vec::new());
    for submission in &submissions {
        match judge(submission, arguments, tests.as_deref(), &cancel) {
            _ if cancel() => return Err(Stop::Status(128 + signal.caught().unwrap_or(0))),
            Ok(judged) => {
                if arguments.json {
                    print_finding(
                        &(json::line(&judged, format, tests.as_deref().unwrap_or_default()) + "\n"),
                    )?;
                }
                all.push(judged);
            }
            Err(error) => {
                terminal::error(&error.to_string());
                let failure = Some(("not judged".to_owned(), error.to_string()));
                unjudged.push(JunitCase { name: submission.name(), time: Duration::ZERO, failure });
            }
        }
    }
    if !arguments.json {
        print_finding(&if submissions.len() > 1 {
            words::several(&all)
        } else {
            all.iter().map(words::report).collect()
        })?;
    }
    let is_complete = unjudged.is_empty();
    if let Some(path) = &arguments.junit {
        let cases: Vec<_> = all.iter().map(junit_case).chain(unjudged).collect();
        let written =
            firenet_judge::junit(format.name, &cases).and_then(|xml| std::fs::write(path, xml));
        written.with_context(|| format!("cannot write {}", path.display()))?;
    }
    match all.iter().all(|judged| judged.verdict() == Verdict::Accepted) {
        _ if !is_complete => Err(Stop::NOT_DONE),
        true => Ok(()),
        false => Err(Stop::WRONG),
    }
}

impl Submission<'_> {
    fn name(&self) -> String {
        match *self {
            Self::File(path) => path.display().to_string(),
            Self::Command(program, rest) => {
                let words = [program].into_iter().chain(rest).map(|word| word.to_string_lossy());
                words.collect::<Vec<_>>().join(" ")
            }
        }
    }
}

fn judge(
    submission: &Submission<'_>,
    arguments: &Arguments,
    tests: Option<&[UserTest]>,
    cancel: Cancel<'_>,
) -> Result<Judged, Error> {
    let (name, started) = (submission.name(), Instant::now());
    let style = |template| {
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar())
    };
    let bar = ProgressBar::new(1).with_prefix(one_line(&name)).with_message("compiling");
    let bar = bar.with_style(
        style("{prefix} {msg:9} [{wide_bar}] {human_pos}/{human_len} {elapsed}")
            .progress_chars("=> "),
    );
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(200));
    }
    let progress = |progress| {
        let (stage, done, total) = match progress {
            Progress::Files { done, total } => ("files", done, total),
            Progress::Sweep { done, total } => ("boards", done, total),
            Progress::Shrinking => return bar.set_message("shrinking"),
        };
        bar.set_message(stage);
        bar.set_length(total as u64);
        bar.set_position(done as u64);
    };
    let Arguments { time_limit, memory_limit, budget, format: FormatArgument { format }, .. } =
        *arguments;
    let jobs = arguments.jobs.unwrap_or_else(super::cores);
    let options = Options {
        format,
        tests,
        time_limit,
        memory_limit,
        budget,
        jobs,
        cancel,
        progress: &progress,
    };
    let program = match *submission {
        Submission::File(path) => Program::from_file(path, cancel),
        Submission::Command(program, rest) => Program::from_command(program, rest),
    };
    let report = program.and_then(|program| {
        let report = firenet_judge::judge(&program, options);
        program.close().unwrap_or_else(|error| terminal::warning(&error.to_string()));
        report
    });
    bar.finish_and_clear();
    let report = match report {
        Err(Error::Compile(words)) => Err(words),
        report => Ok(report?),
    };
    Ok(Judged { name, report, took: started.elapsed() })
}

/// Loads the user's tests, and says what is amiss with them.
fn load_tests(folder: &Path, format: &'static Format) -> Outcome<Vec<UserTest>> {
    let tests = firenet_judge::load_tests(folder, format).map_err(|error| match error {
        Error::MalformedTest { path, fault } => {
            let suggestion =
                suggest_format(&std::fs::read(&path).unwrap_or_default(), true, false, format);
            terminal::diagnostic(
                Level::Error,
                &path.to_string_lossy(),
                &fault,
                suggestion.as_deref(),
            );
            Stop::NOT_DONE
        }
        other => anyhow::Error::new(other).into(),
    })?;
    for test in &tests {
        for warning in &test.warnings {
            terminal::diagnostic(Level::Warning, &test.path.to_string_lossy(), warning, None);
        }
        words::disagreement(test).inspect(|message| terminal::warning(message));
    }
    let mut unanswered = tests.iter().filter(|test| test.answer_file.is_none());
    if let Some(first) = unanswered.next() {
        let others = match unanswered.count() {
            0 => String::new(),
            count => format!(" and {}", terminal::counted(count, "other")),
        };
        terminal::warning(&format!(
            "no .ans or .out file for {}{others}; the solver's answers are used",
            first.path.display()
        ));
    }
    Ok(tests)
}

fn junit_case(judged: &Judged) -> JunitCase {
    let explanation = || anstream::adapter::strip_str(&words::report(judged)).to_string();
    let failure = (judged.verdict() != Verdict::Accepted)
        .then(|| (judged.verdict().code().to_owned(), explanation()));
    JunitCase { name: judged.name.clone(), time: judged.took, failure }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=1e6).contains(seconds));
    seconds
        .map(|seconds: f64| Duration::from_secs_f64(seconds.abs()))
        .ok_or("expected seconds, from 0 to 1000000")
}

fn time_limit(text: &str) -> Result<Duration, &'static str> {
    seconds(text)
        .ok()
        .filter(|limit| !limit.is_zero())
        .ok_or("expected seconds, above 0 and up to 1000000")
}
