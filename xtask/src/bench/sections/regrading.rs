//! Grading a class again when nothing has changed, against grading it the first time.

use std::time::Duration;

use anyhow::{Result, ensure};

use super::waiting::write_class;
use crate::bench::command_line::CommandLine;
use crate::bench::measure::{Bench, median_times};
use crate::bench::table::{Entry, Table};

const ROUNDS: usize = 9;

/// Of the smaller class, and of the larger.
const STUDENTS_A_LANGUAGE: [usize; 2] = [10, 100];

/// Far more than grading again takes.
const TIME_LIMIT: Duration = Duration::from_secs(600);

struct Graded {
    students: usize,
    command: CommandLine,
    first_time: Duration,
}

pub fn measure(bench: &Bench) -> Result<Table<6>> {
    let small = graded(bench, STUDENTS_A_LANGUAGE[0])?;
    let large = graded(bench, STUDENTS_A_LANGUAGE[1])?;
    let times = median_times(ROUNDS, [&small.command, &large.command])?;
    let mut table =
        Table::new(["Submissions", "First run", "Again", "Times as fast", "Against 40", "Memory"]);
    for (Graded { students, command, first_time }, time) in [small, large].into_iter().zip(times) {
        let again = command.execute_within(TIME_LIMIT)?;
        let said = String::from_utf8_lossy(&again.stdout);
        ensure!(said.contains(&format!("stored results of {students},")), "not all were stored");
        table.push([
            Entry::Text(students.to_string()),
            Entry::Time(first_time),
            Entry::Time(time),
            Entry::Ratio(first_time.div_duration_f64(time)),
            Entry::Ratio(time.div_duration_f64(times[0])),
            Entry::Memory(again.memory),
        ]);
    }
    Ok(table)
}

fn graded(bench: &Bench, students_a_language: usize) -> Result<Graded> {
    let class = bench.scratch_path(&format!("class-{students_a_language}"));
    let students = write_class(&class, students_a_language)?.len();
    let command = bench.firenet("grade").arg(&class).arg("--out").arg(class.with_extension("out"));
    eprintln!("grading {students} submissions");
    Ok(Graded { students, first_time: command.time()?, command })
}
