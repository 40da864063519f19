//! Gradebooks as Canvas and Moodle write them, and as spreadsheets save them again.

use firenet_classroom::error::GradebookError;
use firenet_classroom::gradebook::{Gradebook, Mark};

const CANVAS: &str = "Student,ID,SIS User ID,Section,Quiz (7),Fire Net (8),Current Score
,,,,,Manual Posting,
    Points Possible,,,,5.00,10.00,(read only)
\"Doe, Zoë\",11,007,A,4.50,,90.00
\"Roe, Al\",12,008,A,3.00,2.00,60.00
";

const MOODLE: &str = "Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed,\
Last modified (submission),Last modified (grade),Feedback comments
Participant 11,Zoë Doe,Submitted,,10.00,Yes,\"Monday, 9:00\",-,Good start.
Participant 12,Al Roe,No submission,2.00,10.00,Yes,-,-,
";

fn filled(bytes: &[u8], column: Option<&str>) -> Vec<u8> {
    let book = Gradebook::parse(bytes, column).unwrap();
    assert_eq!(book.points(), Some(10.0));
    assert_eq!(Vec::from_iter(book.students().into_iter().map(|it| it.id)), ["11", "12"]);
    let mark = |id| Mark { id, score: "4.5", comment: "WA".into() };
    book.filled(&[mark("11"), mark("99")]).unwrap()
}

/// Each way of saving must change the file and its filled copy alike.
fn check(empty: &str, full: &str, column: Option<&str>) {
    let with = |separator: &str, text: &str| {
        let mut rows = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
        let line = |row: csv::StringRecord| Vec::from_iter(&row).join(separator) + "\n";
        rows.records().map(|row| line(row.unwrap())).collect::<String>()
    };
    let with_commas = |text: &str| with(";", text).replace(".0", ",0").replace(".5", ",5");
    type Save<'a> = &'a dyn Fn(&str) -> Vec<u8>;
    let ways: [Save<'_>; 6] = [
        &|text| text.into(),
        &|text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        &|text| with_commas(text).into(),
        &|text| format!("sep=;\n{}", with(";", text)).into(),
        &|text| text.replace(".00", "").into(),
        &|text| encoding_rs::WINDOWS_1252.encode(text).0.into(),
    ];
    for save in ways {
        let actual = filled(&save(empty), column);
        assert_eq!(actual.escape_ascii().to_string(), save(full).escape_ascii().to_string());
    }
    let with_mark = |text| format!("\u{feff}{}", with("\t", text));
    let utf16: Vec<_> = with_mark(empty).encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(filled(&utf16, column), with_mark(full).as_bytes());
}

#[test]
fn only_the_score_changes_in_canvas() {
    let full = CANVAS.replace("4.50,,", "4.50,4.5,");
    check(CANVAS, &full, Some("fire net"));
    assert_eq!(filled(CANVAS.as_bytes(), Some("Fire Net (8)")), full.as_bytes());
}

#[test]
fn only_the_score_and_the_comment_change_in_moodle_in_any_language() {
    let full = MOODLE.replace(",,10.00", ",4.5,10.00").replace("start.", "start. Firenet: WA");
    check(MOODLE, &full, None);
    let earlier = full.replace("WA", "CE").replace("4.5", "0");
    assert_eq!(filled(earlier.as_bytes(), None), full.as_bytes(), "our own comment is replaced");
    let in_german = |text: &str| {
        let translated =
            text.replace("Participant ", "Teilnehmer/in").replace("Grade", "Bewertung");
        translated.replace("Feedback comments", "Feedback als Kommentar")
    };
    check(&in_german(MOODLE), &in_german(&full), None);
}

#[test]
fn a_worksheet_without_comments_gets_none() {
    let without = |text: &str| -> String {
        text.lines().map(|line| format!("{}\n", line.rsplit_once(',').unwrap().0)).collect()
    };
    let full = without(MOODLE).replace(",,10.00", ",4.5,10.00");
    assert_eq!(filled(without(MOODLE).as_bytes(), None), full.as_bytes());
}

#[test]
fn canvas_columns_may_be_moved_and_ids_may_gain_decimals() {
    let moved = "ID,Fire Net (8),Student\n,10,Points Possible\n11.0,,Zoë\n12.0,2,Al\n";
    assert_eq!(filled(moved.as_bytes(), None), moved.replace("11.0,", "11.0,4.5").as_bytes());
}

#[test]
fn an_english_worksheet_may_have_columns_moved_or_added() {
    let moved = "Full name,Grade,Bonus,Maximum Grade,Identifier,,,,Notes
Zoë,,,10,Participant 11,,,,
Al,2,1,10,Participant 12,,,,
";
    assert_eq!(filled(moved.as_bytes(), None), moved.replace("Zoë,", "Zoë,4.5").as_bytes());
}

#[test]
fn a_line_of_spaces_is_no_row() {
    let in_german = |text: &str| format!("  \n{}  \n", text.replace("Grade", "Bewertung"));
    let full = MOODLE.replace(",,10.00", ",4.5,10.00").replace("start.", "start. Firenet: WA");
    assert_eq!(filled(in_german(MOODLE).as_bytes(), None), in_german(&full).as_bytes());
}

#[test]
fn an_excused_student_stays_excused() {
    let excused = CANVAS.replace("4.50,,", "4.50,EX,");
    assert_eq!(filled(excused.as_bytes(), Some("Fire Net")), excused.as_bytes());
}

#[test]
fn a_separator_of_thousands_is_not_taken_for_a_decimal_mark() {
    for text in [CANVAS, MOODLE] {
        let column = (text == CANVAS).then_some("Fire Net");
        let book = Gradebook::parse(text.replace("10.00", "\"1,000\"").as_bytes(), column).unwrap();
        assert_eq!(book.points(), None);
        let filled = book.filled(&[Mark { id: "11", score: "4.5", comment: "WA".into() }]).unwrap();
        assert!(String::from_utf8(filled).unwrap().contains(",4.5,"));
    }
}

#[test]
fn no_column_is_guessed() {
    for column in [None, Some("Section"), Some("Fire")] {
        let Err(GradebookError::WhichColumn(choices)) = Gradebook::parse(CANVAS.as_bytes(), column)
        else {
            panic!()
        };
        assert_eq!(choices, ["Quiz (7)", "Fire Net (8)"]);
    }
    for text in ["", "name,mark\nAl,3\n", "\u{1}\"", "ID\n"] {
        assert!(matches!(Gradebook::parse(text.as_bytes(), None), Err(GradebookError::Unknown)));
    }
}

#[test]
fn utf16_without_its_mark_is_refused_for_its_encoding() {
    let saved: Vec<_> = MOODLE.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(matches!(Gradebook::parse(&saved, None), Err(GradebookError::NotText)));
}
