//! A table of measurements, which prints as Markdown.

use std::fmt::{self, Display, Formatter};
use std::time::Duration;

use crate::project;

pub struct Table<const COLUMNS: usize> {
    headings: [&'static str; COLUMNS],
    rows: Vec<[Entry; COLUMNS]>,
}

/// What a row has in one column.
pub enum Entry {
    Text(String),
    Time(Duration),
    /// A time, after the name of what took it.
    TimeOf(&'static str, Duration),
    /// The peak of resident memory, in bytes.
    Memory(u64),
    Ratio(f64),
}

impl<const COLUMNS: usize> Table<COLUMNS> {
    pub fn new(headings: [&'static str; COLUMNS]) -> Self {
        Self { headings, rows: Vec::new() }
    }

    pub fn push(&mut self, row: [Entry; COLUMNS]) {
        self.rows.push(row);
    }
}

impl<const COLUMNS: usize> Display for Table<COLUMNS> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write_row(out, &self.headings)?;
        writeln!(out, "|{}", "---|".repeat(COLUMNS))?;
        for row in &self.rows {
            write_row(out, row)?;
        }
        Ok(())
    }
}

fn write_row(out: &mut Formatter<'_>, row: &[impl Display]) -> fmt::Result {
    for entry in row {
        write!(out, "| {entry} ")?;
    }
    writeln!(out, "|")
}

/// Larger figures get fewer decimals, since only their first two or three digits mean anything.
impl Display for Entry {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => out.write_str(text),
            Self::Time(time) => match project::milliseconds(*time) {
                milliseconds @ ..2.0 => write!(out, "{milliseconds:.2} ms"),
                milliseconds @ ..100.0 => write!(out, "{milliseconds:.1} ms"),
                milliseconds @ ..1000.0 => write!(out, "{milliseconds:.0} ms"),
                _ => write!(out, "{:.2} s", time.as_secs_f64()),
            },
            Self::TimeOf(name, time) => write!(out, "{name}: {}", Self::Time(*time)),
            // The process ended before its memory could be sampled.
            Self::Memory(0) => out.write_str("too quick"),
            Self::Memory(bytes) => match project::mib(*bytes) {
                mib @ ..20.0 => write!(out, "{mib:.1} MiB"),
                mib => write!(out, "{mib:.0} MiB"),
            },
            Self::Ratio(ratio) => write!(out, "{ratio:.1}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_prints_as_markdown_with_units() {
        let mut table = Table::new(["One", "Two"]);
        table.push([Entry::Text("maze".to_owned()), Entry::Ratio(8.34)]);
        table.push([Entry::Memory(9 << 19), Entry::Memory(97 << 20)]);
        table.push([Entry::Memory(0), Entry::TimeOf("BTF", Duration::from_micros(1450))]);
        table.push([33_720, 102_400].map(Duration::from_micros).map(Entry::Time));
        table.push([999, 13_290].map(Duration::from_millis).map(Entry::Time));
        let expected = "\
| One | Two |
|---|---|
| maze | 8.3 |
| 4.5 MiB | 97 MiB |
| too quick | BTF: 1.45 ms |
| 33.7 ms | 102 ms |
| 999 ms | 13.29 s |
";
        assert_eq!(table.to_string(), expected);
    }
}
