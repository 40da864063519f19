//! A copy of a gradebook, in which only scores and Firenet's own comments have changed.

use std::collections::BTreeSet;
use std::io;

use firenet_text::regex;

use super::{Gradebook, Listed};
use crate::layout::MOODLE;
use crate::table::number;

/// What is to be filled in for one student.
pub struct Mark {
    /// The student's index in the gradebook.
    pub student: usize,
    /// Without one, only the comment is written.
    pub score: Option<f64>,
    /// What the assignment is worth.
    pub points: f64,
    /// A verdict's code, or why there is none.
    pub verdict: String,
    /// As HTML, which is how Moodle shows it.
    pub note: String,
}

/// What became of a mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Filling {
    /// The cell has the score and had no other, or there is no score to fill in.
    Filled,
    Replaced,
    /// The cell has another score, which Firenet did not write.
    KeptScore,
    /// The cell has something that is no score, such as Canvas's `EX` for an excused student.
    KeptEntry,
    Locked,
}

pub struct Filled {
    pub csv: Vec<u8>,
    /// For each mark.
    pub fillings: Vec<Filling>,
}

/// Every score that Firenet has put into a gradebook. Canvas's export has no comment to tell it by.
#[derive(Default)]
pub struct WrittenScores(BTreeSet<String>);

impl WrittenScores {
    /// Each further line has an id, a score and a column's heading in lower case.
    const FIRST_LINE: &str = "firenet scores 1\n";

    /// `None` if it is of another version.
    pub fn parse(text: &str) -> Option<Self> {
        Some(Self(text.strip_prefix(Self::FIRST_LINE)?.lines().map(String::from).collect()))
    }

    pub fn text(&self) -> String {
        self.0.iter().fold(Self::FIRST_LINE.into(), |text, line| text + line + "\n")
    }
}

impl Gradebook {
    /// `written` gains the scores that are filled in. With `replaces_scores`, anyone's score is replaced.
    pub fn filled(
        &self,
        marks: &[Mark],
        written: &mut WrittenScores,
        replaces_scores: bool,
    ) -> io::Result<Filled> {
        let mut table = self.table.clone();
        let mut fillings = Vec::new();
        for mark in marks {
            let student = &self.students[mark.student];
            let cells = &mut table.rows[student.row].cells;
            let earlier = number(&student.entry);
            let may_replace = |score| replaces_scores || self.is_ours(student, score, written);
            let is_free = student.entry.is_empty() || earlier.is_some_and(may_replace);
            fillings.push(match earlier {
                _ if student.status.is_locked => Filling::Locked,
                _ if mark.score.is_none() || mark.score == earlier => Filling::Filled,
                Some(_) if is_free => Filling::Replaced,
                Some(_) => Filling::KeptScore,
                None if is_free => Filling::Filled,
                None => Filling::KeptEntry,
            });
            if student.status.is_locked || (mark.score.is_some() && !is_free) {
                continue;
            }
            if let Some(score) = mark.score {
                cells[self.columns.score] = self.spelt(score).into();
                written.0.insert(self.line_for(student, score));
            }
            if let Some(comments) = self.columns.comments {
                cells[comments] = with_comment(&cells[comments], mark, table.is_utf8);
            }
        }
        Ok(Filled { csv: table.written()?, fillings })
    }

    /// Both systems read a decimal point in any language. Moodle may take a bare `0` for no grade.
    fn spelt(&self, score: f64) -> String {
        if score == 0.0 && self.system() == MOODLE { "0.00".into() } else { score.to_string() }
    }

    fn line_for(&self, student: &Listed, score: f64) -> String {
        let heading = self.heading().to_lowercase();
        format!("{} {score} {}", student.id, heading.escape_default())
    }

    fn is_ours(&self, student: &Listed, score: f64, written: &WrittenScores) -> bool {
        let comment = self.columns.comments.map(|it| self.table.rows[student.row].text(it));
        let in_comment =
            comment.and_then(|cell| number(our_comment().captures(&cell)?.name("score")?.as_str()));
        in_comment
            .map_or_else(|| written.0.contains(&self.line_for(student, score)), |it| it == score)
    }
}

/// A note is Firenet's only while it is in brackets, which say where the teacher's words begin.
fn our_comment() -> &'static firenet_text::expression::Regex {
    regex!(
        r"Firenet: (AC|WA|PE|RE|CE|[TMO]LE|not judged|no submission)\b(, (no score|(?<score>[\d.]+) of \d+(\.\d+)?)( \[[^\[\]]*\]|:)?|\.)?"
    )
}

/// Firenet's earlier comment is replaced where it stands. Otherwise the new one comes last.
fn with_comment(cell: &[u8], mark: &Mark, is_utf8: bool) -> Vec<u8> {
    let Mark { verdict, score, points, note, .. } = mark;
    let is_kept = |letter: char| !"[]".contains(letter) && (is_utf8 || letter.is_ascii());
    let as_html = |it: char| if is_kept(it) { it.into() } else { format!("&#{};", u32::from(it)) };
    let note: String = note.chars().map(as_html).collect();
    let score = score.map_or("no score".to_owned(), |score| format!("{score} of {points}"));
    let comment = format!("Firenet: {verdict}, {score} [{note}]");

    // With one character for each byte, the places in it are those in the cell.
    let in_ascii: String =
        cell.iter().map(|&it| if it.is_ascii() { it.into() } else { '?' }).collect();
    match our_comment().find(&in_ascii) {
        Some(ours) => [&cell[..ours.start()], comment.as_bytes(), &cell[ours.end()..]].concat(),
        None if cell.is_empty() => comment.into(),
        None => [cell, b" ", comment.as_bytes()].concat(),
    }
}
