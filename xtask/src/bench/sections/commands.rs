//! The commands other than plain `solve`, against `solve` or against the judged program alone.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use xshell::cmd;

use crate::bench::command_line::CommandLine;
use crate::bench::measure::{Bench, median_times};
use crate::bench::table::{Entry, Table};
use crate::project;

const ROUNDS_FOR_SOLVING: usize = 9;
const ROUNDS_FOR_EVERY_BOARD: usize = 3;
const ROUNDS_FOR_TEST_FILES: usize = 21;

const TEST_FILES: usize = 200;

pub fn measure(bench: &Bench) -> Result<Table<4>> {
    // The submissions are compiled first, so that the times of `judge` include no compiler.
    let shell = project::shell()?;
    shell.change_dir("fixtures/submissions");
    let greedy = bench.scratch_path("greedy");
    let backtracking = bench.scratch_path("backtracking");
    let search = bench.scratch_path("search");
    cmd!(shell, "cc -O2 -w WA/least-degree-greedy.c -o {greedy}").run()?;
    cmd!(shell, "c++ -O2 -std=gnu++11 AC/backtracking.cpp -o {backtracking}").run()?;
    cmd!(shell, "cc -O2 -w AC/search.c -DONLINE_JUDGE -lm -o {search}").run()?;

    let mut table = Table::new(["Command", "Time", "Compared with", "Ratio"]);
    for row in json_and_check(bench)? {
        table.push(row);
    }
    table.push(judge_every_board(bench, "`judge`, rejecting the least-degree greedy", &greedy)?);
    table.push(judge_every_board(bench, "`judge`, accepting C++ backtracking", &backtracking)?);
    table.push(judge_test_files(bench, &search)?);
    Ok(table)
}

fn row(name: &str, time: Duration, other_name: &'static str, other_time: Duration) -> [Entry; 4] {
    [
        Entry::Text(name.to_owned()),
        Entry::Time(time),
        Entry::TimeOf(other_name, other_time),
        Entry::Ratio(time.div_duration_f64(other_time)),
    ]
}

fn json_and_check(bench: &Bench) -> Result<[[Entry; 4]; 2]> {
    let board = bench.generate("board", "random --size 2000 --walls 5")?;
    let solve = bench.solve(&board);
    let json = bench.solve(&board).words("--json");

    let drawing = bench.scratch_path("drawing");
    let solution = json.execute()?.stdout;
    std::fs::write(&drawing, draw_placement(&board, &solution)?)?;
    let check = bench.firenet("check").arg(&drawing);
    // Timing alone would not notice if `check` rejected the placement.
    check.execute()?;

    let [solve_time, json_time, check_time] =
        median_times(ROUNDS_FOR_SOLVING, [&solve, &json, &check])?;
    Ok([
        row("`solve --json`, 2000 × 2000, 5% walls", json_time, "`solve`", solve_time),
        row("`check` of that placement", check_time, "`solve`", solve_time),
    ])
}

/// The text of a file of one board, with an `O` for each blockhouse of its JSON solution.
fn draw_placement(board: &Path, solution: &[u8]) -> Result<Vec<u8>> {
    let mut solution: serde_json::Value = serde_json::from_slice(solution)?;
    let placement: Vec<[usize; 2]> = serde_json::from_value(solution["placement"].take())?;
    let text = std::fs::read(board)?;
    let mut lines: Vec<Vec<u8>> = text.split(|&byte| byte == b'\n').map(Vec::from).collect();
    // JSON counts rows and columns from 1. Line 0 is the board's size, so row 1 is line 1.
    for [row, col] in placement {
        lines[row][col - 1] = b'O';
    }
    Ok(lines.join(&b'\n'))
}

fn judge_every_board(bench: &Bench, name: &str, program: &Path) -> Result<[Entry; 4]> {
    let every_board = bench.generate("every-board", "exhaustive")?;
    let judge = bench.firenet("judge").arg(program);
    let script = r#"exec "$0" < "$1""#;
    let alone = CommandLine::new("sh").arg("-c").arg(script).arg(program).arg(&every_board);
    let [judge_time, alone_time] = median_times(ROUNDS_FOR_EVERY_BOARD, [&judge, &alone])?;
    bench.compare_with_baseline(name, ROUNDS_FOR_EVERY_BOARD, &judge)?;
    Ok(row(name, judge_time, "the program alone", alone_time))
}

fn judge_test_files(bench: &Bench, program: &Path) -> Result<[Entry; 4]> {
    let tests = write_test_files(bench)?;
    let judge = bench.firenet("judge --jobs 1 --tests").arg(&tests).arg(program);
    // Timing alone would not notice if `judge` rejected the program at the first test.
    judge.execute()?;

    let script = r#"for test in "$1"/*.in; do "$0" < "$test"; done"#;
    let shell_loop = CommandLine::new("bash").arg("-c").arg(script).arg(program).arg(&tests);
    let [judge_time, loop_time] = median_times(ROUNDS_FOR_TEST_FILES, [&judge, &shell_loop])?;
    let name = format!("`judge --tests --jobs 1`, {TEST_FILES} one-board files");
    Ok(row(&name, judge_time, "a `bash` loop", loop_time))
}

/// Gives a folder of tests that each have one random board.
fn write_test_files(bench: &Bench) -> Result<PathBuf> {
    let folder = bench.scratch_path("tests");
    std::fs::create_dir(&folder)?;
    for seed in 0..TEST_FILES {
        let path = folder.join(format!("{seed}.in"));
        let input = bench.firenet(&format!("gen random --seed {seed}")).execute()?.stdout;
        std::fs::write(&path, input)?;
        let answers = bench.solve(&path).execute()?.stdout;
        std::fs::write(path.with_extension("ans"), answers)?;
    }
    Ok(folder)
}
