//! The table of the commands other than plain `solve`.

use std::process::Command;

use anyhow::{Context, Result, ensure};
use xshell::cmd;

use super::measure::{Bench, Words, against, heading, medians, outcome, shown, words};
use crate::project;

pub fn table(bench: &Bench) -> Result<String> {
    let mut table = heading("Command | Time | Beside | Ratio | Target");
    let mut row = |name: &str, time: f64, peer: &str, peer_time: f64, target: String| {
        table += &format!(
            "| {name} | {} | {peer}: {} | {:.2} × | {target} |\n",
            shown(time),
            shown(peer_time),
            time / peer_time
        );
    };

    let board = bench.generate("board", "random --size 2000 --walls 5")?;
    let (solve, json) = (bench.firenet("", &board), bench.firenet("--json", &board));
    let check = bench.firenet("check", &drawn(bench, &json)?);
    outcome(&check)?;
    let [solve, json, check] = medians(9, [&solve, &json, &check])?;
    row("`solve --json`, 2000 × 2000, 5% walls", json, "`solve`", solve, String::new());
    row("`check` of that placement", check, "`solve`", solve, String::new());

    let (shell, submissions) = (project::shell()?, project::root().join("fixtures/submissions"));
    let (greedy, backtracking) = (bench.path("greedy"), bench.path("backtracking"));
    cmd!(shell, "cc -O2 -w {submissions}/WA/least-degree-greedy.c -o {greedy}").run()?;
    cmd!(shell, "c++ -O2 -std=gnu++11 {submissions}/AC/backtracking.cpp -o {backtracking}")
        .run()?;
    let every_board = bench.generate("every", "exhaustive")?;
    for (name, program, target) in [
        ("rejecting the least-degree greedy", &greedy, Some(1.0)),
        ("accepting C++ backtracking", &backtracking, None),
    ] {
        let mut bare = words("sh -c", "exec \"$0\" < \"$1\"".as_ref());
        bare.extend([program.into(), every_board.clone().into()]);
        let [judged, bare] = medians(3, [&bench.firenet("judge", program), &bare])?;
        let target = target.map(|most| against("< 1 s", judged < most)).unwrap_or_default();
        row(&format!("`judge`, {name}"), judged, "the program alone on every board", bare, target);
    }

    if let Some([ours, baseline]) = bench.beside_baseline(5, "judge", &backtracking)? {
        let target = against("≤ 1.3 ×", ours <= 1.3 * baseline);
        row("`judge`, accepting C++ backtracking", ours, "the baseline", baseline, target);
    }

    let tests = bench.path("tests");
    for seed in 0..200 {
        let input = output(&bench.firenet("gen random --seed", seed.to_string().as_ref()))?;
        let path = tests.join(format!("{seed}.in"));
        shell.write_file(&path, input)?;
        shell.write_file(path.with_extension("ans"), output(&bench.firenet("", &path))?)?;
    }
    let quick = bench.path("quick");
    cmd!(shell, "cc -O2 -w {submissions}/AC/search.c -DONLINE_JUDGE -lm -o {quick}").run()?;
    let (mut judged, mut bare) = (
        bench.firenet("judge --jobs 1 --tests", &tests),
        words("bash -c", "for test in \"$1\"/*.in; do \"$0\" < \"$test\"; done".as_ref()),
    );
    judged.push(quick.clone().into());
    bare.extend([quick.into(), tests.into()]);
    outcome(&judged)?;
    let [judged, bare] = medians(21, [&judged, &bare])?;
    row(
        "`judge --tests --jobs 1`, 200 one-board files",
        judged,
        "a bare `bash` loop",
        bare,
        against("≤ 1.15 ×", judged <= 1.15 * bare),
    );
    Ok(table)
}

fn output(words: &Words) -> Result<Vec<u8>> {
    let output = Command::new(&words[0]).args(&words[1..]).output()?;
    ensure!(output.status.success(), "{words:?} failed");
    Ok(output.stdout)
}

/// Draws the placement that a `solve --json` command prints into a copy of its one board.
fn drawn(bench: &Bench, json: &Words) -> Result<std::path::PathBuf> {
    let solution: serde_json::Value = serde_json::from_slice(&output(json)?)?;
    let text = std::fs::read(json.last().context("the command has no file")?)?;
    let mut lines: Vec<_> = text.split(|&byte| byte == b'\n').map(<[u8]>::to_vec).collect();
    for [row, col] in serde_json::from_value::<Vec<[usize; 2]>>(solution["placement"].clone())? {
        lines[row][col - 1] = b'O';
    }
    let path = bench.path("drawn");
    std::fs::write(&path, lines.join(&b'\n'))?;
    Ok(path)
}
