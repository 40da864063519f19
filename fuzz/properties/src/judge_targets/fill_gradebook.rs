//! Filling scores into a gradebook.

use csv::{QuoteStyle, ReaderBuilder, Terminator, WriterBuilder};
use firenet_classroom::gradebook::Gradebook;
use firenet_classroom::gradebook::filling::{Mark, WrittenScores};
use serde::{Deserialize, Serialize};

use super::text::text;
use crate::{Case, Choices};

#[rustfmt::skip]
const OF_A_CELL: &[&str] =
    &["a", "é", " ", ",", ";", "\t", "\"", "\n", "\r\n", "7", "007", "4.5", "-", "=1", "sep=", "ID"];

const CANVAS: [&str; 5] = ["Student", "ID", "Section", "Fire Net (8)", "Notes"];

#[rustfmt::skip]
const MOODLE: [&str; 9] = [
    "Identifier", "Full name", "Status", "Grade", "Maximum Grade", "Grade can be changed",
    "Last modified (submission)", "Last modified (grade)", "Feedback comments",
];

/// In both systems' rows.
const SCORE_COLUMN: usize = 3;

/// Each marked student who had no entry gets their score, and in Moodle a comment after the teacher's
/// own. No other cell changes.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FillGradebook {
    is_moodle: bool,
    separator: char,
    has_crlf: bool,
    quotes_all: bool,
    students: Vec<Student>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Student {
    name: String,
    /// What the teacher wrote about them.
    remark: String,
    old_score: String,
    is_marked: bool,
}

impl Case for FillGradebook {
    fn draw(choices: &mut Choices<'_>) -> Self {
        let is_moodle = choices.one_in(2);
        let old_scores: &[&str] =
            if is_moodle { &["", "", "3", "10"] } else { &["", "", "3", "10", "EX"] };
        let student = |choices: &mut Choices<'_>| Student {
            name: text(choices, OF_A_CELL, 4),
            remark: text(choices, OF_A_CELL, 4),
            old_score: choices.pick(old_scores).to_owned(),
            is_marked: !choices.one_in(3),
        };
        Self {
            is_moodle,
            separator: choices.pick(&[',', ';', '\t']),
            has_crlf: choices.one_in(2),
            quotes_all: choices.one_in(2),
            students: (0..choices.within(1..=4)).map(|_| student(choices)).collect(),
        }
    }

    fn check(&self) {
        let note = "WA; \"é\",\nagain";
        let mut marks = Vec::new();
        let mut before = self.headings();
        let mut expected = self.headings();
        for (index, student) in self.students.iter().enumerate() {
            let mut row = self.row(student, &index.to_string());
            before.push(row.clone());
            if student.is_marked {
                let (verdict, note) = ("WA".into(), note.into());
                marks.push(Mark { student: index, score: Some(8.0), points: 10.0, verdict, note });
            }
            if student.is_marked && student.old_score.is_empty() {
                row[SCORE_COLUMN] = "8".into();
                if self.is_moodle {
                    let space = if student.remark.is_empty() { "" } else { " " };
                    row[MOODLE.len() - 1] += &format!("{space}Firenet: WA, 8 of 10 [{note}]");
                }
            }
            expected.push(row);
        }
        let gradebook = Gradebook::parse(&self.written(&before), None).expect("it is known");
        let filled = gradebook.filled(&marks, &mut WrittenScores::default(), false).unwrap();
        assert_eq!(self.read(&filled.csv), expected);
    }
}

impl FillGradebook {
    fn headings(&self) -> Vec<Vec<String>> {
        let points = ["    Points Possible", "", "", "10", "(read only)"];
        let rows: &[&[&str]] = if self.is_moodle { &[&MOODLE] } else { &[&CANVAS, &points] };
        rows.iter().map(|row| owned(row)).collect()
    }

    fn row(&self, student: &Student, id: &str) -> Vec<String> {
        let Student { name, remark, old_score, .. } = student;
        if self.is_moodle {
            let id = &format!("Participant {id}");
            owned(&[id, name, "Submitted", old_score, "10", "Yes", "Monday, 9:00", "-", remark])
        } else {
            owned(&[name, id, remark, old_score, remark])
        }
    }

    fn written(&self, rows: &[Vec<String>]) -> Vec<u8> {
        let mut csv = WriterBuilder::new()
            .delimiter(self.separator as u8)
            .terminator(if self.has_crlf { Terminator::CRLF } else { Terminator::Any(b'\n') })
            .quote_style(if self.quotes_all { QuoteStyle::Always } else { QuoteStyle::Necessary })
            .from_writer(Vec::new());
        for row in rows {
            csv.write_record(row).unwrap();
        }
        csv.into_inner().unwrap()
    }

    fn read(&self, bytes: &[u8]) -> Vec<Vec<String>> {
        let mut csv = ReaderBuilder::new();
        let separator = if self.separator == '\t' { b',' } else { self.separator as u8 };
        csv.delimiter(separator).has_headers(false);
        csv.from_reader(bytes).into_deserialize().map(Result::unwrap).collect()
    }
}

fn owned(cells: &[&str]) -> Vec<String> {
    cells.iter().copied().map(String::from).collect()
}
