//! `peers btf|acl FILE` prints the seconds spent labelling runs and matching them, then one answer
//! a board. `peers export FILE OUT` prints the seconds spent labelling, and saves the graphs for
//! `python_peers.py`. FILE is as `firenet gen` writes it. Reading it is never timed.
//!
//! Exit status 3 means that the library is not installed.

mod btf;
mod graph;

use std::fmt::Write as _;
use std::time::{Duration, Instant};

use ac_library::MfGraph;
use anyhow::{Context, Result, bail};
use graph::Graph;

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let text = std::fs::read(arguments.get(1).context("no FILE")?)?;
    let boards = split_boards(&text)?;
    let mut graph = Graph::default();
    let mut answers = Vec::with_capacity(boards.len());
    let mut spent = Duration::ZERO;
    match arguments[..] {
        ["btf", _] => {
            let Some(mut btf) = btf::Btf::load() else { std::process::exit(3) };
            timed(&mut spent, || {
                for rows in &boards {
                    graph.label(rows);
                    answers.push(btf.matching(&graph));
                }
            });
        }
        ["acl", _] => {
            for rows in &boards {
                timed(&mut spent, || graph.label(rows));
                let (mut network, source, sink) = flow_network(&graph);
                answers.push(timed(&mut spent, || network.flow(source, sink)));
            }
        }
        ["export", _, out] => {
            let mut bytes = Vec::new();
            for rows in &boards {
                timed(&mut spent, || graph.label(rows));
                let sizes = [graph.row_runs() as i32, graph.column_runs()];
                let numbers = sizes.iter().chain(graph.starts()).chain(graph.edges());
                bytes.extend(numbers.flat_map(|number| number.to_le_bytes()));
            }
            std::fs::write(out, bytes)?;
        }
        _ => bail!("usage: peers btf|acl FILE, or peers export FILE OUT"),
    }
    let mut report = format!("{}\n", spent.as_secs_f64());
    answers.iter().try_for_each(|answer| writeln!(report, "{answer}"))?;
    print!("{report}");
    Ok(())
}

fn timed<R>(spent: &mut Duration, work: impl FnOnce() -> R) -> R {
    let start = Instant::now();
    let result = work();
    *spent += start.elapsed();
    result
}

fn split_boards(text: &[u8]) -> Result<Vec<Vec<&[u8]>>> {
    let mut lines = text.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end);
    let mut boards = Vec::new();
    loop {
        match str::from_utf8(lines.next().context("no closing 0")?)?.parse()? {
            0 => return Ok(boards),
            side => boards.push(lines.by_ref().take(side).collect()),
        }
    }
}

fn flow_network(graph: &Graph) -> (MfGraph<i32>, usize, usize) {
    let (rows, columns) = (graph.row_runs(), graph.column_runs() as usize);
    let (source, sink) = (rows + columns, rows + columns + 1);
    let mut network = MfGraph::new(sink + 1);
    for (row, range) in graph.starts().windows(2).enumerate() {
        network.add_edge(source, row, 1);
        for &column in &graph.edges()[range[0] as usize..range[1] as usize] {
            network.add_edge(row, rows + column as usize, 1);
        }
    }
    for column in rows..source {
        network.add_edge(column, sink, 1);
    }
    (network, source, sink)
}
