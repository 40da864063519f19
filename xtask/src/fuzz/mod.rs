//! `cargo xtask fuzz`.

mod libfuzzer;

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Result, bail, ensure};
use clap::Args;
use firenet_parser::Format;
use xshell::{Shell, cmd};

use crate::{fixtures, project};
use libfuzzer::{Fuzzer, Length, Tally};

#[derive(Args)]
pub struct Arguments {
    /// One target [default: all]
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
}

pub fn run(arguments: &Arguments) -> Result<bool> {
    let shell = project::shell()?;
    let targets = targets(&shell, arguments)?;
    let binaries = build(&shell, arguments)?;
    let scratch = tempfile::tempdir()?;
    let seeds = scratch.path().join("seeds");
    write_seeds(&seeds)?;
    let (length, corpora, copies) = match arguments.runs {
        Some(runs) => (Length::Runs(runs), scratch.path().join("corpus"), 1),
        // With cores to spare, several processes share a target and its corpus.
        None => (
            Length::Seconds(arguments.time),
            project::root().join("fuzz/corpus"),
            (project::cores() / targets.len()).max(1),
        ),
    };
    let fuzzer = |target| Fuzzer { target, binaries: &binaries, corpora: &corpora, seeds: &seeds };
    let fuzzers: Vec<_> = targets.iter().map(String::as_str).map(fuzzer).collect();
    let tallies = fuzz_on_every_core(&fuzzers, copies, length)?;
    for (fuzzer, tally) in fuzzers.iter().zip(&tallies) {
        if let Some(finding) = &tally.finding {
            println!("{}: {}\n", fuzzer.target, finding.message);
            keep(&shell, fuzzer.target, &fuzzer.minimised(&finding.input)?)?;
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

/// Gives the folder of the targets' binaries.
fn build(shell: &Shell, arguments: &Arguments) -> Result<PathBuf> {
    let sanitizer = if arguments.no_sanitizer { "none" } else { "address" };
    let folder = project::root().join("fuzz/target").join(sanitizer);
    let host = cmd!(shell, "rustc --print host-tuple").read()?;
    let target = &arguments.target;
    // Tracing comparisons would take most of the time, and the targets have no magic numbers.
    let mut build = cmd!(
        shell,
        "cargo fuzz build --no-trace-compares --codegen-units 16 --sanitizer {sanitizer} --target {host} --target-dir {folder} {target...}"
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

/// Each fixture, after the four bytes that have `parse_bytes` solve it in its format.
fn write_seeds(folder: &Path) -> Result<()> {
    std::fs::create_dir(folder)?;
    for (number, fixture) in fixtures::load(&project::root().join("fixtures"))?.iter().enumerate() {
        let format = Format::ALL.iter().take_while(|&format| format != fixture.format).count();
        let seed = [&[format as u8, 0, 0, 200], &fixture.input[..]].concat();
        std::fs::write(folder.join(number.to_string()), seed)?;
    }
    Ok(())
}

/// Gives a tally for each fuzzer, of all its copies.
fn fuzz_on_every_core(fuzzers: &[Fuzzer<'_>], copies: usize, length: Length) -> Result<Vec<Tally>> {
    let tallies: Vec<_> = fuzzers.iter().map(|_| Tally::default()).collect();
    let state = Mutex::new((0..fuzzers.len() * copies, tallies));
    let state_now = || state.lock().expect("no worker panics");
    let work = || -> Result<()> {
        for job in std::iter::from_fn(|| state_now().0.next()) {
            let tally = fuzzers[job / copies].run(job % copies, length)?;
            state_now().1[job / copies].add(tally);
        }
        Ok(())
    };
    std::thread::scope(|scope| {
        let workers: Vec<_> = (0..project::cores()).map(|_| scope.spawn(work)).collect();
        workers.into_iter().try_for_each(|worker| worker.join().expect("no worker panics"))
    })?;
    Ok(std::mem::take(&mut state_now().1))
}

/// Stores a finding's case where `cargo test` replays it, and shows it.
fn keep(shell: &Shell, target: &str, input: &Path) -> Result<()> {
    let name: String = input.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let folder = Path::new("fuzz/regressions").join(target);
    let saved = folder.join(name.chars().take(16).collect::<String>()).with_extension("txt");
    shell.create_dir(folder)?;
    // It may die of the bug, but only after it has stored the case.
    let store = cmd!(shell, "cargo run --quiet -p firenet-properties -- {target} {input} {saved}");
    store.quiet().ignore_status().run()?;
    ensure!(shell.path_exists(&saved), "the case of {} could not be stored", input.display());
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
