//! What `judge` and `grade` share: their options, and judging one submission with them.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::Context;
use clap::Args;
use firenet_judge::{
    BuildOptions, Error, NamedFiles, Options, Report, Signal, Submission, UserTest,
};
use firenet_parser::Format;

use crate::input::suggest_format;
use crate::options::{Problem, cores, problem_parser, thread_count};
use crate::output::{Output, ReportKind};
use crate::render::junit::write_junit;
use crate::render::message::{self, ERROR};
use crate::render::verdict::{Judged, junit_case};
use crate::render::{causes, user_tests, verdict_json};
use crate::stop::{Outcome, Stop, print_finding, refuse};

const JUNIT: ReportKind = ReportKind {
    name: "JUnit report",
    extension: Some("xml"),
    start: "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites",
};

#[derive(Args)]
pub struct JudgingArguments {
    /// How boards and answers are written, and whose limits apply; see `firenet formats`
    #[arg(long, value_name = "F", default_value = "firenet", ignore_case = true, value_parser = problem_parser())]
    format: Problem,
    /// Try this test file, or those below this folder, instead; and check their answer files
    #[arg(long, value_name = "PATH")]
    tests: Option<PathBuf>,
    /// Processor time for one file [default: the problem's]
    #[arg(long, value_name = "SECONDS", value_parser = time_limit)]
    time_limit: Option<Duration>,
    /// Resident memory [default: the problem's]
    #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u64).range(1..=1 << 20))]
    memory_limit: Option<u64>,
    /// The submission's processor time for the sweep over all boards [default: 60 for judge, 6 for grade]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    budget: Option<Duration>,
    /// How many programs execute at once; verdicts are the same for any number [default: the cores]
    #[arg(long, value_name = "N", value_parser = thread_count)]
    jobs: Option<NonZeroUsize>,
    /// Look for headers and modules in this folder too
    #[arg(long, value_name = "DIR")]
    include: Vec<PathBuf>,
    /// Give this to the compiler too
    #[arg(long, value_name = "FLAG", allow_hyphen_values = true)]
    compiler_flag: Vec<OsString>,
    /// The files that the program reads and writes, if it names them; - is a standard stream
    #[arg(long, value_name = "IN:OUT", allow_hyphen_values = true, value_parser = named_files)]
    files: Option<NamedFiles>,
    /// Give diagnosis and the search for hazards the whole budget, not 3 s
    #[arg(long)]
    thorough: bool,
    /// Exit 1 if a hazard is found, even in an accepted submission
    #[arg(long)]
    strict: bool,
    /// Write the failing input, both outputs, and a script that repeats it, into this folder
    #[arg(long, value_name = "DIR")]
    pub save: Option<PathBuf>,
    /// Print a line of JSON a submission
    #[arg(long)]
    json: bool,
    /// Also write a JUnit XML report to this file; - is standard output, in place of the text
    #[arg(long, value_name = "OUT")]
    junit: Option<PathBuf>,
}

/// All that is settled before the first submission is judged.
pub struct Judging<'a> {
    arguments: &'a JudgingArguments,
    build: BuildOptions,
    tests: Option<Vec<UserTest>>,
    /// The files that no output may replace.
    inputs: Vec<PathBuf>,
    junit: Option<Output>,
    signal: Signal,
}

impl<'a> Judging<'a> {
    pub fn new(
        arguments: &'a JudgingArguments,
        mut inputs: Vec<PathBuf>,
        isolate: bool,
    ) -> Outcome<Self> {
        if arguments.json && arguments.junit.as_deref() == Some(Path::new("-")) {
            refuse!("`--json` and `--junit -` cannot both have standard output");
        }
        let tests =
            arguments.tests.as_deref().map(|path| load_tests(path, arguments.format.format));
        let tests = tests.transpose()?;
        let test_files =
            tests.iter().flatten().flat_map(|test| test.answer_file.iter().chain([&test.path]));
        inputs.extend(test_files.cloned());
        let junit = arguments
            .junit
            .as_ref()
            .map(|path| Output::report(path, JUNIT, &inputs))
            .transpose()?;
        let build = BuildOptions {
            include: arguments.include.clone(),
            compiler_flags: arguments.compiler_flag.clone(),
            files: arguments.files.clone().unwrap_or_default(),
            isolate,
        };
        let signal = Signal::catch().context("cannot catch Ctrl-C")?;
        Ok(Self { arguments, build, tests, inputs, junit, signal })
    }

    pub fn format(&self) -> &'static Format {
        self.arguments.format.format
    }

    /// The `usual` options, with those that the user gave.
    pub fn options<'b>(&'b self, usual: Options<'b>) -> Options<'b> {
        let JudgingArguments { time_limit, memory_limit, budget, jobs, thorough, .. } =
            *self.arguments;
        Options {
            problem: &self.arguments.format.name,
            build: &self.build,
            tests: self.tests.as_deref(),
            time_limit,
            memory_limit,
            budget: budget.unwrap_or(usual.budget),
            is_thorough: thorough,
            jobs: jobs.unwrap_or_else(cores),
            ..usual
        }
    }

    pub fn inputs(&self) -> &[PathBuf] {
        &self.inputs
    }

    /// Whether standard output is for people.
    pub fn prints_text(&self) -> bool {
        !self.arguments.json && !matches!(self.junit, Some(Output::Standard))
    }

    /// Fails, with the status that a shell would give, once the user has asked to stop.
    pub fn goes_on(&self) -> Outcome {
        self.signal.caught().map_or(Ok(()), |signal| Err(Stop::Status(128 + signal)))
    }

    /// Fails only if it was interrupted.
    pub fn judge(
        &self,
        name: String,
        submission: &Submission,
        options: Options<'_>,
        on_verdict: &dyn Fn(&Report),
    ) -> Outcome<Judged> {
        let started = Instant::now();
        let cancel = || self.goes_on().is_err();
        let report =
            firenet_judge::judge(submission, Options { cancel: &cancel, ..options }, on_verdict);
        self.goes_on()?;
        if let Ok(Report { left_behind: Some(error), .. }) = &report {
            message::warning(&causes::error(error));
        }
        Ok(Judged { name, report, took: started.elapsed() })
    }

    /// A submission that could not be judged has no line.
    pub fn print_json(&self, judged: &Judged) -> Outcome {
        if self.arguments.json
            && let Ok(report) = &judged.report
        {
            let tests = self.tests.as_deref().unwrap_or_default();
            print_finding(&verdict_json::line(&judged.name, report, self.format(), tests))?;
        }
        Ok(())
    }

    pub fn write_junit(&self, all: &[Judged]) -> Outcome {
        let Some(output) = &self.junit else { return Ok(()) };
        let cases: Vec<_> =
            all.iter().map(|judged| junit_case(judged, self.arguments.strict)).collect();
        match output.write(|out| write_junit(out, self.format().name, &cases)) {
            Err(Stop::ClosedPipe) => Ok(()),
            written => written,
        }
    }

    /// Fails with status 1 unless every submission passes.
    pub fn status(&self, all: &[Judged]) -> Outcome {
        let all_pass = all.iter().all(|judged| judged.passes(self.arguments.strict));
        if all_pass { Ok(()) } else { Err(Stop::WRONG) }
    }
}

/// Loads the user's tests, and says what is amiss with them.
fn load_tests(folder: &Path, format: &'static Format) -> Outcome<Vec<UserTest>> {
    match firenet_judge::load_tests(folder, format) {
        Ok(tests) => {
            user_tests::warn(&tests);
            Ok(tests)
        }
        Err(Error::MalformedTest { path, fault }) => {
            let suggestion =
                suggest_format(&std::fs::read(&path).unwrap_or_default(), true, false, format);
            message::diagnostic(ERROR, &path.to_string_lossy(), &fault, suggestion.as_deref());
            Err(Stop::NOT_DONE)
        }
        Err(other) => Err(other.into()),
    }
}

fn named_files(text: &str) -> Result<NamedFiles, &'static str> {
    NamedFiles::parse(text)
        .ok_or("expected IN:OUT, two different file names without folders; either may be `-`")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds: &f64| (0.0..=1e6).contains(seconds));
    Ok(Duration::from_secs_f64(seconds.ok_or("expected seconds, from 0 to 1000000")?.abs()))
}

fn time_limit(text: &str) -> Result<Duration, &'static str> {
    let limit = seconds(text).ok().filter(|limit| !limit.is_zero());
    limit.ok_or("expected seconds, above 0 and up to 1000000")
}
