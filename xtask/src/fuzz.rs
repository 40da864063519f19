//! `cargo xtask fuzz`.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;

use anyhow::{Context, Result, ensure};
use clap::Args;
use firenet_parser::Format;
use xshell::{Shell, cmd};

use crate::{fixtures, project};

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
    /// Use the current toolchain and no sanitizer, even if a nightly one is installed
    #[arg(long)]
    no_sanitizer: bool,
}

/// One libFuzzer process's part of a target's row.
#[derive(Default)]
struct Tally {
    executions: u64,
    coverage: u64,
    finding: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<bool> {
    let shell = project::shell()?;
    let Ok(all) = cmd!(shell, "cargo fuzz list").quiet().ignore_stderr().read() else {
        anyhow::bail!("cargo-fuzz is needed; install it with `cargo install --locked cargo-fuzz`");
    };
    let targets: Vec<_> = all
        .lines()
        .filter(|&name| arguments.target.as_deref().is_none_or(|wanted| wanted == name))
        .collect();
    ensure!(!targets.is_empty(), "there is no such target; they are {}", all.replace('\n', ", "));
    let binaries = build(&shell, arguments)?;
    let scratch = tempfile::tempdir()?;
    write_seeds(&scratch.path().join("seeds"))?;

    // With cores to spare, several processes share a target and its corpus.
    let copies =
        if arguments.runs.is_some() { 1 } else { (project::cores() / targets.len()).max(1) };
    let jobs =
        Mutex::new(targets.iter().flat_map(|&target| (0..copies).map(move |copy| (target, copy))));
    let next = || jobs.lock().expect("no worker panics").next();
    let work = || -> Result<Vec<_>> {
        let fuzz = |(target, copy)| {
            Ok((target, fuzz(&binaries.join(target), target, copy, scratch.path(), arguments)?))
        };
        std::iter::from_fn(next).map(fuzz).collect()
    };
    let tallies: Result<Vec<_>> = std::thread::scope(|scope| {
        let workers: Vec<_> = (0..project::cores()).map(|_| scope.spawn(work)).collect();
        workers.into_iter().map(|worker| worker.join().expect("no worker panics")).collect()
    });
    let tallies: Vec<_> = tallies?.into_iter().flatten().collect();

    let mut table =
        format!("{:18} {:>12} {:>14} {:>9}\n", "target", "executions", "edges covered", "findings");
    for target in targets {
        let own = || tallies.iter().filter(|(name, _)| *name == target).map(|(_, tally)| tally);
        let finding = own().find_map(|tally| tally.finding.as_ref());
        // Processes that share a corpus find the same bug.
        finding.map(|finding| keep(&shell, &binaries.join(target), target, finding)).transpose()?;
        let executions: u64 = own().map(|tally| tally.executions).sum();
        let coverage = own().map(|tally| tally.coverage).max().unwrap_or(0);
        table += &format!(
            "{target:18} {executions:>12} {coverage:>14} {:>9}\n",
            usize::from(finding.is_some())
        );
    }
    print!("{table}");
    Ok(tallies.iter().all(|(_, tally)| tally.finding.is_none()))
}

/// Gives the folder of the targets' binaries.
fn build(shell: &Shell, arguments: &Arguments) -> Result<PathBuf> {
    let has_nightly = || {
        cmd!(shell, "rustup run nightly rustc -V")
            .quiet()
            .ignore_stdout()
            .ignore_stderr()
            .run()
            .is_ok()
    };
    let (cargo, sanitizer) = if !arguments.no_sanitizer && has_nightly() {
        (cmd!(shell, "rustup run nightly cargo"), "address")
    } else {
        (cmd!(shell, "cargo"), "none")
    };
    let folder = project::root().join("fuzz/target").join(sanitizer);
    let host = cmd!(shell, "rustc --print host-tuple").read()?;
    let build = cargo.args([
        "fuzz",
        "build",
        "--codegen-units",
        "16",
        "--sanitizer",
        sanitizer,
        "--target",
        &host,
        "--target-dir",
    ]);
    build.arg(&folder).args(&arguments.target).run()?;
    Ok(folder.join(host).join("release"))
}

/// Each fixture, with the three bytes that have `parse_bytes` solve it in its format. To the other
/// targets it is as good a string of choices as any.
fn write_seeds(folder: &Path) -> Result<()> {
    std::fs::create_dir(folder)?;
    for (number, fixture) in fixtures::load(&project::root().join("fixtures"))?.iter().enumerate() {
        let format = Format::ALL.iter().take_while(|&format| format != fixture.format).count();
        std::fs::write(
            folder.join(number.to_string()),
            [&fixture.input[..], &[format as u8, 0, 7]].concat(),
        )?;
    }
    Ok(())
}

fn fuzz(
    binary: &Path,
    target: &str,
    copy: usize,
    scratch: &Path,
    arguments: &Arguments,
) -> Result<Tally> {
    let home = project::root().join("fuzz");
    let corpus = if arguments.runs.is_some() { scratch } else { &home }.join("corpus").join(target);
    let artifacts = home.join("artifacts").join(target);
    [&corpus, &artifacts].into_iter().try_for_each(std::fs::create_dir_all)?;
    let log_path = artifacts.join(format!("log-{copy}.txt"));
    let mut command = Command::new(binary);
    match arguments.runs {
        Some(runs) => command.args([format!("-runs={runs}"), "-seed=1".to_owned()]),
        None => command.arg(format!("-max_total_time={}", arguments.time)),
    };
    if target == "parse_bytes" {
        command.args(["-max_len=1024", "-dict=firenet.dict"]);
    } else {
        command.args(["-max_len=400", "-len_control=0"]);
    }
    command.args([
        "-timeout=20",
        "-print_final_stats=1",
        &format!("-artifact_prefix=artifacts/{target}/"),
    ]);
    eprintln!("fuzzing {target}");
    let status = command
        .arg(corpus)
        .arg(scratch.join("seeds"))
        .current_dir(&home)
        .stderr(File::create(&log_path)?)
        .status()?;
    let log = String::from_utf8_lossy(&std::fs::read(&log_path)?).into_owned();
    let last_after =
        |key| log.rsplit_once(key).and_then(|(_, rest)| rest.split_whitespace().next());
    let number_after = |key| last_after(key).and_then(|word| word.parse().ok()).unwrap_or(0);
    let mut tally = Tally {
        executions: number_after("stat::number_of_executed_units:"),
        coverage: number_after(" cov: "),
        ..Tally::default()
    };
    if !status.success() {
        let finding = last_after("Test unit written to ").with_context(|| {
            format!("{target} stopped with {status}; see {}", log_path.display())
        })?;
        tally.finding = Some(home.join(finding));
    }
    Ok(tally)
}

/// Minimises a finding, saves it where `cargo test` replays it, and shows it.
fn keep(shell: &Shell, binary: &Path, target: &str, finding: &Path) -> Result<()> {
    let name: String =
        finding.file_name().unwrap_or_default().to_string_lossy().chars().take(16).collect();
    let saved = project::root().join("fuzz/regressions").join(target).join(name);
    shell.write_file(&saved, shell.read_binary_file(finding)?)?;
    // It overwrites the file with each smaller input that still fails, and ends when it finds none.
    let minimise = cmd!(
        shell,
        "{binary} -minimize_crash=1 -runs=3000 -max_total_time=5 -timeout=20 -exact_artifact_path={saved} {finding}"
    );
    minimise.quiet().ignore_status().output()?;
    let replay = cmd!(shell, "{binary} -timeout=20 {saved}")
        .env("RUST_BACKTRACE", "0")
        .quiet()
        .ignore_status()
        .output()?;
    let said = firenet_judge::printable(&replay.stderr);
    let said = said
        .find("FAILING CASE")
        .map_or(&*said, |start| said[start..].split("\n==").next().unwrap_or_default());
    println!(
        "{said}\n\nSaved as {}. Rename it for the bug, and commit it with the fix.\n",
        saved.display()
    );
    Ok(())
}
