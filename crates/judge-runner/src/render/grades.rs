//! A class's grades: the table, the CSV, the groups, and each student's feedback.

use std::io;
use std::path::Path;

use firenet_judge::{Error, Found, Outcome, Pattern, Report, Score, Verdict};

use super::text::{counted, one_line, table, words_or_nothing, wrapped};
use super::verdict::{self, Judged, NOT_EXHAUSTIVE};
use super::{boards, causes, submission};

/// Has Excel read the names as UTF-8.
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// The most names that are listed for a group.
const NAMES: usize = 8;

pub struct Grades<'a> {
    class: &'a [Judged],
    groups: Vec<Vec<usize>>,
}

impl<'a> Grades<'a> {
    pub fn new(class: &'a [Judged]) -> Self {
        let reports: Vec<_> = class.iter().map(|judged| judged.report.as_ref().ok()).collect();
        Self { class, groups: firenet_judge::groups(&reports) }
    }

    pub fn csv(&self) -> io::Result<Vec<u8>> {
        let mut csv = csv::WriterBuilder::new()
            .terminator(csv::Terminator::CRLF)
            .from_writer(Vec::from(BYTE_ORDER_MARK));
        csv.write_record([
            "submission",
            "verdict",
            "boards_right",
            "boards_tried",
            "group",
            "note",
        ])?;
        self.rows().try_for_each(|row| csv.write_record(row.map(without_formula)))?;
        csv.into_inner().map_err(|error| error.into_error())
    }

    /// `expected` is how many submissions there are, finished or not.
    pub fn summary(&self, expected: usize, out: &Path) -> String {
        let heading = ["submission", "verdict", "right", "of", "group", "note"].map(String::from);
        let mut text = table([heading].into_iter().chain(self.rows()));
        text.extend(
            self.groups.iter().zip(1..).filter_map(|(members, number)| self.group(members, number)),
        );
        if self.class.len() < expected {
            text += &format!(
                "\nInterrupted after {} of {}.",
                self.class.len(),
                counted(expected, "submission")
            );
        }
        text + &format!(
            "\nThe grades and the feedback are in {}.\n",
            one_line(&out.to_string_lossy())
        )
    }

    fn rows(&self) -> impl Iterator<Item = [String; 6]> {
        self.class.iter().enumerate().map(|(index, judged)| {
            let score = judged.report.as_ref().ok().and_then(|report| report.score);
            let group = self.groups.iter().position(|members| members.contains(&index));
            let cell = |number: Option<usize>| number.map(|it| it.to_string()).unwrap_or_default();
            [
                one_line(&judged.name),
                judged.code().to_owned(),
                cell(score.map(|score| score.right)),
                cell(score.map(|score| score.out_of)),
                cell(group.map(|group| group + 1)),
                one_line(&judged.report.as_ref().map_or_else(reason, note)),
            ]
        })
    }

    fn group(&self, members: &[usize], number: usize) -> Option<String> {
        let first = &self.class[members[0]];
        let report = first.report.as_ref().ok()?;
        let found = report.found()?;
        let mut names: Vec<_> =
            members.iter().take(NAMES).map(|&index| one_line(&self.class[index].name)).collect();
        names
            .extend((members.len() > NAMES).then(|| format!("and {} more", members.len() - NAMES)));
        let cause = report
            .mistake()
            .map(|mistake| wrapped(&format!("{}: {}", mistake.name, mistake.explanation)));
        Some(format!(
            "\n{}{}{}{}",
            wrapped(&format!("Group {number}, {}: {}", first.code(), names.join(", "))),
            cause.unwrap_or_default(),
            wrapped(&format!("It {}.", symptom(report, found))),
            boards::input(&found.test, "The smallest input found"),
        ))
    }
}

/// The judge's whole explanation of one submission, and nothing about any other.
pub fn feedback(judged: &Judged) -> String {
    let report = match &judged.report {
        Ok(report) => report,
        Err(error) => {
            let name = one_line(&judged.name);
            return format!("\n{name} was not judged: {}\n", one_line(&reason(error)));
        }
    };
    let score = report.score.map(|Score { right, out_of, .. }| {
        format!("Score: right on {right} of {}.\n", counted(out_of, "board"))
    });
    let mut text = format!("{}\n{}", score.unwrap_or_default(), verdict::whole(judged));
    // The student has no `--save` to fetch an input that the report leaves out.
    if let Some(test) = report.telling_test().filter(|test| !boards::is_printed(test)) {
        text += &format!("\nThe whole input:\n{}", firenet_judge::printable(&test.input));
    }
    anstream::adapter::strip_str(&text).to_string()
}

fn note(report: &Report) -> String {
    let first = match &report.outcome {
        Outcome::CompileError { .. } => {
            report.hints.first().map_or("does not compile".to_owned(), submission::hint)
        }
        Outcome::Rejected(_, counterexample) => match report.mistake() {
            Some(mistake) => mistake.name.to_owned(),
            None => symptom(report, &counterexample.found),
        },
        Outcome::Accepted(_) => match verdict::partly_tried(report) {
            Some(boards) => {
                format!("right on the {} tried, but {NOT_EXHAUSTIVE}", counted(boards, "board"))
            }
            None => "right on every board".to_owned(),
        },
    };
    let hazard =
        report.hazard().map(|found| format!("hazard: {}", submission::deed(&found.hazard)));
    let remarks = [Some(first), remark_on_the_score(report), hazard];
    Vec::from_iter(remarks.into_iter().flatten()).join("; ")
}

fn remark_on_the_score(report: &Report) -> Option<String> {
    let Some(Score { right, out_of, not_reached }) = report.score else {
        return Some("its score could not be measured".to_owned());
    };
    if not_reached > 0 {
        Some(format!("{} not reached after time-outs", counted(not_reached, "board")))
    } else if right < out_of || report.found().is_none() {
        None
    } else if report.verdict() == Verdict::PresentationError {
        Some("layout is not scored".to_owned())
    } else {
        Some("the failure does not show on the scored boards".to_owned())
    }
}

/// Why a submission was not judged, with advice that suits a class.
fn reason(error: &Error) -> String {
    let Error::UnknownKind { path, .. } = error else { return causes::error(error) };
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    match ["zip", "rar", "7z", "tar", "gz", "tgz"].iter().any(|archive| extension == *archive) {
        true => "an archive, which must be unpacked first".to_owned(),
        false => "not source code, or its name does not end as such".to_owned(),
    }
}

/// What went wrong and on what, to follow "it".
fn symptom(report: &Report, Found { test, failure, .. }: &Found) -> String {
    let what = match &failure.mismatch {
        Some(it) if it.flaw.is_none() => format!(
            "prints {} for {}",
            words_or_nothing(&it.actual),
            words_or_nothing(&it.expected)
        ),
        _ => format!("gets {} ({})", failure.verdict.code(), failure.verdict.meaning()),
    };
    let on = match (report.counterexample().map(|it| it.pattern), &test.boards[..]) {
        (Some(Pattern::Sometimes { .. }), _) => "at times".to_owned(),
        (Some(Pattern::AfterOtherBoards), _) => "after another board".to_owned(),
        (_, [board]) => format!("on a board of {} × {}", board.rows(), board.cols()),
        (_, boards) => format!("on a file of {}", counted(boards.len(), "board")),
    };
    format!("{what} {on}")
}

/// A spreadsheet takes a cell that begins with one of these for a formula. Where lists are parted
/// by semicolons, it begins a cell after each of those too.
fn without_formula(cell: String) -> String {
    let is_formula = |part: &str| {
        part.trim_start_matches([' ', '"'])
            .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
    };
    cell.split_inclusive(';')
        .flat_map(|part| [if is_formula(part) { "'" } else { "" }, part])
        .collect()
}
