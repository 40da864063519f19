//! The slowest known kinds of board, each in its slowest orientation.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use firenet_board::Board;
use firenet_board::generate::Shape;
use firenet_parser::{Format, Reader, Writer};
use firenet_problem::mistakes::Orientation;

use crate::bench::measure::{Bench, median_times};
use crate::bench::peer::{Attempt, Harness, Peer, Task};
use crate::bench::table::{Entry, Table};

pub const SLOW_SHAPES: [Shape; 4] = [Shape::Doors, Shape::Lattice, Shape::Hall, Shape::Patchwork];

const SIDES: [usize; 2] = [2000, 4000];
const ROUNDS: usize = 3;

pub fn measure(bench: &Bench, harness: &Harness) -> Result<Table<5>> {
    let mut table = Table::new(["Board", "Firenet", "With 5% walls", "Ratio", "igraph"]);
    for side in SIDES {
        let random_file = bench.generate("random", &format!("random --size {side} --walls 5"))?;
        let solve_random = bench.solve(&random_file);
        for shape in SLOW_SHAPES.map(Shape::name) {
            let generated = bench.generate("slow", &format!("{shape} --size {side}"))?;
            let file = slowest_orientation(bench, &read_board(&generated)?)?;
            let solve = bench.solve(&file);
            let [time, random_time] = median_times(ROUNDS, [&solve, &solve_random])?;

            let answers = solve.execute()?.stdout;
            let task = Task { file: &file, answers: &answers };
            let time_to_beat = None;
            let igraph_entry = match harness.attempt(Peer::Igraph, &task, time_to_beat)? {
                Attempt::Finished(igraph_time) => Entry::Time(igraph_time),
                Attempt::Capped => Entry::Text("capped".to_owned()),
                Attempt::Missing => Entry::Text("missing".to_owned()),
            };
            table.push([
                Entry::Text(format!("{shape}, {side} × {side}")),
                Entry::Time(time),
                Entry::Time(random_time),
                Entry::Ratio(time.div_duration_f64(random_time)),
                igraph_entry,
            ]);
        }
    }
    Ok(table)
}

fn read_board(file: &Path) -> Result<Board> {
    let mut boards = Reader::new(File::open(file)?, Format::FIRENET);
    Ok(boards.next().context("gen wrote no board")??)
}

fn write_board(file: &Path, board: &Board) -> Result<()> {
    let board_count = 1;
    let mut writer = Writer::new(Vec::new(), Format::FIRENET, board_count)?;
    writer.board(board, &[])?;
    std::fs::write(file, writer.finish()?)?;
    Ok(())
}

/// Times a square board once in each orientation, and gives a file that holds the slowest.
fn slowest_orientation(bench: &Bench, board: &Board) -> Result<PathBuf> {
    let candidate = bench.scratch_path("candidate");
    let slowest = bench.scratch_path("slowest");
    let mut longest_time = Duration::ZERO;
    for orientation in Orientation::ALL {
        write_board(&candidate, &orientation.turn(board))?;
        let time = bench.solve(&candidate).time()?;
        if time > longest_time {
            longest_time = time;
            std::fs::rename(&candidate, &slowest)?;
        }
    }
    Ok(slowest)
}
