//! `cargo xtask fuzz`.

mod coverage;
mod libfuzzer;
mod tally;
mod whole_judge;

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use firenet_parser::Format;
use xshell::{Shell, cmd};

use crate::{fixtures, project};
use libfuzzer::{Campaign, Length};
use tally::Tally;

/// How much of the name of a fuzzer's input, such as `crash-` and a hash, a saved case keeps.
const SAVED_NAME_LENGTH: usize = 16;

#[derive(Args)]
pub struct Arguments {
    /// One target, or `judge` for the judge as a whole [default: all targets]
    target: Option<String>,
    /// How long each target runs
    #[arg(long, value_name = "SECONDS", default_value_t = 60, value_parser = clap::value_parser!(u32).range(1..))]
    time: u32,
    /// Run each this many times instead, from a fixed seed and without the kept corpus
    #[arg(long, value_name = "N", conflicts_with = "time")]
    runs: Option<u32>,
    /// Do without AddressSanitizer
    #[arg(long)]
    no_sanitizer: bool,
    /// Check one saved case or raw input instead; its folder names the target, unless you do
    #[arg(long, value_name = "FILE", conflicts_with_all = ["time", "runs", "coverage"])]
    replay: Option<PathBuf>,
    /// Show how much of the parser and the solver the kept corpus reaches
    #[arg(long, conflicts_with_all = ["time", "runs"])]
    coverage: bool,
}

/// Gives whether every target ended with no finding.
pub fn run(arguments: &Arguments) -> Result<bool> {
    if let Some(file) = &arguments.replay {
        return replay(arguments.target.as_deref(), file);
    }
    if arguments.coverage {
        let shell = project::shell()?;
        return coverage::print_report(&shell, targets(&shell, arguments)?).map(|()| true);
    }
    if arguments.target.as_deref() == Some(whole_judge::NAME) {
        let length = arguments.runs.map_or(Length::Seconds(arguments.time), Length::Cases);
        return whole_judge::run(length);
    }
    run_targets(arguments)
}

fn replay(target: Option<&str>, file: &Path) -> Result<bool> {
    let file = std::path::absolute(file)?;
    ensure!(file.is_file(), "there is no file {}", file.display());
    let folder = file.parent().and_then(Path::file_name).and_then(|name| name.to_str());
    let target = target.or(folder).context("name the target before `--replay`")?;
    if target == whole_judge::NAME {
        return whole_judge::replay(&file);
    }
    ensure!(
        project::root().join(format!("fuzz/fuzz_targets/{target}.rs")).exists(),
        "there is no target `{target}`; name one, as in `cargo xtask fuzz program --replay FILE`"
    );
    let replay = project::build(&["--profile", "test", "--bin", "replay"])?;
    Ok(std::process::Command::new(replay).arg(target).arg(file).status()?.success())
}

fn run_targets(arguments: &Arguments) -> Result<bool> {
    let shell = project::shell()?;
    let targets = targets(&shell, arguments)?;
    let binaries = build(&shell, arguments)?;
    let scratch = tempfile::tempdir()?;
    let seeds = scratch.path().join("seeds");
    write_seeds(&seeds)?;
    let campaign = match arguments.runs {
        Some(cases) => Campaign {
            length: Length::Cases(cases),
            corpora: scratch.path().join("corpus"),
            copies: 1,
            binaries,
            seeds,
        },
        None => Campaign {
            length: Length::Seconds(arguments.time),
            corpora: project::root().join("fuzz/corpus"),
            copies: (project::cores() / targets.len()).max(1),
            binaries,
            seeds,
        },
    };
    let tallies = fuzz_on_every_core(&campaign, &targets)?;
    for (target, tally) in targets.iter().zip(&tallies) {
        if let Some(finding) = &tally.finding {
            println!("{target}: {}\n", finding.message);
            let input = campaign.minimise(target, &finding.input)?;
            save_case(&shell, target, &input)?;
        }
    }
    print_table(&targets, &tallies);
    Ok(tallies.iter().all(|tally| tally.finding.is_none()))
}

fn targets(shell: &Shell, arguments: &Arguments) -> Result<Vec<String>> {
    let Ok(all) = cmd!(shell, "cargo fuzz list").quiet().ignore_stderr().read() else {
        bail!("cargo-fuzz is needed; install it with `cargo install --locked cargo-fuzz`");
    };
    let is_wanted = |name: &&str| arguments.target.as_ref().is_none_or(|wanted| wanted == name);
    let targets: Vec<_> = all.lines().filter(is_wanted).map(str::to_owned).collect();
    ensure!(!targets.is_empty(), "there is no such target; they are {}", all.replace('\n', ", "));
    Ok(targets)
}

/// Builds the targets, and gives the folder of their binaries.
fn build(shell: &Shell, arguments: &Arguments) -> Result<PathBuf> {
    let sanitizer = if arguments.no_sanitizer { "none" } else { "address" };
    let folder = project::root().join("fuzz/target").join(sanitizer);
    let host = cmd!(shell, "rustc --print host-tuple").read()?;
    let target = &arguments.target;
    let is_of_the_solver =
        |name: &String| name.starts_with("parse_") || name.starts_with("solver_");
    let without_the_judge =
        target.as_ref().is_some_and(is_of_the_solver).then_some("--no-default-features");
    // Tracing comparisons would take most of the time, and the targets have no magic numbers.
    let mut build = cmd!(
        shell,
        "cargo fuzz build --no-trace-compares --codegen-units 16 --sanitizer {sanitizer} --target {host} --target-dir {folder} {without_the_judge...} {target...}"
    );
    if !arguments.no_sanitizer {
        // Stable toolchains ship the sanitizer, but take its flag only with this.
        build = build.env("RUSTC_BOOTSTRAP", "1");
        // Otherwise `cc` sanitizes libFuzzer's own code too, which slows every case.
        let flags = shell.var("CXXFLAGS").unwrap_or_default();
        build = build.env("CXXFLAGS", flags + " -fno-sanitize=address");
    }
    build.run()?;
    Ok(folder.join(host).join("release"))
}

/// Writes each fixture as an input of `parse_bytes`, whose first four bytes choose the format, the
/// command, the reading path and the size of the reads.
fn write_seeds(folder: &Path) -> Result<()> {
    const SOLVE: u8 = 0;
    const VECTOR_PACKED: u8 = 0;
    const UNCUT: u8 = 200;
    std::fs::create_dir(folder)?;
    let fixtures = fixtures::load(&project::root().join("fixtures"))?;
    for (number, fixture) in fixtures.iter().enumerate() {
        let format = Format::ALL.iter().position(|format| format == fixture.format);
        let format = format.expect("every format is listed") as u8;
        let mut seed = vec![format, SOLVE, VECTOR_PACKED, UNCUT];
        seed.extend(&fixture.input);
        std::fs::write(folder.join(number.to_string()), seed)?;
    }
    Ok(())
}

/// Gives a tally for each target, of all its copies.
fn fuzz_on_every_core(campaign: &Campaign, targets: &[String]) -> Result<Vec<Tally>> {
    let tallies: Vec<Tally> = targets.iter().map(|_| Tally::default()).collect();
    let tallies = Mutex::new(tallies);
    let next_job = AtomicUsize::new(0);
    let work = || -> Result<()> {
        loop {
            let job = next_job.fetch_add(1, Ordering::Relaxed);
            let index = job / campaign.copies;
            let copy = job % campaign.copies;
            let Some(target) = targets.get(index) else { return Ok(()) };
            let tally = campaign.fuzz(target, copy)?;
            tallies.lock().expect("no worker panics")[index].add(tally);
        }
    };
    std::thread::scope(|scope| {
        let workers: Vec<_> = (0..project::cores()).map(|_| scope.spawn(work)).collect();
        workers.into_iter().try_for_each(|worker| worker.join().expect("no worker panics"))
    })?;
    Ok(tallies.into_inner().expect("no worker panics"))
}

/// Shrinks and shows the case that a failing input stands for, and saves it where `cargo test`
/// replays it.
fn save_case(shell: &Shell, target: &str, input: &Path) -> Result<()> {
    // The program may write a second file beside the case, which is not for the repository.
    let case = input.with_extension("json");
    let store = cmd!(shell, "cargo run --quiet --bin keep-finding -- {target} {input} {case}");
    // It may die of the bug, but only after it has stored the case.
    store.quiet().ignore_status().run()?;
    ensure!(shell.path_exists(&case), "the case of {} could not be stored", input.display());

    let input_name = input.file_name().unwrap_or_default().to_string_lossy();
    let name: String = input_name.chars().take(SAVED_NAME_LENGTH).collect();
    let folder = Path::new("fuzz/regressions").join(target);
    let saved = folder.join(name).with_extension("json");
    shell.create_dir(folder)?;
    shell.copy_file(&case, &saved)?;
    println!(
        "\nSaved as {}, from {}. Rename it for the bug, and commit it with the fix.\n",
        saved.display(),
        input.display()
    );
    Ok(())
}

fn print_table(targets: &[String], tallies: &[Tally]) {
    println!("target              executions  a second  edges covered  corpus  findings");
    for (target, tally) in targets.iter().zip(tallies) {
        let Tally { executions, per_second, edges, corpus, finding } = tally;
        let findings = usize::from(finding.is_some());
        println!("{target:18}{executions:12}{per_second:10}{edges:15}{corpus:8}{findings:10}");
    }
}
