//! The statement, in LaTeX. Every format gets the one story, with its own input and output.

use firenet_board::Cell;
use firenet_parser::{Answers, Format, Framing};

pub fn statement(format: &Format) -> String {
    let has_pits = format.cells().contains(&Cell::Pit);
    let pits = " Nothing can be built in a pit, but shots fly over it.";
    let parts = [
        ("{kinds}", if has_pits { "open, a wall or a pit" } else { "either open or a wall" }),
        ("{pits}", if has_pits { pits } else { "" }),
        ("{framing}", &framing(format)),
        ("{size}", &size(format)),
        ("{gap}", if format.spaced { "single spaces" } else { "nothing" }),
        ("{symbols}", &symbols(format)),
        ("{output}", output(format)),
    ];
    let template = include_str!("templates/problem.tex").to_owned();
    parts.iter().fold(template, |text, (blank, part)| text.replace(blank, part))
}

fn framing(format: &Format) -> String {
    match format.framing {
        Framing::Single => "The input describes one city.".into(),
        Framing::UntilZero => {
            "The input describes one or more cities. A line that holds $0$ follows the last.".into()
        }
        Framing::Counted(most) => format!(
            "The first line holds the number of cities $T$ ($1 \\le T \\le {most}$). They follow \
             one after another."
        ),
        _ => "The input describes one or more cities, and ends after the last.".into(),
    }
}

fn size(format: &Format) -> String {
    let side = format.largest_side;
    if format.square {
        format!("$n$ ($1 \\le n \\le {side}$), its number of rows and of columns")
    } else {
        format!("its number of rows $R$ and of columns $C$ ($1 \\le R, C \\le {side}$)")
    }
}

fn symbols(format: &Format) -> String {
    let kinds = [(Cell::Open, "an open cell"), (Cell::Wall, "a wall"), (Cell::Pit, "a pit")];
    let spelled = kinds.iter().filter_map(|&(cell, kind)| {
        let symbol = format.symbol(cell)?.to_string().replace('#', "\\#");
        Some(format!("`\\texttt{{{symbol}}}' is {kind}"))
    });
    spelled.collect::<Vec<_>>().join(", ")
}

fn output(format: &Format) -> &'static str {
    match format.answers {
        Answers::Placement => {
            "Print a line with the largest number of blockhouses. Then print a line for each of \
             them with its row and its column, parted by one space. Both count from $1$, at the top \
             left. Any largest placement is accepted, in any order."
        }
        Answers::CaseAndCount => {
            "For city number $k$, counted from $1$, print a line `\\texttt{Case :}$k$', and then a \
             line with the largest number of blockhouses."
        }
        _ if format.framing == Framing::Single => {
            "Print a line with the largest number of blockhouses."
        }
        _ => "For each city, print a line with the largest number of blockhouses.",
    }
}
