//! The tables of `firenet solve`.

use std::io::{BufRead, BufReader, BufWriter, Write};
use std::path::Path;

use anyhow::{Result, ensure};
use firenet_board::generate::Shape;

use super::cliffs::SLOW_SHAPES;
use super::measure::{
    Bench, TRIVIAL_SECONDS, against, heading, median, medians, outcome, shown, time, words,
};
use super::peers::{Peer, Peers};
use crate::project;

pub fn reading(bench: &Bench) -> Result<String> {
    let mut table =
        heading("File | firenet | `--threads 1` | Baseline | Peak | Floor | Ratio | Target");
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
        let baseline = bench.share_of_baseline(rounds, &file)?;
        let ratio = ours / floor_time;
        let verdict =
            against(&format!("≤ {target} ×, 16 MiB"), ratio <= target && seen.mib <= 16.0);
        let [ours, alone, floor_time] = [ours, alone, floor_time].map(shown);
        let peak = peak(seen.mib);
        table += &format!(
            "| {name} | {ours} | {alone} | {baseline} | {peak} | `{floor}` {floor_time} | {ratio:.2} × | {verdict} |\n"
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
}

/// Gives the table, and each row's speed as a multiple of the fastest peer's.
pub fn peers(bench: &Bench, peers: &Peers) -> Result<(String, Vec<(String, f64)>)> {
    let batch = |(count, side)| {
        (
            format!("{count} of {side} × {side}"),
            format!("random --size {side} --walls 10 --count {count}"),
            Goal::Batch,
        )
    };
    let walls = |walls| {
        (format!("{walls}% walls"), format!("random --size 2000 --walls {walls}"), Goal::Single)
    };
    let shape = |shape: &Shape| {
        (shape.name().to_owned(), format!("{} --size 2000", shape.name()), Goal::Single)
    };
    let cases = [
        (100_000, 10),
        (30_000, 17),
        (15_000, 24),
        (6000, 40),
        (4000, 50),
        (1000, 100),
        (100, 300),
    ]
    .map(batch)
    .into_iter();
    let cases = cases
        .chain([0.1, 1.0, 5.0, 10.0, 20.0, 50.0].map(walls))
        .chain(Shape::ALL.iter().filter(|shape| !SLOW_SHAPES.contains(shape)).map(shape));

    let names = Peer::ALL.map(Peer::name).join(" | ");
    let mut table = heading(&format!(
        "Boards | firenet | `--threads 1` | Baseline | Peak | {names} | Ratio | Target"
    ));
    let (mut ratios, mut logs) = (Vec::new(), Vec::new());
    for (name, arguments, goal) in cases {
        let file = bench.generate("boards", &arguments)?;
        let commands = [bench.firenet("", &file), bench.firenet("--threads 1", &file)];
        let seen = outcome(&commands[0])?;
        let mut own = [Vec::new(), Vec::new()];
        let mut theirs = Peer::ALL.map(|_| Ok(Vec::<f64>::new()));
        let mut fastest: Option<f64> = None;
        for _ in 0..3 {
            for (peer, times) in Peer::ALL.into_iter().zip(&mut theirs) {
                // A peer that is behind does not decide the ratio, and a long time varies little.
                let Ok(so_far) = times else { continue };
                let worth_repeating = fastest.map_or(0.0, |fastest| (1.2 * fastest).min(0.5));
                if so_far.first().is_some_and(|&first| first > worth_repeating) {
                    continue;
                }
                match peers.run(peer, &file, bench, fastest)? {
                    Ok(timing) => {
                        ensure!(
                            timing.answers == seen.answers,
                            "{} disagrees on {name}",
                            peer.name()
                        );
                        so_far.push(timing.seconds);
                        fastest = Some(timing.seconds.min(fastest.unwrap_or(f64::INFINITY)));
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
            "| {name} | {} | {} | {} | {} | {theirs} | {verdict} |\n",
            shown(ours),
            shown(alone),
            bench.share_of_baseline(9, &file)?,
            peak(seen.mib)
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

/// A peak of 0 is one that was over before it could be sampled.
fn peak(mib: f64) -> String {
    if mib > 0.0 { format!("{mib:.1} MiB") } else { "too quick".to_owned() }
}
