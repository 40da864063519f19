//! A class's grades: the table, the CSV, the groups, and each student's feedback.

use std::io;
use std::path::Path;

use firenet_judge::{Error, Examined, Found, Pattern, Score, Verdict};

use super::text::{counted, one_line, table, words_or_nothing, wrapped};
use super::verdict::{self, Judged};
use super::{boards, submission};

/// Has Excel read the names as UTF-8.
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// The most names that are listed for a group.
const NAMES: usize = 8;

pub struct Grades<'a> {
    class: &'a [Judged],
    /// How many boards all were scored on.
    boards: usize,
    groups: Vec<Vec<usize>>,
}

impl<'a> Grades<'a> {
    pub fn new(class: &'a [Judged], boards: usize) -> Self {
        let examined: Vec<_> = class.iter().map(|judged| judged.outcome.as_ref().ok()).collect();
        Self { class, boards, groups: firenet_judge::groups(&examined) }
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
            let right = score(judged).map(|score| score.right);
            let group = self.groups.iter().position(|members| members.contains(&index));
            let [right, tried, group] =
                [right, right.and(Some(self.boards)), group.map(|group| group + 1)]
                    .map(|number| number.map(|number| number.to_string()).unwrap_or_default());
            [
                one_line(&judged.name),
                judged.code().to_owned(),
                right,
                tried,
                group,
                one_line(&note(judged, self.boards)),
            ]
        })
    }

    fn group(&self, members: &[usize], number: usize) -> Option<String> {
        let first = &self.class[members[0]];
        let examined = first.outcome.as_ref().ok()?;
        let found = examined.report.found()?;
        let mut names: Vec<_> =
            members.iter().take(NAMES).map(|&index| one_line(&self.class[index].name)).collect();
        names
            .extend((members.len() > NAMES).then(|| format!("and {} more", members.len() - NAMES)));
        let mistake = examined.diagnosis.as_ref().and_then(|diagnosis| diagnosis.same_as);
        let cause =
            mistake.map(|mistake| wrapped(&format!("{}: {}", mistake.name, mistake.explanation)));
        Some(format!(
            "\n{}{}{}{}",
            wrapped(&format!("Group {number}, {}: {}", first.code(), names.join(", "))),
            cause.unwrap_or_default(),
            wrapped(&format!("It {}.", symptom(examined, found))),
            boards::input(&found.test, "The smallest input found"),
        ))
    }
}

/// The judge's whole explanation of one submission, and nothing about any other.
pub fn feedback(judged: &Judged, boards: usize) -> String {
    let score = score(judged)
        .map(|score| format!("Score: right on {} of {}.\n", score.right, counted(boards, "board")));
    let report = match (&judged.outcome, judged.verdict()) {
        (Err(error), None) => {
            format!("{} was not judged: {}\n", one_line(&judged.name), one_line(&reason(error)))
        }
        _ => verdict::whole(judged),
    };
    let mut text = format!("{}\n{report}", score.unwrap_or_default());
    // The student has no `--save` to fetch an input that the report leaves out.
    if let Ok(examined) = &judged.outcome {
        let test = examined.telling_test().filter(|test| !boards::is_printed(test));
        text.extend(
            test.map(|test| {
                format!("\nThe whole input:\n{}", firenet_judge::printable(&test.input))
            }),
        );
    }
    anstream::adapter::strip_str(&text).to_string()
}

fn score(judged: &Judged) -> Option<Score> {
    match &judged.outcome {
        Ok(examined) => examined.score,
        Err(Error::Compile(_)) => Some(Score { right: 0, not_reached: 0 }),
        Err(_) => None,
    }
}

fn note(judged: &Judged, boards: usize) -> String {
    let examined = match &judged.outcome {
        Ok(examined) => examined,
        Err(Error::Compile(refusal)) => {
            return refusal.hints.first().map_or("does not compile".to_owned(), submission::hint);
        }
        Err(error) => return reason(error),
    };
    let mistake = examined.diagnosis.as_ref().and_then(|diagnosis| diagnosis.same_as);
    let mut remarks = vec![match (mistake, examined.report.found()) {
        (Some(mistake), _) => mistake.name.to_owned(),
        (_, Some(found)) => symptom(examined, found),
        _ if examined.report.coverage.is_exhaustive() => "right on every board".to_owned(),
        _ => format!(
            "right on all that were tried, {}",
            counted(examined.report.coverage.boards(), "board")
        ),
    }];
    match examined.score {
        Some(Score { not_reached: left @ 1.., .. }) => {
            remarks.push(format!("{} not reached after time-outs", counted(left, "board")))
        }
        Some(Score { right, .. }) if right == boards && examined.report.found().is_some() => {
            let is_layout = examined.report.verdict() == Verdict::PresentationError;
            let reason = if is_layout {
                "layout is not scored"
            } else {
                "the failure does not show on the scored boards"
            };
            remarks.push(reason.to_owned());
        }
        _ => {}
    }
    if let Some((finding, _)) = examined.hazard() {
        remarks.push(format!("hazard: {}", submission::finding(finding)));
    }
    remarks.join("; ")
}

/// Why a submission was not judged, with advice that suits a class.
fn reason(error: &Error) -> String {
    let Error::UnknownKind(path, ..) = error else { return error.to_string() };
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    match ["zip", "rar", "7z", "tar", "gz", "tgz"].iter().any(|archive| extension == *archive) {
        true => "an archive, which must be unpacked first".to_owned(),
        false => "not source code, or its name does not end as such".to_owned(),
    }
}

/// What went wrong and on what, to follow "it".
fn symptom(examined: &Examined, Found { test, failure, .. }: &Found) -> String {
    let what = match &failure.mismatch {
        Some(it) if it.reason.is_none() => format!(
            "prints {} for {}",
            words_or_nothing(&it.actual),
            words_or_nothing(&it.expected)
        ),
        _ => format!("gets {} ({})", failure.verdict.code(), failure.verdict.meaning()),
    };
    let on = match (examined.report.counterexample.as_ref().map(|it| it.pattern), &test.boards[..])
    {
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
