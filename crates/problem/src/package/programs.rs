//! The validators and the submissions. Each is one C file, with its headers written into it: every
//! contest system compiles C, and a validator that is started hundreds of times should start fast.

use firenet_parser::Answers;

use super::options::{PackageOptions, Spec};
use super::template::{Settings, Slip};
use crate::named_file::NamedFile;

const INPUT_VALIDATOR: &str = include_str!("templates/input_validator.c");
const OUTPUT_VALIDATOR: &str = include_str!("templates/output_validator.c");
const WORD_VALIDATOR: &str = include_str!("templates/word_validator.c");
const ANSWER_VALIDATOR: &str = include_str!("templates/answer_validator.c");
const MATCHING: &str = include_str!("templates/matching.c");
const BACKTRACKING: &str = include_str!("templates/backtracking.c");

/// Backtracking is fast enough up to this side, and hopeless at the next that any statement has.
const BACKTRACKING_SIDE: usize = 4;

/// The matching, with one slip.
struct WrongSubmission {
    path: &'static str,
    slip: Slip,
    comment: &'static str,
}

const WRONG_SUBMISSIONS: [WrongSubmission; 4] = [
    WrongSubmission {
        path: "submissions/wrong_answer/first-free-cell.c",
        slip: Slip::FirstFreeCell,
        comment: "It never moves a blockhouse.",
    },
    WrongSubmission {
        path: "submissions/wrong_answer/seen-not-reset.c",
        slip: Slip::SeenNotReset,
        comment: "It keeps its marks from one search to the next.",
    },
    WrongSubmission {
        path: "submissions/wrong_answer/shots-pass-through-walls.c",
        slip: Slip::ShotsPassThroughWalls,
        comment: "A wall does not end a run.",
    },
    WrongSubmission {
        path: "submissions/run_time_error/room-for-too-few-runs.c",
        slip: Slip::RoomForTooFewRuns,
        comment: "It has room for as many runs as there are rows.",
    },
];

/// A submission that should be rejected is left out unless the tests are strong enough to be sure of
/// that. The tools refuse a package in which such a one passes.
pub fn programs(options: &PackageOptions<'_>, most_boards: usize) -> Vec<NamedFile> {
    let format = options.format;
    let expand = |template, slip| Settings { format, most_boards, slip }.expand(template);
    let right = |path: &str, template| NamedFile::new(path, expand(template, None));
    let are_tests_strong = options.tests.is_none_or(|audit| audit.strength.is_strong());
    let mut programs = vec![
        right("input_validators/validate.c", INPUT_VALIDATOR),
        right("submissions/accepted/matching.c", MATCHING),
    ];
    if format.largest_side <= BACKTRACKING_SIDE {
        programs.push(right("submissions/accepted/backtracking.c", BACKTRACKING));
    } else if are_tests_strong {
        programs.push(right("submissions/time_limit_exceeded/backtracking.c", BACKTRACKING));
    }
    if format.answers == Answers::Placement {
        let path = match options.spec {
            Spec::Legacy => "output_validators/placement/placement.c",
            Spec::V2025_09 => "output_validator/placement.c",
        };
        programs.push(right(path, OUTPUT_VALIDATOR));
    } else if options.spec == Spec::V2025_09 && format.answers == Answers::CaseAndCount {
        // The usual validator ignores letter case, and DOMjudge ignores this version's way to say
        // that it counts.
        programs.push(right("output_validator/words.c", WORD_VALIDATOR));
    } else if options.spec == Spec::V2025_09 {
        // The format has no such thing, but BAPCtools fails a package that lacks both.
        programs.push(right("answer_validators/validate.c", ANSWER_VALIDATOR));
    }
    if are_tests_strong {
        for WrongSubmission { path, slip, comment } in WRONG_SUBMISSIONS {
            let source = expand(MATCHING, Some(slip));
            programs.push(NamedFile::new(path, format!("/* Wrong: {comment} */\n{source}")));
        }
    }
    programs
}
