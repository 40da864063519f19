//! What `judge` and `grade` share: their options, and judging one submission with them.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::Args;
use firenet_judge::options::Options;
use firenet_parser::Format;
use firenet_problem::error::TestsError;
use firenet_problem::user_tests::UserTest;
use firenet_sandbox::interrupt::Interrupt;
use firenet_toolchains::building::Submission;
use firenet_toolchains::options::{BuildOptions, NamedFiles, RunWith};
use serde_json::Value;

use crate::input::{is_standard_stream, suggest_format_for};
use crate::options::{
    Problem, cores, memory_limit_parser, problem_parser, seconds, thread_count, time_limit,
};
use crate::output::Output;
use crate::own_folder::OwnFolder;
use crate::render::junit::{JUNIT, JunitCase, write_junit};
use crate::render::message::{self, ERROR};
use crate::render::verdict::Judged;
use crate::render::{text, user_tests, verdict_json};
use crate::report::Report;
use crate::saving;
use crate::stages::Settings;
use crate::stop::{Stop, ignoring_a_closed_pipe, print_result, refuse};
use crate::world::world;
use crate::writer::write_one;

#[derive(Args)]
pub struct JudgingArguments {
    /// How boards and answers are written, and whose limits apply; see `firenet formats`
    #[arg(long, value_name = "F", default_value = "firenet", ignore_case = true, value_parser = problem_parser())]
    pub format: Problem,
    /// Try this test file, or those below this folder, instead; and check their answer files
    #[arg(long, value_name = "PATH")]
    tests: Option<PathBuf>,
    /// Processor time for one file [default: the problem's]
    #[arg(long, value_name = "SECONDS", value_parser = time_limit)]
    pub time_limit: Option<Duration>,
    /// Resident memory [default: the problem's]
    #[arg(long, value_name = "MIB", value_parser = memory_limit_parser())]
    pub memory_limit: Option<u64>,
    /// The submission's processor time for the sweep, and again for --repair [default: 60, but a sweep of every board is finished]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    budget: Option<Duration>,
    /// How many programs execute at once; verdicts are the same for any number [default: the cores]
    #[arg(long, value_name = "N", value_parser = thread_count)]
    jobs: Option<NonZeroUsize>,
    /// In a folder, the file in which the program starts [default: the one with a main]
    #[arg(long, value_name = "FILE")]
    entry: Option<PathBuf>,
    /// Give source with this extension to this interpreter, as in `rb=ruby`; may be repeated
    #[arg(long, value_name = "EXTENSION=COMMAND", value_parser = run_with)]
    run_with: Vec<RunWith>,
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
    /// Look for a few small edits that make a rejected C, C++, Python or Java source right
    #[arg(long)]
    repair: bool,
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

impl JudgingArguments {
    pub fn build_options(&self) -> BuildOptions {
        BuildOptions {
            include: self.include.clone(),
            compiler_flags: self.compiler_flag.clone(),
            files: self.files.clone().unwrap_or_default(),
            run_with: self.run_with.clone(),
            entry: self.entry.clone(),
            ..BuildOptions::default()
        }
    }
}

/// All that is settled before the first submission is judged.
pub struct Judging<'a> {
    arguments: &'a JudgingArguments,
    build: BuildOptions,
    pub format: &'static Format,
    pub tests: Option<Vec<UserTest>>,
    /// The files that no output may replace.
    pub inputs: Vec<PathBuf>,
    junit: Option<Output>,
    pub interrupt: Interrupt,
}

impl<'a> Judging<'a> {
    /// A class's files are inputs too, but too many to hold against every output. Only the report is
    /// written outside a folder of Firenet's own, so only it could replace one.
    pub fn new(
        arguments: &'a JudgingArguments,
        mut inputs: Vec<PathBuf>,
        of_a_class: &[PathBuf],
        build: BuildOptions,
    ) -> Result<Self, Stop> {
        if arguments.json && arguments.junit.as_deref().is_some_and(is_standard_stream) {
            refuse!("`--json` and `--junit -` cannot both have standard output");
        }
        let format = arguments.format.format;
        let tests = arguments.tests.as_ref().map(|path| load_tests(path, format)).transpose()?;
        for test in tests.iter().flatten() {
            inputs.push(test.path.clone());
            inputs.extend(test.answer_file.clone());
        }
        let junit = match &arguments.junit {
            Some(path) => Some(Output::report(path, JUNIT, &[&inputs, of_a_class].concat())?),
            None => None,
        };
        let interrupt = world().catch_interrupts()?;
        Ok(Self { arguments, build, format, tests, inputs, junit, interrupt })
    }

    /// The settings that the user gave. `usual` has the options that the command line does not.
    pub fn settings<'b>(&'b self, usual: Options<'b>) -> Settings<'b> {
        let JudgingArguments { time_limit, memory_limit, budget, jobs, thorough, repair, .. } =
            *self.arguments;
        let tests = self.tests.as_deref();
        let jobs = jobs.unwrap_or_else(cores);
        let options = Options { tests, budget, is_thorough: thorough, jobs, ..usual };
        let problem = &self.arguments.format.name;
        Settings {
            problem,
            time_limit,
            memory_limit,
            repairs: repair,
            ..Settings::new(options, &self.build)
        }
    }

    /// Whether standard output is for people.
    pub fn prints_text(&self) -> bool {
        !self.arguments.json && !matches!(self.junit, Some(Output::Standard))
    }

    /// A folder for the failure of each of `count` submissions, or none without `--save`.
    pub fn save_folders(&self, count: usize) -> Result<Vec<OwnFolder>, Stop> {
        match &self.arguments.save {
            Some(folder) => saving::folders(folder, count, &self.inputs),
            None => Ok(Vec::new()),
        }
    }

    /// Fails only if it was interrupted.
    pub fn judge(
        &self,
        name: String,
        submission: &Submission,
        settings: Settings<'_>,
        on_verdict: &dyn Fn(&Report),
    ) -> Result<Judged, Stop> {
        let started = Instant::now();
        let options = Options { cancel: &|| self.interrupt.has_come(), ..settings.options };
        let report = world().judge(submission, Settings { options, ..settings }, on_verdict);
        self.interrupt.check()?;
        if let Ok(Report { left_behind: Some(error), .. }) = &report {
            message::warning(&error.to_string());
        }
        Ok(Judged { name, report, took: started.elapsed() })
    }

    /// A submission that could not be judged has no line.
    pub fn json(&self, judged: &Judged) -> Option<Value> {
        let tests = self.tests.as_deref().unwrap_or_default();
        Some(verdict_json::line(&judged.name, judged.report.as_ref().ok()?, self.format, tests))
    }

    /// The `line` is made only under `--json`.
    pub fn print_json(&self, line: impl FnOnce() -> Option<Value>) -> Result<(), Stop> {
        match self.arguments.json.then(line).flatten() {
            Some(line) => print_result(&(text::json(&line) + "\n")),
            None => Ok(()),
        }
    }

    pub fn is_strict(&self) -> bool {
        self.arguments.strict
    }

    /// Writes any JUnit report, and gives the exit status: 1 if any of the `cases` has failed.
    pub fn conclude(&self, cases: &[JunitCase]) -> Result<(), Stop> {
        if let Some(output) = &self.junit {
            let written = write_one(output, |out| write_junit(out, self.format.name, cases));
            ignoring_a_closed_pipe(written)?;
        }
        self.interrupt.check()?;
        if cases.iter().all(|case| case.failure.is_none()) { Ok(()) } else { Err(Stop::WRONG) }
    }
}

/// Loads the user's tests, and says what is amiss with them.
fn load_tests(folder: &Path, format: &'static Format) -> Result<Vec<UserTest>, Stop> {
    match firenet_problem::user_tests::load_tests(folder, format) {
        Ok(tests) => {
            user_tests::warn(&tests);
            Ok(tests)
        }
        Err(TestsError::Malformed { path, fault }) => {
            let suggestion = suggest_format_for(&path, format);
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

fn run_with(text: &str) -> Result<RunWith, &'static str> {
    RunWith::parse(text).ok_or("expected EXTENSION=COMMAND, such as `rb=ruby` or `py=pypy3`")
}
