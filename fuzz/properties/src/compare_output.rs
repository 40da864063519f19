//! Each kind of change to a right output gets the verdict that it should.

use firenet_judge::{Test, Verdict, compare, printable};
use firenet_parser::{Answers, Format};

use crate::boards;
use crate::case::Case;
use crate::choices::Choices;

pub fn draw(choices: &mut Choices<'_>) -> Case {
    let (mut case, scale) = (Case::default(), choices.allowance(1, 32));
    // Only a placement needs the whole engine, which costs and covers more than all the rest.
    let is_allowed = |format: &&Format| scale >= 4 || format.answers != Answers::Placement;
    let format = Some(boards::format(choices)).filter(is_allowed).unwrap_or(Format::FIRENET);
    case.set_text("format", format.name);
    case.set_text("line_end", choices.pick(&["\n", "\r\n", " \n", "\t \r\n"]));
    case.set_text("last_line_end", choices.pick(&["", "\n", " ", "\r\n\r\n"]));
    case.set_number("edited_line", choices.below(32));
    case.set_text("space", choices.pick(&[" ", "\n", "\t"]));
    case.set_text("junk", choices.pick(&["0", "-", "+", "\0", "\u{a0}", "99"]));
    case.set_number("right_bytes", choices.below(64));
    // The largest have answers of two digits.
    let cells = if format.answers == Answers::Placement || scale == 32 { 36 } else { 4 };
    case.boards = boards::file(choices, format, scale.min(5), cells);
    case.set_text("then", choices.rest());
    case
}

pub fn check(case: &Case) {
    let test = Test::new(case.format(), case.boards.clone());
    check_edits(case, &test);
    check_any_bytes(case, &test);
}

/// The verdict, and the board at which it is earned.
fn judged(test: &Test, actual: &[u8]) -> Option<(Verdict, usize)> {
    let mismatch = compare(test.format, &test.boards, &test.expected, actual)?;
    Some((mismatch.verdict, mismatch.board))
}

fn check_edits(case: &Case, test: &Test) {
    let lists_places = test.format.answers == Answers::Placement;
    let mut lines: Vec<_> = str::from_utf8(&test.expected).unwrap().lines().collect();
    if lists_places {
        lines[1..].reverse();
    }
    let (line_end, last_line_end) = (case.word("line_end"), case.word("last_line_end"));
    let expect = |lines: &[&str], verdict: Option<(Verdict, usize)>| {
        let actual = lines.join(line_end) + last_line_end;
        assert_eq!(judged(test, actual.as_bytes()), verdict, "on the output {actual:?}");
    };
    expect(&lines, None);

    let line = case.number("edited_line").unwrap_or(0) % lines.len();
    let board = line * test.boards.len() / lines.len();
    let expect_with_line = |text: &str, verdict| {
        expect(&[&lines[..line], &[text], &lines[line + 1..]].concat(), Some((verdict, board)));
    };
    expect_with_line(&[case.word("space"), lines[line]].concat(), Verdict::PresentationError);
    expect_with_line(&[case.word("junk"), lines[line]].concat(), Verdict::WrongAnswer);
    if lists_places && line > 1 {
        expect_with_line(lines[1], Verdict::WrongAnswer);
    }
    expect(&lines[..line], Some((Verdict::WrongAnswer, board)));
    expect(&[&lines[..], &["1"]].concat(), Some((Verdict::WrongAnswer, test.boards.len() - 1)));
}

/// Any bytes at all are wrong unless they have the right words, and are safe to show.
fn check_any_bytes(case: &Case, test: &Test) {
    let kept = case.number("right_bytes").unwrap_or(0).min(test.expected.len());
    let actual = [&test.expected[..kept], case.text("then")].concat();
    let [text, right] = [&actual, &test.expected].map(|bytes| String::from_utf8_lossy(bytes));
    let has_right_words = text.split_ascii_whitespace().eq(right.split_ascii_whitespace());
    let is_wrong = matches!(judged(test, &actual), Some((Verdict::WrongAnswer, _)));
    let may_be_another_placement = test.format.answers == Answers::Placement && !has_right_words;
    assert!(is_wrong != has_right_words || may_be_another_placement, "on the output {text:?}");
    let is_safe = |letter: char| !letter.is_control() || "\n\t".contains(letter);
    assert!(printable(&actual).chars().all(is_safe), "on the output {text:?}");
}
