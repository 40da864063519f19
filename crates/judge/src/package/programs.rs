//! The validators and the submissions. Each is one C file, with its headers written into it: every
//! contest system compiles C, and a validator that is started hundreds of times should start fast.

use std::path::PathBuf;

use firenet_board::Cell;
use firenet_parser::{Answers, Format, Framing};

const MATCHING: &str = include_str!("templates/matching.c");
const BACKTRACKING: &str = include_str!("templates/backtracking.c");

/// Backtracking is fast enough up to this side, and hopeless at the next that any statement has.
const BACKTRACKING_SIDE: usize = 4;

/// A wrong submission: the matching, with one piece of its text replaced.
struct Slip {
    path: &'static str,
    comment: &'static str,
    right: &'static str,
    wrong: &'static str,
}

const SLIPS: [Slip; 4] = [
    Slip {
        path: "wrong_answer/first-free-cell.c",
        comment: "It never moves a blockhouse.",
        right: "if (augment(cell[blockhouse[other]].row_run))",
        wrong: "if (0)",
    },
    Slip {
        path: "wrong_answer/seen-not-reset.c",
        comment: "It keeps its marks from one search to the next.",
        right: "round_number += augment(run);",
        wrong: "augment(run);",
    },
    Slip {
        path: "wrong_answer/shots-pass-through-walls.c",
        comment: "A wall does not end a run.",
        right: "if (symbol == WALL) across = down[col] = -1;",
        wrong: "/* Nothing happens at a wall. */",
    },
    Slip {
        path: "run_time_error/room-for-too-few-runs.c",
        comment: "It has room for as many runs as there are rows.",
        right: "MOST_RUNS = MOST_CELLS",
        wrong: "MOST_RUNS = LARGEST_SIDE",
    },
];

pub fn programs(format: &Format) -> Vec<(PathBuf, String)> {
    let whole = |source| with_headers(source, format);
    let is_fast_enough = format.largest_side <= BACKTRACKING_SIDE;
    let verdict = if is_fast_enough { "accepted" } else { "time_limit_exceeded" };
    let mut programs = vec![
        ("input_validators/validate.c".into(), whole(include_str!("templates/input_validator.c"))),
        ("submissions/accepted/matching.c".into(), whole(MATCHING)),
        (format!("submissions/{verdict}/backtracking.c").into(), whole(BACKTRACKING)),
    ];
    if format.answers == Answers::Placement {
        let validator = whole(include_str!("templates/output_validator.c"));
        programs.push(("output_validators/placement/placement.c".into(), validator));
    }
    programs.extend(SLIPS.iter().map(|Slip { path, comment, right, wrong }| {
        let source = format!("/* Wrong: {comment} */\n{}", whole(MATCHING).replace(right, wrong));
        (format!("submissions/{path}").into(), source)
    }));
    programs
}

fn with_headers(source: &str, format: &Format) -> String {
    source
        .replace("#include \"solution.h\"\n", include_str!("templates/solution.h"))
        .replace("#include \"board.h\"\n", include_str!("templates/board.h"))
        .replace("#include \"format.h\"\n", &format_header(format))
}

/// `format.h`, with this format's values for those of Fire Net.
fn format_header(format: &Format) -> String {
    let symbol = |cell| format.symbol(cell).map_or("0".into(), |symbol| format!("'{symbol}'"));
    let flag = |is_set: bool| u8::from(is_set).to_string();
    let most_boards = Some(format.most_boards()).filter(|&most| most < usize::MAX);
    let value = |name: &str| match name {
        "OPEN" => symbol(Cell::Open),
        "WALL" => symbol(Cell::Wall),
        "PIT" => symbol(Cell::Pit),
        "LARGEST_SIDE" => format.largest_side.to_string(),
        "IS_SQUARE" => flag(format.square),
        "IS_SPACED" => flag(format.spaced),
        "MOST_BOARDS" => most_boards.unwrap_or(0).to_string(),
        "BEGINS_WITH_COUNT" => flag(matches!(format.framing, Framing::Counted(_))),
        "ENDS_WITH_ZERO" => flag(format.framing == Framing::UntilZero),
        "PRINTS_CASE" => flag(format.answers == Answers::CaseAndCount),
        "PRINTS_PLACEMENT" => flag(format.answers == Answers::Placement),
        _ => unreachable!("format.h defines {name}"),
    };
    let line = |line: &str| {
        let mut words: Vec<_> = line.split(' ').map(String::from).collect();
        if words[0] == "#define" {
            words[2] = value(&words[1]);
        }
        words.join(" ") + "\n"
    };
    include_str!("templates/format.h").lines().map(line).collect()
}
