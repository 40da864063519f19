//! The tables of `firenet solve`.

use std::io::{BufRead, BufReader, BufWriter, Write};
use std::path::Path;

use anyhow::{Result, ensure};
use firenet_board::generate::Shape;

use super::measure::{Bench, against, heading, median, medians, outcome, shown, time, words};
use super::peers::{Peer, Peers};
use crate::project;

/// Boards that a peer does faster than this are left out of the targets.
const TRIVIAL_SECONDS: f64 = 0.020;

pub fn reading(bench: &Bench) -> Result<String> {
    let mut table = heading("File | firenet | `--threads 1` | Peak | Floor | Ratio | Target");
    let plain = bench.generate("lf", "random --size 4 --count 5000000")?;
    let crlf = bench.path("crlf");
    write_with_crlf(&plain, &crlf)?;
    let mixed = bench.generate("mixed", "random --size 4 --min-size 1 --count 5000000")?;
    for (name, file, floor, target, rounds) in [
        ("the sample", project::root().join("fixtures/sample.in"), "cat", 2.0, 501),
        ("5 million 4 × 4", plain, "wc -l", 2.0, 31),
        ("the same with CRLF", crlf, "wc -l", 3.0, 31),
        ("5 million, n from 1 to 4", mixed, "wc -l", 4.0, 31),
    ] {
        let ours = bench.firenet("", &file);
        let seen = outcome(&ours)?;
        ensure!(
            seen.answers == outcome(&bench.firenet("--engine backtrack", &file))?.answers,
            "backtracking disagrees on {name}"
        );
        let [ours, alone, floor_time] =
            medians(rounds, [&ours, &bench.firenet("--threads 1", &file), &words(floor, &file)])?;
        let ratio = ours / floor_time;
        let verdict =
            against(&format!("≤ {target} ×, 16 MiB"), ratio <= target && seen.mib <= 16.0);
        let [ours, alone, floor_time] = [ours, alone, floor_time].map(shown);
        table += &format!(
            "| {name} | {ours} | {alone} | {:.1} MiB | `{floor}` {floor_time} | {ratio:.2} × | {verdict} |\n",
            seen.mib
        );
    }
    Ok(table)
}

fn write_with_crlf(from: &Path, to: &Path) -> Result<()> {
    let mut out = BufWriter::new(std::fs::File::create(to)?);
    BufReader::new(std::fs::File::open(from)?)
        .lines()
        .try_for_each(|line| write!(out, "{}\r\n", line?))?;
    Ok(out.into_inner()?.sync_all()?)
}

/// Which target a row is held to.
#[derive(Clone, Copy)]
enum Goal {
    Batch,
    Single,
    /// Shown because it is a weak spot between the sizes that have targets.
    None,
}

/// Gives the table, and each row's speed as a multiple of the fastest peer's.
pub fn peers(bench: &Bench, peers: &Peers) -> Result<(String, Vec<(String, f64)>)> {
    let batch = |(count, side, goal)| {
        (
            format!("{count} of {side} × {side}"),
            format!("random --size {side} --walls 10 --count {count}"),
            goal,
        )
    };
    let walls = |walls| {
        (format!("{walls}% walls"), format!("random --size 2000 --walls {walls}"), Goal::Single)
    };
    let shape = |shape: &Shape| {
        (shape.name().to_owned(), format!("{} --size 2000", shape.name()), Goal::Single)
    };
    let cases = [
        (100_000, 10, Goal::Batch),
        (30_000, 17, Goal::None),
        (4000, 50, Goal::None),
        (1000, 100, Goal::Batch),
        (100, 300, Goal::Batch),
    ]
    .map(batch)
    .into_iter();
    let cases = cases
        .chain([0.1, 1.0, 5.0, 10.0, 20.0, 50.0].map(walls))
        .chain(Shape::ALL.iter().map(shape));

    let names = Peer::ALL.map(Peer::name).join(" | ");
    let mut table =
        heading(&format!("Boards | firenet | `--threads 1` | Peak | {names} | Ratio | Target"));
    let (mut ratios, mut logs) = (Vec::new(), Vec::new());
    for (name, arguments, goal) in cases {
        let file = bench.generate("boards", &arguments)?;
        let commands = [bench.firenet("", &file), bench.firenet("--threads 1", &file)];
        let seen = outcome(&commands[0])?;
        let mut own = [Vec::new(), Vec::new()];
        let mut theirs = Peer::ALL.map(|_| Ok(Vec::<f64>::new()));
        for _ in 0..3 {
            let fastest = theirs.iter().flatten().flatten().copied().fold(f64::INFINITY, f64::min);
            for (peer, times) in Peer::ALL.into_iter().zip(&mut theirs) {
                // A peer that is far behind another does not decide the ratio, and runs once.
                let Ok(so_far) = times else { continue };
                if so_far.first().is_some_and(|&first| first > 2.0 * fastest) {
                    continue;
                }
                match peers.run(peer, &file, bench)? {
                    Ok(timing) => {
                        ensure!(
                            timing.answers == seen.answers,
                            "{} disagrees on {name}",
                            peer.name()
                        );
                        so_far.push(timing.seconds);
                    }
                    Err(why) if so_far.is_empty() => *times = Err(why),
                    Err(_) => {}
                }
            }
            for (command, times) in commands.iter().zip(&mut own) {
                times.extend([time(command)?, time(command)?, time(command)?]);
            }
        }
        let ([ours, alone], theirs) = (own.map(median), theirs.map(|times| times.map(median)));
        let mut verdict = "- | no peer finished".to_owned();
        if let Some(fastest) = theirs.iter().flatten().copied().reduce(f64::min) {
            let ratio = fastest / ours;
            let target = match (goal, fastest < TRIVIAL_SECONDS) {
                (Goal::None, _) => "none".to_owned(),
                (Goal::Batch, _) => against("≥ 5 ×", ratio >= 5.0),
                (Goal::Single, true) => "left out".to_owned(),
                (Goal::Single, false) => {
                    logs.push(ratio.ln());
                    against("≥ 2 ×, 32 MiB", ratio >= 2.0 && seen.mib <= 32.0)
                }
            };
            verdict = format!("{ratio:.1} × | {target}");
            ratios.push((name.clone(), ratio));
        }
        let theirs = theirs.map(|time| time.map_or_else(str::to_owned, shown)).join(" | ");
        let row = format!(
            "| {name} | {} | {} | {:.1} MiB | {theirs} | {verdict} |\n",
            shown(ours),
            shown(alone),
            seen.mib
        );
        eprint!("{row}");
        table += &row;
    }
    let mean = (logs.iter().sum::<f64>() / logs.len() as f64).exp();
    table += &format!(
        "\nThe geometric mean over the {} single boards that count is {mean:.1} × ({}).\n",
        logs.len(),
        against("≥ 5 ×", mean >= 5.0)
    );
    Ok((table, ratios))
}

pub fn scale(bench: &Bench) -> Result<String> {
    let mut table = heading(
        "Board | firenet | `--threads 1` | Peak | Against 2000 × 2000, or with `--verify` | Target",
    );
    let small = bench.generate("small", "random --size 2000 --walls 5")?;
    let large = bench.generate("large", "random --size 6325 --walls 5")?;
    let [small, small_alone, large, large_alone] =
        [("", &small), ("--threads 1", &small), ("", &large), ("--threads 1", &large)]
            .map(|(flags, file)| bench.firenet(flags, file));
    let (small_mib, large_mib) = (outcome(&small)?.mib, outcome(&large)?.mib);
    let times = medians(5, [&small, &small_alone, &large, &large_alone])?;
    let (slower, larger) = (times[2] / times[0], large_mib / small_mib);
    let [small, small_alone, large, large_alone] = times.map(shown);
    table +=
        &format!("| 2000 × 2000, 5% walls | {small} | {small_alone} | {small_mib:.1} MiB | | |\n");
    table += &format!(
        "| 6325 × 6325, 5% walls | {large} | {large_alone} | {large_mib:.1} MiB | {slower:.1} × the time, {larger:.1} × the memory | {}; {} |\n",
        against("≤ 15 × the time", slower <= 15.0),
        against("≤ 10 × the memory", larger <= 10.0),
    );
    for walls in [5, 30] {
        let file = bench.generate("large", &format!("random --size 16384 --walls {walls}"))?;
        let [plain, alone, verified] =
            ["", "--threads 1", "--verify"].map(|flags| outcome(&bench.firenet(flags, &file)));
        let (plain, alone, verified) = (plain?, alone?, verified?);
        let agrees = plain.answers == verified.answers && alone.answers == verified.answers;
        ensure!(agrees, "the count at {walls}% walls is not the verified one");
        let [plain_time, alone, verified_time] =
            [plain.seconds, alone.seconds, verified.seconds].map(shown);
        table += &format!(
            "| 16,384 × 16,384, {walls}% walls | {plain_time} | {alone} | {:.0} MiB | {verified_time}, {:.0} MiB | finishes, verified: met |\n",
            plain.mib, verified.mib
        );
    }
    Ok(table)
}
