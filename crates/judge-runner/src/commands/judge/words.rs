//! A verdict in words and pictures, for the person who wrote the submission.

use firenet_judge::{
    Allowance, Counterexample, Coverage, Ending, Pattern, Report, UserTest, Verdict, printable,
};
use firenet_solver::Solver;
use indicatif::HumanCount;

use super::Judged;
use crate::picture::text::Canvas;
use crate::terminal::{BAD, GOOD, counted, one_line, table};

/// The most lines, and characters of a line, that are quoted from a program.
const QUOTED: (usize, usize) = (12, 160);

/// The most lines of a compiler's words.
const COMPILER_LINES: usize = 60;

/// The longest side that is drawn, and the most lines of input that are printed.
const SHOWN_INPUT: usize = 130;

pub fn report(judged: &Judged) -> String {
    let verdict = judged.verdict();
    let style = if verdict == Verdict::Accepted { GOOD } else { BAD };
    let headline = format!(
        "{}: {style}{}{style:#} ({})\n",
        one_line(&judged.name),
        verdict.code(),
        verdict.meaning()
    );
    headline
        + &match &judged.report {
            Err(words) => quote(words, COMPILER_LINES, false),
            Ok(report @ Report { counterexample: None, .. }) => {
                format!("{}\n{}\n", coverage(report.coverage), usage(report))
            }
            Ok(report @ Report { counterexample: Some(found), .. }) => {
                counterexample(found, report)
            }
        }
}

/// A table with a row for each submission, and then the report on each that was rejected.
pub fn several(all: &[Judged]) -> String {
    let heading = ["submission", "verdict", "boards passed", "time", "memory"].map(String::from);
    let rows = all.iter().map(|judged| {
        let [boards, time, memory] = judged.report.as_ref().map_or_else(
            |_| Default::default(),
            |report| {
                let extent = if report.coverage.is_exhaustive() { "all " } else { "" };
                let boards = format!("{extent}{}", HumanCount(report.coverage.boards as u64));
                [boards, format!("{:.2} s", report.slowest.as_secs_f64()), memory(report.memory)]
            },
        );
        [one_line(&judged.name), judged.verdict().code().to_owned(), boards, time, memory]
    });
    let rejected = all.iter().filter(|judged| judged.verdict() != Verdict::Accepted);
    let reports: String = rejected.map(|judged| format!("\n{}", report(judged))).collect();
    table([heading].into_iter().chain(rows).collect()) + &reports
}

/// Says that a user's answer file is wrong, if it is.
pub fn disagreement(test: &UserTest) -> Option<String> {
    let (path, mismatch) = (test.answer_file.as_ref()?, test.disagreement.as_ref()?);
    let [proved, written] =
        [&mismatch.expected, &mismatch.actual].map(|words| words_or_nothing(words));
    let detail = mismatch
        .reason
        .clone()
        .unwrap_or_else(|| format!("it has {written}, but the proved answer is {proved}"));
    Some(format!(
        "{} disagrees with the solver on board {}: {detail}; the solver's answer is used",
        path.display(),
        mismatch.board + 1
    ))
}

/// What the failure depends on.
pub fn explanation(found: &Counterexample) -> String {
    let (boards, origin) = (counted(found.test.boards.len(), "board"), one_line(&found.origin));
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
        Pattern::Sometimes { failed, runs } => format!(
            "It fails only sometimes: in {failed} of {runs} runs on this same input. \
             Look for uninitialised memory, randomness or a race."
        ),
        Pattern::Spelling => format!(
            "It fails on {origin}, but not on the same boards written as the statement has them. \
             `firenet validate` shows how that file differs."
        ),
        Pattern::Unknown => format!("It fails on a file of {boards}, from {origin}."),
    }
}

fn counterexample(found: &Counterexample, report: &Report) -> String {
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
                quote(&test.expected, QUOTED.0, false),
                quote(&failure.run.stdout, QUOTED.0, false)
            );
        }
        None => {
            text += &sentence(&format!(
                "{}{}",
                failure.run.ending,
                limit(failure.run.ending, report.limits)
            ))
        }
    }
    // A crash loses buffered output, so there silence says nothing unless a file was missed.
    let missed_a_file =
        String::from_utf8_lossy(&failure.run.stderr).to_lowercase().contains("no such file");
    if failure.run.stdout.trim_ascii().is_empty() && (failure.mismatch.is_some() || missed_a_file) {
        text += "It printed nothing. The input comes on standard input, not from a file, and the answers go to standard output.\n";
    }
    if !failure.run.stderr.trim_ascii().is_empty() {
        text += &format!(
            "The end of its standard error:\n{}",
            quote(&failure.run.stderr, QUOTED.0, true)
        );
    }
    if found.pattern != Pattern::Spelling {
        text += &format!("\n{}", input(found));
    }
    text + &format!(
        "\nIt had passed {} before it first failed, on {}.\n",
        counted(report.coverage.boards, "board"),
        one_line(&found.origin)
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
        && first.rows() <= QUOTED.0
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

fn coverage(coverage: Coverage) -> String {
    let Coverage { boards, files, small, small_total, small_cells, larger, larger_total } =
        coverage;
    let [small_done, small_all, larger_done, larger_all] =
        [small, small_total, larger, larger_total].map(|count| HumanCount(count as u64));
    if coverage.is_exhaustive() {
        return format!("It is right on all {small_all} boards that the statement allows.");
    }
    if small_total == 0 {
        return format!(
            "It is right on your {}, with {}. No others were tried.",
            counted(files, "file"),
            counted(boards, "distinct board")
        );
    }
    let swept = if larger_total == 0 {
        format!("{small_done} of the {small_all} boards that the statement allows")
    } else {
        format!(
            "{small_done} of the {small_all} boards with up to {small_cells} cells and 4 a side, and on \
             {larger_done} of {larger_all} larger shapes and random boards"
        )
    };
    let reason = if small + larger < small_total + larger_total {
        "The budget ran out before the rest; raise it with --budget."
    } else {
        "The statement allows too many boards to try them all."
    };
    format!(
        "It is right on {}, and in the sweep on {swept}.\n{reason}",
        counted(files, "contest-sized file")
    )
}

fn usage(report: &Report) -> String {
    let (Allowance { cpu, memory: allowed, .. }, slowest) =
        (report.limits, report.slowest.as_secs_f64());
    format!(
        "At most {slowest:.2} s and {} a file; the limits are {} s and {} MiB.",
        memory(report.memory),
        cpu.as_secs_f64(),
        allowed >> 20
    )
}

/// A program that is both small and quick is over before it can be measured.
fn memory(bytes: u64) -> String {
    if bytes == 0 {
        "a few MiB".to_owned()
    } else {
        format!("{:.1} MiB", bytes as f64 / f64::from(1 << 20))
    }
}

fn sentence(clause: &str) -> String {
    let mut letters = clause.chars();
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .chain(".\n".chars())
        .collect()
}

fn words_or_nothing(words: &[u8]) -> String {
    if words.is_empty() { "nothing".to_owned() } else { clipped(words) }
}

fn clipped(line: &[u8]) -> String {
    let line = line.strip_suffix(b"\r").unwrap_or(line);
    printable(&line[..line.len().min(QUOTED.1)]) + if line.len() > QUOTED.1 { "..." } else { "" }
}

/// The first or the last lines of a program's words, indented.
fn quote(bytes: &[u8], most: usize, from_end: bool) -> String {
    let lines = bytes.strip_suffix(b"\n").unwrap_or(bytes).split(|&byte| byte == b'\n');
    let left_out = lines.clone().count().saturating_sub(most);
    let shown = lines.skip(if from_end { left_out } else { 0 }).take(most);
    let shown: String = shown.map(|line| format!("    {}\n", clipped(line))).collect();
    match (left_out, from_end) {
        (0, _) => shown,
        (_, true) => format!("    ...\n{shown}"),
        (_, false) => format!("{shown}    ... and {}\n", counted(left_out, "more line")),
    }
}
