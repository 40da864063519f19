//! Times matching libraries on a FILE of boards, as `firenet gen` writes it. Reading the file is
//! never timed.
//!
//! - `peers btf FILE` and `peers acl FILE` print the seconds spent labelling runs and matching
//!   them, and then one answer for each board.
//! - `peers export FILE OUT` prints the seconds spent labelling, and saves the graphs for
//!   `python_peers.py`.

mod btf;
mod graph;

use std::io::{BufWriter, Write};
use std::time::{Duration, Instant};

use ac_library::MfGraph;
use anyhow::{Context, Result, bail};
use btf::Btf;
use graph::Graph;

/// The exit status when the library is not installed.
const NOT_INSTALLED: i32 = 3;

/// The rows of a square board.
type Board<'a> = Vec<&'a [u8]>;

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let text = std::fs::read(arguments.get(1).context("no FILE")?)?;
    let boards = split_boards(&text)?;

    let mut clock = Clock::default();
    let answers = match arguments[..] {
        ["btf", _] => solve_with_btf(&boards, &mut clock),
        ["acl", _] => solve_with_ac_library(&boards, &mut clock),
        ["export", _, out] => {
            std::fs::write(out, export_graphs(&boards, &mut clock))?;
            Vec::new()
        }
        _ => bail!("usage: peers btf|acl FILE, or peers export FILE OUT"),
    };

    let mut out = BufWriter::new(std::io::stdout().lock());
    writeln!(out, "{}", clock.spent.as_secs_f64())?;
    for answer in answers {
        writeln!(out, "{answer}")?;
    }
    Ok(out.flush()?)
}

/// Adds up the time of the work that counts.
#[derive(Default)]
struct Clock {
    spent: Duration,
}

impl Clock {
    fn time<Output>(&mut self, work: impl FnOnce() -> Output) -> Output {
        let start = Instant::now();
        let output = work();
        self.spent += start.elapsed();
        output
    }
}

fn split_boards(text: &[u8]) -> Result<Vec<Board<'_>>> {
    let mut lines = text.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end);
    let mut boards = Vec::new();
    loop {
        let size_line = lines.next().context("no closing 0")?;
        let side: usize = str::from_utf8(size_line)?.parse()?;
        if side == 0 {
            return Ok(boards);
        }
        boards.push(lines.by_ref().take(side).collect());
    }
}

fn solve_with_btf(boards: &[Board<'_>], clock: &mut Clock) -> Vec<i32> {
    let Some(mut btf) = Btf::load() else { std::process::exit(NOT_INSTALLED) };
    let mut graph = Graph::default();
    let mut answers = Vec::with_capacity(boards.len());
    clock.time(|| {
        for board in boards {
            graph.label(board);
            answers.push(btf.matching_size(&graph));
        }
    });
    answers
}

fn solve_with_ac_library(boards: &[Board<'_>], clock: &mut Clock) -> Vec<i32> {
    let mut graph = Graph::default();
    let mut answers = Vec::with_capacity(boards.len());
    for board in boards {
        clock.time(|| graph.label(board));
        let FlowProblem { mut network, source, sink } = FlowProblem::new(&graph);
        let flow = clock.time(|| network.flow(source, sink));
        answers.push(flow);
    }
    answers
}

/// A graph is saved as little-endian `i32`s: its numbers of row runs and of column runs, then its
/// `starts`, then its `edges`.
fn export_graphs(boards: &[Board<'_>], clock: &mut Clock) -> Vec<u8> {
    let mut graph = Graph::default();
    let mut bytes = Vec::new();
    for board in boards {
        clock.time(|| graph.label(board));
        let sizes = [graph.row_runs() as i32, graph.column_runs()];
        let numbers = sizes.iter().chain(graph.starts()).chain(graph.edges());
        bytes.extend(numbers.flat_map(|number| number.to_le_bytes()));
    }
    bytes
}

/// A network whose maximum flow is the size of a graph's largest matching.
struct FlowProblem {
    network: MfGraph<i32>,
    source: usize,
    sink: usize,
}

impl FlowProblem {
    /// The nodes are the row runs, then the column runs, the source and the sink.
    fn new(graph: &Graph) -> Self {
        let first_column_run = graph.row_runs();
        let source = first_column_run + graph.column_runs() as usize;
        let sink = source + 1;
        let mut network = MfGraph::new(sink + 1);
        for row_run in 0..graph.row_runs() {
            network.add_edge(source, row_run, 1);
            for &column_run in graph.column_runs_crossing(row_run) {
                network.add_edge(row_run, first_column_run + column_run as usize, 1);
            }
        }
        for node in first_column_run..source {
            network.add_edge(node, sink, 1);
        }
        Self { network, source, sink }
    }
}
