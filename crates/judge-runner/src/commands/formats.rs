//! `firenet formats`.

use std::io::Write;

use firenet_board::Cell;
use firenet_parser::{Answers, Format, Framing};

use crate::render::text::table;
use crate::stop::Stop;

pub fn run() -> Result<(), Stop> {
    let heading = ["format", "problem", "open", "wall", "pit", "side", "boards"].map(String::from);
    let rows = Format::ALL.iter().map(row);
    let mut text = table([heading].into_iter().chain(rows));
    for format in Format::ALL.iter().filter(|format| !format.aliases.is_empty()) {
        text += &format!("\n{} is also called {}.\n", format.name, format.aliases.join(", "));
    }
    let heading = ["format", "limits", "for Java", "for Python"].map(String::from);
    let rows = Format::ALL.iter().flat_map(rows_of_limits);
    text += &format!("\n{}", table([heading].into_iter().chain(rows)));
    Ok(std::io::stdout().write_all(text.as_bytes())?)
}

fn row(format: &Format) -> [String; 7] {
    let symbol = |cell| format.symbol(cell).map(String::from).unwrap_or_default();
    [
        format.name.to_owned(),
        format.problem.to_owned(),
        symbol(Cell::Open),
        symbol(Cell::Wall),
        symbol(Cell::Pit),
        format.largest_side.to_string(),
        layout(format),
    ]
}

/// An alias has a row only if its limits are its own.
fn rows_of_limits(format: &Format) -> impl Iterator<Item = [String; 4]> {
    let own_aliases =
        format.aliases.iter().filter(|alias| format.limits_as(alias) != format.limits);
    [&format.name].into_iter().chain(own_aliases).map(|&name| {
        let limits = format.limits_as(name);
        let [native, java, python] = [limits.native, limits.java, limits.python]
            .map(|(time, mib)| format!("{} s, {mib} MiB", time.as_secs_f64()));
        [name.to_owned(), native, java, python]
    })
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
    let spacing = if format.spaced { "; spaced cells" } else { "" };
    format!("{framing}{spacing}{answers}")
}
