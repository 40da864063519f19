//! What a comparison says about a wrong output. The fuzz target checks which verdict it gives.

use firenet_board::Board;
use firenet_parser::Format;
use firenet_problem::compare::compare;
use firenet_problem::verdict::Verdict;

/// The verdict, the board, the words due, the words given and the flaw.
fn said(format: &str, boards: &[&str], expected: &str, actual: &str) -> Option<String> {
    let boards: Vec<Board> = boards.iter().map(|text| text.parse().unwrap()).collect();
    let format = Format::named(format).unwrap();
    let found = compare(format, &boards, expected.as_bytes(), actual.as_bytes())?;
    let verdict = if found.verdict == Verdict::WrongAnswer { "WA" } else { "PE" };
    let [due, given] = [found.expected, found.actual].map(|it| String::from_utf8(it).unwrap());
    let flaw = found.flaw.map(|flaw| format!("{flaw:?}")).unwrap_or_default();
    Some(format!("{verdict} {} [{due}] [{given}] {flaw}", found.board))
}

#[test]
fn only_the_words_of_the_first_wrong_board_are_shown() {
    let expected = "Case :1\n1\nCase :2\n0\nCase :3\n1\n";
    let said = |from, to| said("zoj1654", &[".", "X", "."], expected, &expected.replace(from, to));
    assert_eq!(said("\n", " \r\n"), None);
    assert_eq!(said(":1\n1", ":1\n7").unwrap(), "WA 0 [Case :1 1] [Case :1 7] ");
    assert_eq!(said("\n0", "\n7").unwrap(), "WA 1 [Case :2 0] [Case :2 7] ");
    assert_eq!(said(":3\n1", ":3\n1 and more").unwrap(), "WA 2 [Case :3 1] [Case :3 1 and more] ");
    let layout = "PE 1 [Case :2 0] [Case :2 0] Layout";
    assert!(said("\n0", "\n 0").unwrap().starts_with(layout));
    assert!(said(":1\n1", ":1\n 1").unwrap().starts_with("PE 0 "));
}

#[test]
fn any_legal_placement_is_right_and_any_other_is_explained() {
    let said = |actual| said("ceoi2002", &["... ..."], "2\n1 1\n2 2\n", actual);
    assert_eq!(said("2\n2 3\n1 2\n"), None);
    for (actual, start) in [
        ("1\n1 1\n", "WA 0 [2] [1] "),
        ("2 2 3 1 2\n", "PE 0 [2] [2] Layout"),
        ("2\n1 1\n", "WA 0 [2] [2] WrongLength { count: 2, numbers: 2 }"),
        ("2\n1 1\n2 2 2\n", "WA 0 [2] [2] WrongLength { count: 2, numbers: 5 }"),
        ("2\n1 1\n2 02\n", "WA 0 [2] [2] NotNumbers"),
        ("2\n1 1\n3 2\n", "WA 0 [2] [2] OffBoard { row: 3, col: 2 }"),
        ("2\n1 1\n2 4\n", "WA 0 [2] [2] OffBoard { row: 2, col: 4 }"),
        ("2\n1 1\n2 0\n", "WA 0 [2] [2] OffBoard { row: 2, col: 0 }"),
        ("2\n1 1\n1 3\n", "WA 0 [2] [2] Illegal(Hit("),
    ] {
        let said = said(actual).unwrap();
        assert!(said.starts_with(start), "{actual:?} gave {said}");
    }
}
