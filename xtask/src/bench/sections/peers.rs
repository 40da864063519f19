//! Batches of boards and single large boards, against the fastest of the matching libraries.

use std::fmt::{self, Display, Formatter};
use std::time::Duration;

use anyhow::Result;
use firenet_board::generate::Shape;

use super::cliffs::SLOW_SHAPES;
use crate::bench::chart::Bar;
use crate::bench::command_line::CommandLine;
use crate::bench::measure::{Bench, median};
use crate::bench::peer::{Attempt, Harness, Peer, Task};
use crate::bench::table::{Entry, Table};

const ROUNDS: usize = 3;
/// Firenet is quick, so it is timed more often than a peer.
const OWN_TIMINGS_PER_ROUND: usize = 3;

/// A peer is timed again only if it is within this factor of the fastest, since one that is
/// further behind does not decide the ratio.
const CLOSE_FACTOR: f64 = 1.2;
/// A time above this varies so little that one attempt is enough.
const STEADY_TIME: Duration = Duration::from_millis(500);

struct Case {
    name: String,
    gen_arguments: String,
}

impl Case {
    fn batch(count: usize, side: usize) -> Self {
        Self {
            name: format!("{count} of {side} × {side}"),
            gen_arguments: format!("random --size {side} --walls 10 --count {count}"),
        }
    }

    fn with_walls(percent: f64) -> Self {
        Self {
            name: format!("{percent}% walls"),
            gen_arguments: format!("random --size 2000 --walls {percent}"),
        }
    }

    fn of_shape(shape: &Shape) -> Self {
        let name = shape.name();
        Self { name: name.to_owned(), gen_arguments: format!("{name} --size 2000") }
    }
}

fn cases() -> Vec<Case> {
    // Each batch has about ten million cells.
    let mut cases = vec![
        Case::batch(100_000, 10),
        Case::batch(30_000, 17),
        Case::batch(15_000, 24),
        Case::batch(6000, 40),
        Case::batch(4000, 50),
        Case::batch(1000, 100),
        Case::batch(100, 300),
    ];
    cases.extend([0.1, 1.0, 5.0, 10.0, 20.0, 50.0].map(Case::with_walls));
    let usual_shapes = Shape::ALL.iter().filter(|shape| !SLOW_SHAPES.contains(shape));
    cases.extend(usual_shapes.map(Case::of_shape));
    cases
}

/// It prints as the table and the sentences below it.
pub struct Results {
    table: Table<5>,
    /// One for each case that some peer finished.
    pub bars: Vec<Bar>,
    missing_peers: Vec<Peer>,
}

pub fn measure(bench: &Bench, harness: &Harness) -> Result<Results> {
    let mut results = Results {
        table: Table::new(["Boards", "Firenet", "Memory", "Fastest peer", "Ratio"]),
        bars: Vec::new(),
        missing_peers: Vec::new(),
    };
    for case in cases() {
        let file = bench.generate("boards", &case.gen_arguments)?;
        let solve = bench.solve(&file);
        let solved = solve.execute()?;
        let task = Task { file: &file, answers: &solved.stdout };
        let timings = Timings::take(&solve, harness, &task)?;
        timings.print_every_peer();
        results.add(&case.name, solved.memory, &timings);
        bench.compare_with_baseline(&case.name, ROUNDS * OWN_TIMINGS_PER_ROUND, &solve)?;
    }
    Ok(results)
}

impl Results {
    fn add(&mut self, name: &str, memory: u64, timings: &Timings) {
        let own_time = median(timings.own.clone());
        let [peer_entry, ratio_entry] = match timings.fastest_peer() {
            Some((peer, peer_time)) => {
                let ratio = peer_time.div_duration_f64(own_time);
                self.bars.push(Bar { name: name.to_owned(), ratio });
                [Entry::TimeOf(peer.name(), peer_time), Entry::Ratio(ratio)]
            }
            None => [Entry::Text("no peer finished".to_owned()), Entry::Text("-".to_owned())],
        };
        self.table.push([
            Entry::Text(name.to_owned()),
            Entry::Time(own_time),
            Entry::Memory(memory),
            peer_entry,
            ratio_entry,
        ]);
        for record in &timings.peers {
            if record.is_missing() && !self.missing_peers.contains(&record.peer) {
                self.missing_peers.push(record.peer);
            }
        }
    }
}

impl Display for Results {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write!(out, "{}", self.table)?;
        if !self.bars.is_empty() {
            let count = self.bars.len();
            let sum_of_logarithms: f64 = self.bars.iter().map(|bar| bar.ratio.ln()).sum();
            let mean = (sum_of_logarithms / count as f64).exp();
            writeln!(out, "\nThe geometric mean of the {count} ratios is {mean:.1}.")?;
        }
        for peer in &self.missing_peers {
            writeln!(out, "\n{} is not installed, so it was not timed.", peer.name())?;
        }
        Ok(())
    }
}

/// Every time that was taken on one case.
struct Timings {
    own: Vec<Duration>,
    peers: [PeerRecord; Peer::ALL.len()],
}

impl Timings {
    fn take(solve: &CommandLine, harness: &Harness, task: &Task<'_>) -> Result<Self> {
        let mut own = Vec::new();
        let mut peers = Peer::ALL.map(|peer| PeerRecord { peer, attempts: Vec::new() });
        for _ in 0..ROUNDS {
            for index in 0..peers.len() {
                let time_to_beat = peers.iter().flat_map(PeerRecord::times).min();
                let record = &mut peers[index];
                if record.is_worth_an_attempt(time_to_beat) {
                    let attempt = harness.attempt(record.peer, task, time_to_beat)?;
                    record.attempts.push(attempt);
                }
            }
            for _ in 0..OWN_TIMINGS_PER_ROUND {
                own.push(solve.time()?);
            }
        }
        Ok(Self { own, peers })
    }

    /// The peer with the least median time, and that time.
    fn fastest_peer(&self) -> Option<(Peer, Duration)> {
        self.peers
            .iter()
            .filter_map(|record| record.median_time().map(|time| (record.peer, time)))
            .min_by_key(|&(_, time)| time)
    }

    /// The table names only the fastest peer, so the others are shown on the terminal.
    fn print_every_peer(&self) {
        for record in &self.peers {
            let name = record.peer.name();
            match record.median_time() {
                Some(time) => eprintln!("  {name}: {}", Entry::Time(time)),
                None if record.is_missing() => eprintln!("  {name}: missing"),
                None => eprintln!("  {name}: capped"),
            }
        }
    }
}

/// One peer's attempts at one case.
struct PeerRecord {
    peer: Peer,
    attempts: Vec<Attempt>,
}

impl PeerRecord {
    fn is_worth_an_attempt(&self, time_to_beat: Option<Duration>) -> bool {
        match self.attempts.first() {
            None => true,
            Some(&Attempt::Finished(time)) => {
                let is_close = time_to_beat.is_none_or(|best| time <= best.mul_f64(CLOSE_FACTOR));
                is_close && time <= STEADY_TIME
            }
            Some(Attempt::Capped | Attempt::Missing) => false,
        }
    }

    fn is_missing(&self) -> bool {
        self.attempts.contains(&Attempt::Missing)
    }

    /// The times of the attempts that finished.
    fn times(&self) -> impl Iterator<Item = Duration> {
        self.attempts.iter().filter_map(|&attempt| match attempt {
            Attempt::Finished(time) => Some(time),
            Attempt::Capped | Attempt::Missing => None,
        })
    }

    fn median_time(&self) -> Option<Duration> {
        let times: Vec<Duration> = self.times().collect();
        if times.is_empty() { None } else { Some(median(times)) }
    }
}
