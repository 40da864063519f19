//! Files of small boards, against a tool that only reads the file.

use std::fs::File;
use std::io::{BufRead, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::bench::command_line::CommandLine;
use crate::bench::measure::{Bench, median_times};
use crate::bench::table::{Entry, Table};
use crate::project;

const ROUNDS_FOR_THE_SAMPLE: usize = 501;
const ROUNDS_FOR_A_LARGE_FILE: usize = 31;

struct Case {
    name: &'static str,
    file: PathBuf,
    reader: CommandLine,
    reader_name: &'static str,
    rounds: usize,
}

pub fn measure(bench: &Bench) -> Result<Table<5>> {
    let mut table = Table::new(["File", "Firenet", "Memory", "Reading alone", "Ratio"]);
    for Case { name, file, reader, reader_name, rounds } in cases(bench)? {
        let solve = bench.solve(&file);
        let solved = solve.execute()?;
        let backtracked = bench.solve(&file).words("--engine backtrack").execute()?;
        ensure!(solved.stdout == backtracked.stdout, "backtracking disagrees on {name}");

        let [solving_time, reading_time] = median_times(rounds, [&solve, &reader.arg(&file)])?;
        table.push([
            Entry::Text(name.to_owned()),
            Entry::Time(solving_time),
            Entry::Memory(solved.memory),
            Entry::TimeOf(reader_name, reading_time),
            Entry::Ratio(solving_time.div_duration_f64(reading_time)),
        ]);
        bench.compare_with_baseline(name, rounds, &solve)?;
    }
    Ok(table)
}

fn cases(bench: &Bench) -> Result<[Case; 4]> {
    let with_lf = bench.generate("lf", "random --size 4 --count 5000000")?;
    let with_crlf = bench.scratch_path("crlf");
    copy_with_crlf(&with_lf, &with_crlf)?;
    let mixed_sizes = bench.generate("mixed", "random --size 4 --min-size 1 --count 5000000")?;

    let sample = Case {
        name: "the sample",
        file: project::root().join("fixtures/sample.in"),
        reader: CommandLine::new("cat"),
        reader_name: "`cat`",
        rounds: ROUNDS_FOR_THE_SAMPLE,
    };
    let large = |name, file| Case {
        name,
        file,
        reader: CommandLine::new("wc").arg("-l"),
        reader_name: "`wc -l`",
        rounds: ROUNDS_FOR_A_LARGE_FILE,
    };
    Ok([
        sample,
        large("5 million 4 × 4", with_lf),
        large("the same with CRLF", with_crlf),
        large("5 million, sides 1 to 4", mixed_sizes),
    ])
}

fn copy_with_crlf(from: &Path, to: &Path) -> Result<()> {
    let mut out = BufWriter::new(File::create(to)?);
    for line in BufReader::new(File::open(from)?).lines() {
        write!(out, "{}\r\n", line?)?;
    }
    // Otherwise it would be written to the disk during the measurement.
    out.into_inner()?.sync_all()?;
    Ok(())
}
