//! `firenet judge`.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::Context;
use clap::Args;
use firenet_judge::{Cancel, Error, JunitCase, Options, Program, UserTest, Verdict};
use firenet_parser::Format;

use crate::input::suggest_format;
use crate::options::{FormatArgument, cores, thread_count};
use crate::output::{Output, ReportKind};
use crate::render::message::{self, ERROR};
use crate::render::verdict::{self, Judged};
use crate::render::{progress, user_tests, verdict_json};
use crate::stop::{Outcome, Stop, print_finding, refuse};

const JUNIT: ReportKind = ReportKind {
    extension: "xml",
    start: "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites",
};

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
    #[arg(long, value_name = "N", value_parser = thread_count)]
    jobs: Option<NonZeroUsize>,
    /// Print a line of JSON a submission
    #[arg(long)]
    json: bool,
    /// Also write a JUnit XML report to this file; - is standard output, in place of the text
    #[arg(long, value_name = "OUT")]
    junit: Option<PathBuf>,
    /// A command to judge, with its arguments
    #[arg(last = true)]
    command: Vec<OsString>,
}

enum Submission<'a> {
    File(&'a Path),
    Command(&'a OsString, &'a [OsString]),
}

pub fn run(arguments: &Arguments) -> Outcome {
    let format = arguments.format.format;
    let tests = arguments.tests.as_deref().map(|folder| load_tests(folder, format)).transpose()?;
    let own_tests = tests.as_deref().unwrap_or_default();
    let junit = junit_output(arguments, own_tests)?;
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
                    print_finding(&(verdict_json::line(&judged, format, own_tests) + "\n"))?;
                }
                all.push(judged);
            }
            Err(error) => {
                message::error(&error.to_string());
                let failure = Some(("not judged".to_owned(), error.to_string()));
                unjudged.push(JunitCase { name: submission.name(), time: Duration::ZERO, failure });
            }
        }
    }
    if !arguments.json && !matches!(junit, Some(Output::Standard)) {
        print_finding(&if submissions.len() > 1 {
            verdict::several(&all)
        } else {
            all.iter().map(verdict::report).collect()
        })?;
    }
    let is_complete = unjudged.is_empty();
    if let Some(output) = junit {
        let cases: Vec<_> = all.iter().map(verdict::junit_case).chain(unjudged).collect();
        match output
            .write(|out| out.write_all(firenet_judge::junit(format.name, &cases)?.as_bytes()))
        {
            Err(Stop::ClosedPipe) => {}
            written => written?,
        }
    }
    match all.iter().all(|judged| judged.verdict() == Verdict::Accepted) {
        _ if !is_complete => Err(Stop::NOT_DONE),
        true => Ok(()),
        false => Err(Stop::WRONG),
    }
}

fn junit_output(arguments: &Arguments, tests: &[UserTest]) -> Outcome<Option<Output>> {
    let Some(path) = &arguments.junit else { return Ok(None) };
    if arguments.json && path == Path::new("-") {
        refuse!("`--json` and `--junit -` cannot both have standard output");
    }
    let tests = tests.iter().flat_map(|test| test.answer_file.iter().chain([&test.path]));
    let files = arguments.submissions.iter().chain(tests).map(PathBuf::as_path);
    let inputs: Vec<_> = files.chain(arguments.command.iter().map(Path::new)).collect();
    Output::report(path, JUNIT, &inputs).map(Some)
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
    let bar = progress::bar(&name, "compiling", 1);
    let progress = |progress| progress::show(&bar, progress);
    let Arguments { time_limit, memory_limit, budget, format: FormatArgument { format }, .. } =
        *arguments;
    let jobs = arguments.jobs.unwrap_or_else(cores);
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
        Submission::File(path) => Program::from_file(path, &Default::default(), cancel),
        Submission::Command(program, rest) => {
            Program::from_command(program, rest, &Default::default())
        }
    };
    let report = program.and_then(|program| {
        let report = firenet_judge::judge(&program, options);
        program.close().unwrap_or_else(|error| message::warning(&error.to_string()));
        report
    });
    let report = match report {
        Err(Error::Compile(refusal)) => Err(refusal.words),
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
            message::diagnostic(ERROR, &path.to_string_lossy(), &fault, suggestion.as_deref());
            Stop::NOT_DONE
        }
        other => anyhow::Error::new(other).into(),
    })?;
    user_tests::warn(&tests);
    Ok(tests)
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
