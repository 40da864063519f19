//! The wait for a verdict on source, against building it and giving it every board in one file.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::bench::command_line::CommandLine;
use crate::bench::measure::{Bench, median_times};
use crate::bench::table::{Entry, Table};
use crate::plain_commands::PlainCommands;
use crate::project;

const ROUNDS: usize = 3;

/// The class has this many programs in each of the four languages.
const STUDENTS_A_LANGUAGE: usize = 10;
const RIGHT_IN_TEN: usize = 6;

/// In `grades.csv`.
const VERDICT_COLUMN: usize = 1;
const NOTE_COLUMN: usize = 5;

pub fn measure(bench: &Bench) -> Result<Table<4>> {
    let mut table = Table::new(["Command", "Time", "Built and run plainly", "Ratio"]);
    let right = |extension| project::root().join("fuzz/programs/search").with_extension(extension);
    let exiting = bench.scratch_path("Exiting.java");
    let java = fs::read_to_string(right("java"))?;
    fs::write(&exiting, java.replace("(best);\n        }", "(best);\n        }\nSystem.exit(0);"))?;
    for (name, source) in [
        ("`judge`, accepting C", right("c")),
        ("`judge`, accepting C++ that includes `bits/stdc++.h`", right("cpp")),
        ("`judge`, accepting Python", right("py")),
        ("`judge`, accepting JavaScript", right("js")),
        ("`judge`, accepting Java that calls `System.exit`", exiting),
        ("`judge`, rejecting a greedy in C", project::root().join("docs/examples/class/first.c")),
    ] {
        let judge = bench.firenet("judge").arg(&source);
        // This fills the cache.
        judge.time()?;
        table.push(row(name, ROUNDS, &judge, &plainly(bench, &[source])?)?);
        bench.compare_with_baseline(name, ROUNDS, &judge)?;
    }
    table.push(grade_a_class(bench)?);
    Ok(table)
}

fn row(name: &str, rounds: usize, ours: &CommandLine, plain: &CommandLine) -> Result<[Entry; 4]> {
    let [time, plain_time] = median_times(rounds, [ours, plain])?;
    Ok([
        Entry::Text(name.to_owned()),
        Entry::Time(time),
        Entry::Time(plain_time),
        Entry::Ratio(time.div_duration_f64(plain_time)),
    ])
}

/// A command that builds and runs the sources one after another.
fn plainly(bench: &Bench, sources: &[PathBuf]) -> Result<CommandLine> {
    let every_board = bench.generate("every-board", "exhaustive")?;
    let mut script = r#"cd "$(dirname "$0")""#.to_owned();
    for source in sources {
        let extension = source.extension().unwrap_or_default().to_string_lossy();
        let PlainCommands { build, run } = PlainCommands::of(&extension)?;
        script +=
            &format!(r#"; cp "$1" Main.{extension}; shift; {build} && {run} < "$0" || exit 2"#);
    }
    let shell = CommandLine::new("sh").arg("-c").arg(script).arg(every_board);
    Ok(sources.iter().fold(shell, CommandLine::arg))
}

/// It takes minutes, so it is timed once.
fn grade_a_class(bench: &Bench) -> Result<[Entry; 4]> {
    let class = bench.scratch_path("class");
    let sources = write_class(&class, STUDENTS_A_LANGUAGE)?;
    let name = format!("`grade`, {} submissions", sources.len());
    let grade = |out: &Path| bench.firenet("grade").arg(&class).arg("--out").arg(out);
    let out = bench.scratch_path("grades");
    let row = row(&name, 1, &grade(&out), &plainly(bench, &sources)?)?;
    if let Some(baseline) = bench.baseline() {
        let baselines_out = bench.scratch_path("baselines-grades");
        let time = grade(&baselines_out).with_program(baseline).time()?;
        let boards = boards_checked(&out)?.into_iter().zip(boards_checked(&baselines_out)?);
        let fewer = boards.filter(|(ours, theirs)| ours < theirs).count();
        println!(
            "{name}: the baseline takes {}, and checks more boards of {fewer}",
            Entry::Time(time)
        );
    }
    Ok(row)
}

/// The wrong programs stop one cell short of the board's edge.
pub fn write_class(folder: &Path, students_a_language: usize) -> Result<Vec<PathBuf>> {
    fs::create_dir(folder)?;
    let mut sources = Vec::new();
    for extension in ["c", "cpp", "java", "py"] {
        let path = project::root().join("fuzz/programs/search").with_extension(extension);
        let right = fs::read_to_string(path)?;
        let wrong = right.replace("k >= 0", "k > 0").replace("row >= up", "row > up");
        for number in 0..students_a_language {
            let source = folder.join(format!("{number}-{extension}.{extension}"));
            fs::write(&source, if number % 10 < RIGHT_IN_TEN { &right } else { &wrong })?;
            sources.push(source);
        }
    }
    Ok(sources)
}

/// For each accepted program, the boards that it was found right on, which its note gives.
fn boards_checked(out: &Path) -> Result<Vec<usize>> {
    let mut boards = Vec::new();
    for row in csv::Reader::from_path(out.join("grades.csv"))?.records() {
        let row = row?;
        if &row[VERDICT_COLUMN] == "AC" {
            let digits = row[NOTE_COLUMN].replace(|letter: char| !letter.is_ascii_digit(), "");
            // The note has no number if it says "every board".
            boards.push(digits.parse().unwrap_or(usize::MAX));
        }
    }
    Ok(boards)
}
