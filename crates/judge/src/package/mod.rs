//! A problem package in the ICPC format, version `legacy`, as Kattis and DOMjudge install it.

mod programs;
mod statement;

use std::path::{Path, PathBuf};

use firenet_board::Cell;
use firenet_board::generate::{Density, Generator, Shape};
use firenet_parser::{Answers, Format, Framing};

use crate::cases::{input_and_answers, suite};

/// Every file of the package, by its path within it. `None` for a format that has no statement.
pub fn package(format: &'static Format) -> Option<Vec<(PathBuf, Vec<u8>)>> {
    if format.framing == Framing::BlankLines {
        return None;
    }
    let mut texts = programs::programs(format);
    texts.extend([
        ("problem.yaml".into(), configuration(format)),
        // The format itself leaves the limit to be measured. DOMjudge reads it from here.
        (".timelimit".into(), format!("{}\n", format.limits.native.0.as_secs_f64())),
        ("problem_statement/problem.en.tex".into(), statement::statement(format)),
    ]);
    let mut files: Vec<_> = texts.into_iter().map(|(path, text)| (path, text.into())).collect();
    for (group, tests) in [("data/sample", samples(format)), ("data/secret", suite(format, 1))] {
        files.extend(tests.into_iter().map(|(name, bytes)| (Path::new(group).join(name), bytes)));
    }
    Some(files)
}

fn configuration(format: &Format) -> String {
    let validation = match format.answers {
        Answers::Placement => "validation: custom",
        _ => "validation: default\nvalidator_flags: case_sensitive",
    };
    // One limit serves every language.
    let memory = format.limits.native.1.max(format.limits.java.1);
    format!("name: Fire Net\n{validation}\nlimits:\n  memory: {memory}\n")
}

/// Two boards that show every kind of cell.
fn samples(format: &'static Format) -> Vec<(PathBuf, Vec<u8>)> {
    let pits = if format.cells().contains(&Cell::Pit) { 20.0 } else { 0.0 };
    let (mut random, density) = (Generator::new(4), Density { walls: Some(25.0), pits });
    let boards = [(4, 4), (3, if format.square { 3 } else { 5 })].map(|(rows, cols)| {
        let draws = std::iter::from_fn(|| random.board(Shape::Random, rows, cols, density).ok());
        let mut showing = draws.filter(|it| format.cells().iter().all(|&kind| it.count(kind) > 1));
        showing.next().expect("an endless supply")
    });
    let files = boards.chunks(format.most_boards()).zip(1..);
    files
        .flat_map(|(boards, at)| input_and_answers(&format!("{at}"), format, boards.into()))
        .collect()
}
