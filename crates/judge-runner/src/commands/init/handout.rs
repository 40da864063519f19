//! The files of a handout, from their templates.

use std::io;
use std::time::Duration;

use clap::ValueEnum;
use firenet_board::Cell;
use firenet_classroom::scoring::Rule;
use firenet_classroom::work::{SETTINGS_FILE, STATEMENT_FILE};
use firenet_parser::{Answers, Format, Framing};
use firenet_problem::named_file::NamedFile;
use firenet_problem::statement::{Statement, samples};
use firenet_problem::test::Test;
use firenet_solver::Solver;
use serde_json::json;

use crate::options::Problem;
use crate::render::panel::Panel;
use crate::render::{svg, template};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Language {
    C,
    #[value(alias = "c++")]
    Cpp,
    Java,
    Python,
}

impl Language {
    /// The starter's name, and its template.
    fn starter(self) -> (&'static str, &'static str) {
        match self {
            Self::C => ("main.c", include_str!("templates/main.c.jinja")),
            Self::Cpp => ("main.cpp", include_str!("templates/main.cpp.jinja")),
            Self::Java => ("Main.java", include_str!("templates/Main.java.jinja")),
            Self::Python => ("main.py", include_str!("templates/main.py.jinja")),
        }
    }
}

/// What the statement says of this very assignment.
pub struct Terms<'a> {
    pub problem: &'a Problem,
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<u64>,
    pub rule: Rule,
}

/// With no `languages`, each has a starter.
pub fn sample_and_starters(format: &'static Format, languages: &[Language]) -> Vec<NamedFile> {
    let Test { input, expected, .. } = sample(format);
    let mut files =
        vec![NamedFile::new("sample.in", input), NamedFile::new("sample.ans", expected)];
    let values = json!({
        "open": format.symbol(Cell::Open),
        "wall": format.symbol(Cell::Wall),
        "pit": format.symbol(Cell::Pit),
        "largest_side": format.largest_side,
        "is_square": format.square,
        "is_spaced": format.spaced,
        "is_single": format.framing == Framing::Single,
        "is_counted": matches!(format.framing, Framing::Counted(_)),
        "ends_with_zero": format.framing == Framing::UntilZero,
        "prints_case": format.answers == Answers::CaseAndCount,
        "prints_placement": format.answers == Answers::Placement,
    });
    let is_chosen = |language: &&Language| languages.is_empty() || languages.contains(language);
    for language in Language::value_variants().iter().filter(is_chosen) {
        let (name, starter) = language.starter();
        files.push(NamedFile::new(name, template::filled(name, starter, &values)));
    }
    files
}

fn sample(format: &'static Format) -> Test {
    Test::new(format, samples(format).swap_remove(0))
}

pub fn settings(Problem { name, format }: &Problem, points: Option<f64>) -> NamedFile {
    let (time, memory_mib) = format.limits_as(name).native;
    let values = json!({
        "format": name.to_lowercase(),
        "points": points.map(|points| points.to_string()),
        "seconds": time.as_secs_f64().to_string(),
        "memory_mib": memory_mib,
        "right_answers": Rule::USUAL.right_answers,
        "beyond_guessing": Rule::USUAL.beyond_guessing,
    });
    let text =
        template::filled(SETTINGS_FILE, include_str!("templates/firenet.toml.jinja"), values);
    NamedFile::new(SETTINGS_FILE, text)
}

pub fn statement(terms: &Terms<'_>) -> io::Result<String> {
    let Terms { problem: Problem { format, .. }, rule, .. } = *terms;
    let sample = sample(format);
    let board = sample.boards[0].clone();
    let panel = Panel { number: 1, solution: Solver::new().solve(&board), board, way: None };
    let mut picture = Vec::new();
    svg::draw(&mut picture, &[panel], false)?;
    let [story, input, output] =
        Statement { format, most_boards: format.most_boards() }.sections_in_html();
    let values = json!({
        "title": format.problem,
        "story": story,
        "picture": String::from_utf8_lossy(&picture),
        "input": input,
        "output": output,
        "sample_input": String::from_utf8_lossy(&sample.input),
        "sample_output": String::from_utf8_lossy(&sample.expected),
        "limits": limits(terms),
        "right_answers": rule.right_answers,
        "beyond_guessing": rule.beyond_guessing,
        "due": rule.due.map(|due| due.strftime("%A %-d %B %Y, at %H:%M").to_string()),
        "penalty": (rule.penalty > 0.0).then(|| rule.penalty.to_string()),
    });
    Ok(template::filled(STATEMENT_FILE, include_str!("templates/statement.html.jinja"), values))
}

fn limits(terms: &Terms<'_>) -> String {
    let stated = terms.problem.format.limits_as(&terms.problem.name);
    let spelt = |(time, memory_mib): (Duration, u64)| {
        let seconds = terms.time_limit.unwrap_or(time).as_secs_f64();
        format!("{seconds} s and {} MiB", terms.memory_limit.unwrap_or(memory_mib))
    };
    let mut text = spelt(stated.native);
    for (language, own) in [("Java", stated.java), ("Python", stated.python)] {
        if spelt(own) != spelt(stated.native) {
            text += &format!("; in {language}, {}", spelt(own));
        }
    }
    text
}
