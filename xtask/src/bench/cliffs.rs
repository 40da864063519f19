//! The table of the slowest known kinds of board, each in its worst orientation.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use firenet_board::generate::Shape;

use super::measure::{Bench, TRIVIAL_SECONDS, against, heading, medians, outcome, shown, time};
use super::peers::{Peer, Peers};

pub const SLOW_SHAPES: [Shape; 4] = [Shape::Doors, Shape::Lattice, Shape::Hall, Shape::Patchwork];

pub fn table(bench: &Bench, peers: &Peers) -> Result<String> {
    let mut table = heading("Board | Worst of 8 | 5% walls | Ratio | Target | igraph | Target");
    for side in [1000, 2000, 4000] {
        let usual = bench.generate("usual", &format!("random --size {side} --walls 5"))?;
        for name in SLOW_SHAPES.map(Shape::name) {
            let file = bench.generate("slow", &format!("{name} --size {side}"))?;
            turn_to_the_worst(bench, &file)?;
            let command = bench.firenet("", &file);
            let [ours, usual] = medians(3, [&command, &bench.firenet("", &usual)])?;
            let igraph = match peers.run(Peer::Igraph, &file, bench, None)? {
                Ok(igraph) => {
                    ensure!(igraph.answers == outcome(&command)?.answers, "igraph disagrees");
                    let target = match igraph.seconds {
                        ..TRIVIAL_SECONDS => "left out".to_owned(),
                        seconds => against("no slower", ours <= seconds),
                    };
                    format!("{} | {target}", shown(igraph.seconds))
                }
                Err(why) => format!("{why} | "),
            };
            table += &format!(
                "| {name}, {side} × {side} | {} | {} | {:.1} × | {} | {igraph} |\n",
                shown(ours),
                shown(usual),
                ours / usual,
                against("≤ 3 ×", ours <= 3.0 * usual),
            );
        }
    }
    Ok(table)
}

/// Times a file's one square board in each orientation, and leaves the slowest in the file.
fn turn_to_the_worst(bench: &Bench, file: &Path) -> Result<()> {
    let text = std::fs::read_to_string(file)?;
    let (size, rest) = text.split_once('\n').context("the board has no size")?;
    let side: usize = size.parse()?;
    let rows: Vec<_> = rest.lines().take(side).map(|row| row.as_bytes().to_vec()).collect();
    let cols = (0..side).map(|col| rows.iter().map(|row| row[col]).collect()).collect();
    let mut slowest = (0.0, Vec::new());
    for mut lines in [rows, cols] {
        for turn in 0..4 {
            let text = [size.as_bytes(), &lines.join(&b'\n'), b"0\n"].join(&b'\n');
            std::fs::write(file, &text)?;
            let seconds = time(&bench.firenet("", file))?;
            if seconds > slowest.0 {
                slowest = (seconds, text);
            }
            match turn {
                1 => lines.iter_mut().for_each(|line| line.reverse()),
                _ => lines.reverse(),
            }
        }
    }
    Ok(std::fs::write(file, slowest.1)?)
}
