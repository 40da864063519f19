//! `firenet grade`, through a made-up term.
//!
//! `work` is what students hand in, and `download` what a system makes of that. `teacher` gives the
//! real commands, in a `world` whose judge only reads what a source says of itself. `results` holds the
//! folder of results to the manual. It reads files, and uses nothing of Firenet's.

mod download;
mod results;
mod teacher;
mod work;
mod world;

use serde::{Deserialize, Serialize};

use super::text::text;
use crate::{Case, Choices};
use download::{Layout, Packing};
use teacher::Teacher;
use work::File;
use world::Mishap;

/// A name begins with one of these. One that begins with a dot or with `__` would be a hidden file's.
const STARTS_OF_A_NAME: &[&str] = &["Ann", "ann", "é", "è", "O'Neil", "2", "=", "late", "anon"];

#[rustfmt::skip]
const OF_A_NAME: &[&str] =
    &["Ann", "é", "è", " ", "-", " - ", "_", "2", ",", "\"", "<b>", ".c", ".pdf", "LATE_"];

/// Every file is accounted for, nobody gets another's work or text, nothing that was decided or finished
/// is lost, and the end is that of one clean run.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Term {
    layout: Layout,
    packing: Packing,
    /// Otherwise the teacher gives `--from` only when `grade` asks for it.
    names_the_layout: bool,
    has_gradebook: bool,
    students: Vec<Student>,
    rounds: Vec<Round>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Student {
    name: String,
    /// Whether the teacher has typed a score into the gradebook.
    has_a_score: bool,
}

/// Students hand in, the teacher grades until a run goes well, and then decides.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Round {
    hand_ins: Vec<HandIn>,
    /// Otherwise the download has only those who have just handed in.
    has_everyone: bool,
    /// Each spoils one run.
    mishaps: Vec<Mishap>,
    decision: Option<Decision>,
    /// Whether the teacher then grades the term's first download again.
    goes_back: bool,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct HandIn {
    student: usize,
    is_late: bool,
    files: Vec<File>,
}

/// It always has a comment.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Decision {
    student: usize,
    score: Option<usize>,
}

impl Case for Term {
    fn draw(choices: &mut Choices<'_>) -> Self {
        let most_rounds = choices.size_limit(1, 4);
        let layout = choices.pick(&Layout::ALL);
        let packing = choices.pick(&Packing::ALL);
        let names_the_layout = choices.one_in(2);
        let has_gradebook = choices.one_in(2);
        let mut students = Vec::<Student>::new();
        for _ in 0..choices.within(1..=3) {
            let mut name = choices.pick(STARTS_OF_A_NAME).to_owned() + &text(choices, OF_A_NAME, 2);
            // Only where names have an id may two be the same.
            while !layout.has_ids() && students.iter().any(|other| other.name == name) {
                name.push('2');
            }
            students.push(Student { name, has_a_score: choices.one_in(4) });
        }
        let rounds = choices.list(1..=most_rounds, |choices| Round::draw(choices, students.len()));
        Self { layout, packing, names_the_layout, has_gradebook, students, rounds }
    }

    fn check(&self) {
        let mut teacher = Teacher::new(self);
        for round in &self.rounds {
            teacher.go_through(round);
        }
        teacher.compare_with_one_clean_run();
    }
}

impl Round {
    fn draw(choices: &mut Choices<'_>, students: usize) -> Self {
        let has_everyone = choices.one_in(2);
        let goes_back = choices.one_in(4);
        let mishaps = choices.list(0..=2, Mishap::draw);
        let decision = choices.one_in(2).then(|| Decision {
            student: choices.below(students),
            score: choices.pick(&[None, Some(0), Some(77)]),
        });
        let hand_ins = choices.list(1..=students + 1, |choices| HandIn {
            student: choices.below(students),
            is_late: choices.one_in(4),
            files: work::draw_files(choices, 0),
        });
        Self { hand_ins, has_everyone, mishaps, decision, goes_back }
    }
}
