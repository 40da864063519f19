//! An input on which a submission failed, in words and pictures.

use firenet_judge::{
    Allowance, Counterexample, Ending, Origin, Pattern, Report, Verdict, printable,
};
use firenet_solver::Solver;

use super::canvas::Canvas;
use super::text::{counted, one_line, quote_end, quote_start, sentence, words_or_nothing};

/// The most lines that are quoted from a program.
const QUOTED_LINES: usize = 12;

/// The longest side that is drawn, and the most lines of input that are printed.
const SHOWN_INPUT: usize = 130;

fn origin(origin: &Origin) -> String {
    match origin {
        Origin::Sample => "the sample".to_owned(),
        Origin::Traps => "the traps".to_owned(),
        Origin::Shapes => "the shapes".to_owned(),
        Origin::Random => "random boards".to_owned(),
        Origin::Sweep => "the sweep".to_owned(),
        Origin::User(path) => one_line(&path.to_string_lossy()),
    }
}

/// What the failure depends on.
pub fn explanation(found: &Counterexample) -> String {
    let (boards, origin) = (counted(found.test.boards.len(), "board"), origin(&found.origin));
    match found.pattern {
        Pattern::SmallestBoard => "This is the smallest board that it fails on.".to_owned(),
        Pattern::OneBoard => "This is the smallest failing board that was found.".to_owned(),
        Pattern::AfterOtherBoards => format!(
            "It fails only after another board, so look for state that is not reset between boards, \
             or for what it prints between answers. The shortest sequence found has {boards}."
        ),
        Pattern::LongFile => format!(
            "It fails only on long files, so look for an array or a counter that runs out. \
             The shortest one found has {boards}."
        ),
        Pattern::Sometimes { failed, executions } => format!(
            "It fails only sometimes: in {failed} of {executions} executions on this same input. \
             Look for uninitialised memory, randomness or a race."
        ),
        Pattern::Spelling => format!(
            "It fails on {origin}, but not on the same boards written as the statement has them. \
             `firenet validate` shows how that file differs."
        ),
        Pattern::Unknown => format!("It fails on a file of {boards}, from {origin}."),
    }
}

pub fn counterexample(found: &Counterexample, report: &Report) -> String {
    let Counterexample { test, failure, .. } = found;
    let mut text = explanation(found) + "\n";
    let only_board = (test.boards.len() == 1).then_some(0);
    let index = failure.mismatch.as_ref().map(|mismatch| mismatch.board).or(only_board);
    let board = index.and_then(|index| Some((index, test.boards.get(index)?)));
    if let Some((index, board)) =
        board.filter(|(_, board)| board.rows().max(board.cols()) <= SHOWN_INPUT)
    {
        let which =
            if only_board.is_some() { String::new() } else { format!(" on board {}", index + 1) };
        let picture =
            Canvas::new(board, test.format).with_blockhouses(&Solver::new().solve(board).placement);
        text += &format!("O marks a largest placement{which}:\n\n{}", picture.lines("    "));
    }
    text.push('\n');
    match &failure.mismatch {
        Some(mismatch) if failure.verdict == Verdict::WrongAnswer && mismatch.reason.is_none() => {
            text += &format!(
                "expected: {}\nactual:   {}\n",
                words_or_nothing(&mismatch.expected),
                words_or_nothing(&mismatch.actual)
            );
        }
        Some(mismatch) => {
            text.extend(mismatch.reason.as_deref().map(sentence));
            text += &format!(
                "expected:\n{}actual:\n{}",
                quote_start(&test.expected, QUOTED_LINES),
                quote_start(&failure.execution.stdout, QUOTED_LINES)
            );
        }
        None => {
            text += &sentence(&format!(
                "{}{}",
                failure.execution.ending,
                limit(failure.execution.ending, report.limits)
            ))
        }
    }
    // A crash loses buffered output, so there silence says nothing unless a file was missed.
    let missed_a_file =
        String::from_utf8_lossy(&failure.execution.stderr).to_lowercase().contains("no such file");
    if failure.execution.stdout.trim_ascii().is_empty()
        && (failure.mismatch.is_some() || missed_a_file)
    {
        text += "It printed nothing. The input comes on standard input, not from a file, and the answers go to standard output.\n";
    }
    if !failure.execution.stderr.trim_ascii().is_empty() {
        text += &format!(
            "The end of its standard error:\n{}",
            quote_end(&failure.execution.stderr, QUOTED_LINES)
        );
    }
    if found.pattern != Pattern::Spelling {
        text += &format!("\n{}", input(found));
    }
    text + &format!(
        "\nIt had passed {} before it first failed, on {}.\n",
        counted(report.coverage.boards(), "board"),
        origin(&found.origin)
    )
}

fn input(Counterexample { test, .. }: &Counterexample) -> String {
    let input = printable(&test.input).replace("\\r\n", "\n");
    if input.lines().count() <= SHOWN_INPUT {
        return format!("Input, ready to paste:\n{}\n", input.trim_end());
    }
    let mut text = format!(
        "The input has {}; `--json` prints it whole.\n",
        counted(input.lines().count(), "line")
    );
    if let [first, _, ..] = &test.boards[..]
        && first.rows() <= QUOTED_LINES
        && test.boards.iter().all(|board| board == first)
    {
        text += &format!(
            "Every board in it is this one:\n{}",
            Canvas::new(first, test.format).lines("    ")
        );
    }
    text
}

fn limit(ending: Ending, limits: Allowance) -> String {
    match ending {
        Ending::CpuLimit => format!(" (the limit is {} s)", limits.cpu.as_secs_f64()),
        Ending::WallLimit => format!(" of {} s", limits.wall().as_secs_f64()),
        Ending::MemoryLimit => format!(" (the limit is {} MiB)", limits.memory >> 20),
        Ending::OutputLimit => format!(" (the limit is {} MiB of output)", limits.output >> 20),
        Ending::Exited(_) | Ending::Signalled(..) => String::new(),
    }
}
