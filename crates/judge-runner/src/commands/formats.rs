//! `firenet formats`.

use std::io::Write;

use firenet_board::Cell;
use firenet_parser::{Answers, Format, Framing};

use crate::render::text::table;
use crate::stop::Outcome;

pub fn run() -> Outcome {
    let heading = ["format", "problem", "open", "wall", "pit", "side", "boards"].map(String::from);
    let rows = Format::ALL.iter().map(|format| {
        let symbol = |cell| format.symbol(cell).map(String::from).unwrap_or_default();
        let [open, wall, pit] = [Cell::Open, Cell::Wall, Cell::Pit].map(symbol);
        let (side, boards) = (format.largest_side.to_string(), layout(format));
        [format.name.into(), format.problem.into(), open, wall, pit, side, boards]
    });
    let mut text = table([heading].into_iter().chain(rows));
    for format in Format::ALL.iter().filter(|format| !format.aliases.is_empty()) {
        text += &format!("\n{} is also called {}.\n", format.name, format.aliases.join(", "));
    }
    Ok(std::io::stdout().write_all(text.as_bytes())?)
}

fn layout(format: &Format) -> String {
    let size = if format.square { "n" } else { "R C" };
    let framing = match format.framing {
        Framing::UntilZero => format!("`{size}` each, until `0`"),
        Framing::UntilEnd => format!("`{size}` each, until the end"),
        Framing::Counted(most) => format!("a count up to {most}, then `{size}` each"),
        Framing::BlankLines => "no header, parted by blank lines".to_owned(),
        _ => format!("one, after `{size}`"),
    };
    let answers = match format.answers {
        Answers::CaseAndCount => "; prints `Case :K`",
        Answers::Placement => "; prints the placement",
        _ => "",
    };
    framing + if format.spaced { "; spaced cells" } else { "" } + answers
}
