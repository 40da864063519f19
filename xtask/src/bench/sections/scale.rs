//! The largest boards: what a second thread gains, and what `--verify` costs.

use anyhow::{Result, ensure};

use crate::bench::measure::{Bench, median_times};
use crate::bench::table::{Entry, Table};

const ROUNDS: usize = 5;

pub fn measure(bench: &Bench) -> Result<Table<5>> {
    let mut table = Table::new(["Board", "Firenet", "Memory", "With a flag", "Ratio"]);
    table.push(against_one_thread(bench)?);
    for wall_percent in [5, 30] {
        table.push(against_verifying(bench, wall_percent)?);
    }
    Ok(table)
}

fn against_one_thread(bench: &Bench) -> Result<[Entry; 5]> {
    // That is 40 million cells, ten times as many as in the section on peers.
    let name = "6325 × 6325, 5% walls";
    let file = bench.generate("large", "random --size 6325 --walls 5")?;
    let two_threads = bench.solve(&file).words("--threads 2");
    let one_thread = bench.solve(&file).words("--threads 1");
    let memory = two_threads.execute()?.memory;
    let [time, one_thread_time] = median_times(ROUNDS, [&two_threads, &one_thread])?;
    bench.compare_with_baseline(name, ROUNDS, &two_threads)?;
    Ok([
        Entry::Text(name.to_owned()),
        Entry::Time(time),
        Entry::Memory(memory),
        Entry::TimeOf("`--threads 1`", one_thread_time),
        Entry::Ratio(one_thread_time.div_duration_f64(time)),
    ])
}

/// A board of the largest size takes so long that each command is timed only once.
fn against_verifying(bench: &Bench, wall_percent: u32) -> Result<[Entry; 5]> {
    let name = format!("16,384 × 16,384, {wall_percent}% walls");
    let file = bench.generate("large", &format!("random --size 16384 --walls {wall_percent}"))?;
    let count = bench.solve(&file);
    let verify = bench.solve(&file).words("--verify");
    let counted = count.execute()?;
    let verified = verify.execute()?;
    ensure!(counted.stdout == verified.stdout, "the count of {name} is not the verified one");
    let rounds = 1;
    bench.compare_with_baseline(&format!("{name}, --verify"), rounds, &verify)?;
    Ok([
        Entry::Text(name),
        Entry::Time(counted.wall),
        Entry::Memory(counted.memory),
        Entry::TimeOf("`--verify`", verified.wall),
        Entry::Ratio(verified.wall.div_duration_f64(counted.wall)),
    ])
}
