//! An input on which a submission failed: what happened, and where.

use firenet_judge::{
    Counterexample, Ending, Execution, Found, Hint, Limits, Mismatch, Origin, Pattern, Slowest,
    Tested, Verdict,
};

use super::text::{counted, one_line, quote_end, quote_start, sentence, words_or_nothing, wrapped};
use super::{boards, causes, submission};

/// The most lines that are quoted from a program.
const QUOTED_LINES: usize = 6;

/// Of a file with more boards, only the output from the wrong answer on is quoted.
const FEW_BOARDS: usize = 3;

pub fn counterexample(counterexample: &Counterexample, tested: &Tested, hints: &[Hint]) -> String {
    let found = &counterexample.found;
    let Execution { stdout, stderr, .. } = &found.failure.execution;
    let mut text = wrapped(&explanation(counterexample)) + &board(found) + &shape(found) + "\n";
    text += &match &found.failure.mismatch {
        Some(mismatch) => outputs(found, mismatch),
        None => ending(found, tested),
    };
    if !stderr.trim_ascii().is_empty() {
        text += &format!("The end of its standard error:\n{}", quote_end(stderr, QUOTED_LINES));
    }
    text.extend(hints.iter().map(|hint| wrapped(&submission::hint(hint))));
    // A crash loses buffered output, so there silence says nothing.
    if hints.is_empty() && found.failure.mismatch.is_some() && stdout.trim_ascii().is_empty() {
        text += "It printed nothing. The input comes on standard input, and the answers go to standard output.\n";
    }
    if counterexample.pattern != Pattern::Spelling {
        text += &format!("\n{}", boards::input(&found.test, "Input"));
    }
    text + &match tested.coverage.boards() {
        0 => format!("\nIt first failed on {}.\n", origin(found)),
        boards => format!(
            "\nIt had passed {} before it first failed, on {}.\n",
            counted(boards, "board"),
            origin(found)
        ),
    }
}

/// What the failure depends on.
pub fn explanation(counterexample: &Counterexample) -> String {
    let Counterexample { found, pattern, has_lesser_failure } = counterexample;
    let boards = counted(found.test.boards.len(), "board");
    let origin = origin(found);
    match pattern {
        Pattern::SmallestBoard | Pattern::OneBoard if *has_lesser_failure => {
            "This is the smallest board found with this verdict. A smaller one fails in another way.".to_owned()
        }
        Pattern::SmallestBoard => "This is the smallest board that it fails on.".to_owned(),
        Pattern::OneBoard => "This is the smallest failing board that was found.".to_owned(),
        Pattern::AfterOtherBoards => format!(
            "This failure comes only after another board, so look for state that is not reset between boards, \
             or for what it prints between answers. The shortest sequence found has {boards}."
        ),
        Pattern::LongFile => format!(
            "This failure comes only on long files, so look for an array or a counter that runs out. \
             The shortest one found has {boards}."
        ),
        Pattern::Sometimes { failed, executions } => format!(
            "It fails only sometimes: {failed} of {executions} times on this same input. \
             Look for uninitialised memory, randomness or a race."
        ),
        Pattern::Spelling => format!(
            "It fails on {origin}, but not on the same boards written as the statement has them. \
             `firenet validate` shows how that file differs."
        ),
        Pattern::Unknown if found.test.boards.len() == 1 => {
            format!("It fails on this board, from {origin}.")
        }
        Pattern::Unknown => format!("It fails on a file of {boards}, from {origin}."),
    }
}

pub fn whose(tested: &Tested) -> String {
    tested.whose.as_ref().map_or_else(|| "yours".to_owned(), submission::whose)
}

fn origin(found: &Found) -> String {
    let name = match &found.origin {
        Origin::Sample => "the sample",
        Origin::Traps => "the traps",
        Origin::Shapes => "the shapes",
        Origin::Extremes => "the extremes of the statement",
        Origin::Random => "random boards",
        Origin::Densities => "the largest boards, from nearly open to nearly full",
        Origin::Orders => "boards in mixed orders",
        Origin::LongFile => "the long file",
        Origin::Sweep => "the sweep",
        Origin::User(path) => &path.to_string_lossy(),
    };
    one_line(name)
}

/// The board that is to blame, if one is.
fn board(Found { test, failure, slowest, .. }: &Found) -> String {
    match (&test.boards[..], &failure.mismatch, slowest) {
        ([only], ..) => boards::with_best_placement(only, test.format, ""),
        ([_, ..], Some(Mismatch { board, .. }), _) => boards::with_best_placement(
            &test.boards[*board],
            test.format,
            &format!(" (board {})", board + 1),
        ),
        (_, _, Some(Slowest { index, time })) => wrapped(&format!(
            "No board exceeds the limit alone. The slowest, at {:.2} s, is board {}: {}.",
            time.as_secs_f64(),
            index + 1,
            boards::described(&test.boards[*index])
        )),
        _ => String::new(),
    }
}

/// After a time-out on the shapes, the name of the slow one.
fn shape(Found { test, failure, origin, slowest, .. }: &Found) -> String {
    let index = slowest.map(|slowest| slowest.index).or((test.boards.len() == 1).then_some(0));
    let index =
        index.filter(|_| *origin == Origin::Shapes && failure.verdict == Verdict::TimeLimit);
    let shape = index.and_then(|index| firenet_judge::shape_of(test.format, &test.boards[index]));
    shape
        .map(|it| wrapped(&format!("That is the shape `{}`. {}.", it.name(), it.purpose())))
        .unwrap_or_default()
}

fn outputs(Found { test, failure, .. }: &Found, mismatch: &Mismatch) -> String {
    let [expected, actual] =
        [&mismatch.expected, &mismatch.actual].map(|words| words_or_nothing(words));
    let is_one_word = |words: &[u8]| !words.contains(&b' ');
    if mismatch.flaw.is_none() && is_one_word(&mismatch.expected) && is_one_word(&mismatch.actual) {
        return format!("expected: {expected}\nactual:   {actual}\n");
    }
    let lines_each =
        test.expected.split_inclusive(|&byte| byte == b'\n').count() / test.boards.len().max(1);
    let skipped = if test.boards.len() > FEW_BOARDS { mismatch.board * lines_each } else { 0 };
    let quoted = |output: &[u8]| {
        let start: usize =
            output.split_inclusive(|&byte| byte == b'\n').take(skipped).map(<[u8]>::len).sum();
        quote_start(&output[start..], QUOTED_LINES)
    };
    let from = if skipped > 0 { format!(", from line {}", skipped + 1) } else { String::new() };
    let expected = quoted(&test.expected);
    let actual = quoted(&failure.execution.stdout);
    let flaw = mismatch.flaw.as_ref().map(causes::flaw);
    let remark = flaw.as_deref().or(surplus(failure.verdict, mismatch)).map(sentence);
    format!("expected{from}:\n{expected}actual{from}:\n{actual}{}", remark.unwrap_or_default())
}

/// The right answer is there, with more before it or after.
fn surplus(verdict: Verdict, Mismatch { expected, actual, .. }: &Mismatch) -> Option<&'static str> {
    let is_wrong = verdict == Verdict::WrongAnswer && !expected.is_empty();
    if is_wrong && actual.strip_prefix(&expected[..]).is_some_and(|rest| rest.starts_with(b" ")) {
        Some("it prints more after the right answer; look at how it tells that the input has ended")
    } else {
        let before = actual.strip_suffix(&expected[..]).filter(|_| is_wrong)?;
        before.ends_with(b" ").then_some(
            "it prints more before the right answer; a judge takes no prompts, labels or debugging",
        )
    }
}

fn ending(found: &Found, tested: &Tested) -> String {
    let Execution { ending, limits: given, .. } = found.failure.execution;
    let Limits { cpu, memory, output, .. } = tested.limits;
    let limit = match ending {
        Ending::CpuLimit if given.cpu > cpu => format!(
            " (it had {:.2} s for these {}; the limit for one is {} s, {})",
            given.cpu.as_secs_f64(),
            counted(found.test.boards.len(), "board"),
            cpu.as_secs_f64(),
            whose(tested)
        ),
        Ending::CpuLimit => format!(" (the limit is {} s, {})", cpu.as_secs_f64(), whose(tested)),
        Ending::WallLimit => format!(" of {} s", given.wall.as_millis() as f64 / 1000.0),
        Ending::MemoryLimit => format!(" (the limit is {} MiB, {})", memory >> 20, whose(tested)),
        Ending::OutputLimit => format!(" (the limit is {} MiB of output)", output >> 20),
        Ending::Exited(_) | Ending::Signalled(..) => String::new(),
    };
    sentence(&(causes::ending(ending) + &limit))
}
