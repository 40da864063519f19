//! `firenet package`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use firenet_parser::Format;
use firenet_problem::audit::Audit;
use firenet_problem::named_file::NamedFile;
use firenet_problem::package::{LEAST_MIB_FOR_JAVA, PackageOptions, Spec};
use firenet_text::extension::has_extension;

use crate::input::suggest_format_for;
use crate::options::{Problem, memory_limit_parser, problem_parser, time_limit};
use crate::output::Output;
use crate::render::text::counted;
use crate::render::{message, user_tests};
use crate::stop::{Stop, refuse};
use crate::writer::write_files;
use crate::zipping::zipped;

#[derive(Args)]
pub struct Arguments {
    /// The folder to write, or a zip file for DOMjudge to import; its name is the problem's short name
    #[arg(value_name = "DIR|FILE.zip")]
    place: PathBuf,
    /// How boards and answers are written, and whose limits apply; see `firenet formats`
    #[arg(long, value_name = "F", default_value = "firenet", ignore_case = true, value_parser = problem_parser())]
    format: Problem,
    /// Your own test file, or folder of them, in place of the suite
    #[arg(long, value_name = "PATH")]
    tests: Option<PathBuf>,
    /// The seed of the suite's random boards
    #[arg(long, value_name = "N", default_value = "1")]
    seed: u64,
    /// Processor time for one file [default: the problem's]
    #[arg(long, value_name = "SECONDS", value_parser = time_limit)]
    time_limit: Option<Duration>,
    /// Memory, for every language [default: the problem's, or 256 if that is more]
    #[arg(long, value_name = "MIB", value_parser = memory_limit_parser())]
    memory_limit: Option<u64>,
    /// The version of the package format
    #[arg(long, value_name = "VERSION", default_value = "legacy", value_parser = spec_parser())]
    spec: Spec,
}

pub fn run(arguments: &Arguments) -> Result<(), Stop> {
    let place = &arguments.place;
    let Problem { name: problem, format } = &arguments.format;
    let audit = arguments.tests.as_deref().map(|tests| audit(tests, format)).transpose()?;
    let is_zip = has_extension(place, &["zip"]);
    let usual = PackageOptions::new(format, problem);
    let options = PackageOptions {
        spec: arguments.spec,
        time_limit: arguments.time_limit.unwrap_or(usual.time_limit),
        memory_mib: arguments.memory_limit.unwrap_or(usual.memory_mib),
        tests: audit.as_ref(),
        seed: arguments.seed,
        is_zip,
        ..usual
    };
    let Some(files) = firenet_problem::package::package(options) else {
        refuse!("the {} format has no statement; `firenet formats` lists the others", format.name);
    };
    if is_zip {
        let archive = NamedFile::new(place.file_name().unwrap_or_default(), zipped(&files)?);
        write_files(&place.with_file_name(""), &[archive], Output::new_file)?;
    } else {
        write_files(place, &files, Output::new_file)?;
    }
    let count = counted(files.len(), "file");
    message::note(&format!("wrote a package of {count} to {}", place.display()));

    let name = if is_zip { place.file_stem() } else { place.file_name() };
    let name = name.unwrap_or_default().as_encoded_bytes();
    if !name.iter().all(|letter| letter.is_ascii_lowercase() || letter.is_ascii_digit()) {
        message::warning("a package must be named with a to z and 0 to 9 only; rename it");
    }
    if options.memory_mib < LEAST_MIB_FOR_JAVA {
        message::warning(&format!(
            "with less than {LEAST_MIB_FOR_JAVA} MiB, DOMjudge cannot start Java or Kotlin, and \
             disables them for the contest"
        ));
    }
    Ok(())
}

/// Refuses tests that cannot go into a package, and says what is amiss with those that can.
fn audit(tests: &Path, format: &'static Format) -> Result<Audit, Stop> {
    let audit = firenet_problem::audit::audit(tests, format)?;
    for invalid in &audit.invalid {
        let name = invalid.path.display();
        if !audit.tests.iter().any(|test| test.path == invalid.path) {
            let suggestion = suggest_format_for(&invalid.path, format);
            let suggestion = suggestion.map(|it| format!("; {it}")).unwrap_or_default();
            refuse!("{name} breaks the statement: {}{suggestion}", invalid.breach);
        }
        message::warning(&format!("{name} is respelled in the package: {}", invalid.breach));
    }
    for test in audit.tests.iter().filter(|test| test.disagreement.is_some()) {
        let name = test.answer_file.as_ref().unwrap_or(&test.path).display();
        message::warning(&format!("{name} has wrong answers, so the package has the proved ones"));
    }
    for duplicate in &audit.duplicates {
        let name = duplicate.path.display();
        message::warning(&format!("{name} has the same boards as {}", duplicate.same_as.display()));
    }
    let so = "The package has no wrong submissions, as those might pass";
    user_tests::warn_if_weak(&audit.strength, so);
    Ok(audit)
}

fn spec_parser() -> impl TypedValueParser<Value = Spec> {
    let legacy = PossibleValue::new("legacy").help("For Kattis's problemtools and for DOMjudge");
    let current = PossibleValue::new("2025-09").help("For BAPCtools");
    let spec = |name: String| if name == "legacy" { Spec::Legacy } else { Spec::V2025_09 };
    PossibleValuesParser::new([legacy, current]).map(spec)
}
