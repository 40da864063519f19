//! Gradebooks as Canvas and Moodle write them, and as spreadsheets save them again.

use firenet_classroom::error::{GradebookError, TableError};
use firenet_classroom::gradebook::Gradebook;
use firenet_classroom::gradebook::filling::{Filling, Mark, WrittenScores};
use firenet_classroom::timing::Timing;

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

fn mark(student: usize, score: f64) -> Mark {
    Mark { student, score: Some(score), points: 10.0, verdict: "WA".into(), note: "note".into() }
}

const OURS: &str = "Firenet: WA, 4.5 of 10 [note]";

/// The first student gets 4.5.
fn filled(bytes: &[u8], column: Option<&str>) -> Vec<u8> {
    let book = Gradebook::parse(bytes, column).unwrap();
    assert_eq!(book.points(), Some(10.0));
    assert_eq!(Vec::from_iter(book.students().iter().map(|it| &it.id)), ["11", "12"]);
    book.filled(&[mark(0, 4.5)], &mut WrittenScores::default(), false).unwrap().csv
}

fn filled_text(text: &str, column: Option<&str>) -> String {
    String::from_utf8(filled(text.as_bytes(), column)).unwrap()
}

fn refusal(text: &str, column: Option<&str>) -> String {
    Gradebook::parse(text.as_bytes(), column).err().expect(text).to_string()
}

fn full_moodle() -> String {
    MOODLE
        .replace(",,10.00", ",4.5,10.00")
        .replace("Good start.", &format!("\"Good start. {OURS}\""))
}

/// Each way of saving changes the copy alike, but for what would keep it from being imported.
fn check(empty: &str, full: &str, column: Option<&str>) {
    let with = |separator: &str, text: &str| {
        let mut rows = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
        let line = |row: csv::StringRecord| Vec::from_iter(&row).join(separator) + "\n";
        rows.records().map(|row| line(row.unwrap())).collect::<String>()
    };
    type Save<'a> = &'a dyn Fn(&str) -> Vec<u8>;
    let kept: [Save<'_>; 5] = [
        &|text| text.into(),
        &|text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        &|text| with(";", text).replace(".00", ",00").into(),
        &|text| text.replace(".00", "").into(),
        &|text| encoding_rs::WINDOWS_1252.encode(text).0.into(),
    ];
    for save in kept {
        let actual = filled(&save(empty), column);
        assert_eq!(actual.escape_ascii().to_string(), save(full).escape_ascii().to_string());
    }
    let in_a_margin: String = empty.lines().map(|line| format!(",{line}\n")).collect();
    for cleaned in [
        format!("sep=,\nWeek 5,,\n,,\n{empty}  \n"),
        empty.replace('\n', "\n\n,,,\n"),
        empty.replace(",\n", "\n"),
        with("\t", empty),
        in_a_margin,
    ] {
        assert_eq!(filled_text(&cleaned, column), full);
    }
    let marked = format!("\u{feff}{}", with("\t", empty));
    let utf16: Vec<_> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(filled(&utf16, column), format!("\u{feff}{full}").as_bytes());
}

#[test]
fn only_the_score_changes_in_canvas() {
    let full = CANVAS.replace("4.50,,", "4.50,4.5,");
    check(CANVAS, &full, Some("fire net"));
    assert_eq!(filled(CANVAS.as_bytes(), Some("Fire Net (8)")), full.as_bytes());
}

#[test]
fn only_the_score_and_the_comment_change_in_moodle() {
    check(MOODLE, &full_moodle(), None);
    let in_spanish = |text: &str| {
        let headings = "Identificador,Nombre completo,Estado,Calificación,Calificación máxima,\
            La calificación puede ser cambiada,A,B,Comentarios de retroalimentación";
        text.replace(MOODLE.lines().next().unwrap(), headings)
    };
    check(&in_spanish(MOODLE), &in_spanish(&full_moodle()), None);
}

#[test]
fn headings_get_back_the_letter_case_that_the_importer_needs() {
    let upper = |text: &str, lines| {
        let start: String = text.split_inclusive('\n').take(lines).collect();
        text.replace(&start, &start.to_uppercase())
    };
    let canvas = filled_text(&upper(CANVAS, 3), Some("Fire Net"));
    let start = "Student,ID,SIS User ID,Section,QUIZ (7),FIRE NET (8),Current Score
,,,,,MANUAL POSTING,
    Points Possible,,,,5.00,10.00,(read only)\n";
    assert!(canvas.starts_with(start), "{canvas}");
    let moodle = filled_text(&upper(MOODLE, 1), None);
    assert!(moodle.starts_with("Identifier,FULL NAME,STATUS,Grade,"), "{moodle}");
    assert!(moodle.contains(",Last modified (grade),Feedback comments\n"), "{moodle}");
}

#[test]
fn in_an_unknown_language_only_the_named_column_is_written() {
    let sheet = "Nimi,Tunniste,Arvosana,Enintään,Palaute\nZoë,Osallistuja 11,,10,\n";
    assert!(refusal(sheet, None).starts_with("--column must name"));
    let book = Gradebook::parse(sheet.as_bytes(), Some("arvosana")).unwrap();
    assert_eq!(book.points(), None);
    let copy = book.filled(&[mark(0, 0.0)], &mut WrittenScores::default(), false).unwrap();
    assert_eq!(copy.csv, sheet.replace(",,", ",0.00,").as_bytes());
}

#[test]
fn the_teachers_words_around_our_comment_stay() {
    for earlier in
        ["Firenet: CE, 0 of 10 [does not compile]", "Firenet: WA.", "Firenet: RE, 1 of 10:"]
    {
        let sheet = MOODLE.replace("Good start.", &format!("\"Hi. {earlier} See me [soon].\""));
        let comment = format!("\"Hi. {OURS} See me [soon].\"\n");
        assert!(filled_text(&sheet, None).contains(&comment), "{earlier}");
    }
    let sheet = MOODLE.replace("Good start.", "Firenet: WA [see me]");
    assert!(filled_text(&sheet, None).contains(&format!("{OURS} [see me]")));
    let sheet = MOODLE.replace("Good start.", "Firenet: see above");
    assert!(filled_text(&sheet, None).contains(&format!("\"Firenet: see above {OURS}\"\n")));

    let book = Gradebook::parse(MOODLE.as_bytes(), None).unwrap();
    let quoting = Mark { note: "prints [1]".into(), ..mark(0, 1.0) };
    let first = book.filled(&[quoting], &mut WrittenScores::default(), false).unwrap();
    assert_eq!(filled(&first.csv, None), full_moodle().as_bytes());
}

#[test]
fn only_firenets_own_scores_are_replaced_unless_the_teacher_says_so() {
    let fill = |text: &str, score, written: &mut WrittenScores, replaces| {
        let book =
            Gradebook::parse(text.as_bytes(), Some("Fire Net").filter(|_| text.starts_with('S')));
        let copy = book.unwrap().filled(&[mark(0, score)], written, replaces).unwrap();
        (String::from_utf8(copy.csv).unwrap(), copy.fillings[0])
    };
    let with = |entry: &str| CANVAS.replace("4.50,,", &format!("4.50,{entry},"));
    let mut written = WrittenScores::default();
    assert_eq!(fill(CANVAS, 3.0, &mut written, false), (with("3"), Filling::Filled));
    let written = &mut WrittenScores::parse(&written.text()).unwrap();
    assert_eq!(fill(&with("3.00"), 5.0, written, false), (with("5"), Filling::Replaced));
    assert_eq!(fill(&with("3.00"), 6.0, written, false), (with("6"), Filling::Replaced));
    assert_eq!(fill(&with("7"), 7.0, written, false), (with("7"), Filling::Filled));
    assert_eq!(fill(&with("7"), 5.0, written, false), (with("7"), Filling::KeptScore));
    assert_eq!(fill(&with("7"), 5.0, written, true), (with("5"), Filling::Replaced));
    assert_eq!(fill(&with("EX"), 5.0, written, true), (with("EX"), Filling::KeptEntry));

    let none = WrittenScores::default;
    assert_eq!(fill(&full_moodle(), 5.0, &mut none(), false).1, Filling::Replaced);
    let raised = full_moodle().replace(",4.5,", ",6,");
    assert_eq!(fill(&raised, 5.0, &mut none(), false), (raised, Filling::KeptScore));
    let put_back = full_moodle().replace(",4.5,", ",3,");
    fill(MOODLE, 3.0, written, false);
    assert_eq!(fill(&put_back, 5.0, written, false).1, Filling::KeptScore);
    let locked = MOODLE.replace("Yes", "No");
    assert_eq!(fill(&locked, 5.0, &mut none(), true), (locked, Filling::Locked));
}

#[test]
fn a_broken_gradebook_is_refused_with_its_line() {
    for line_end in ["\n", "\r\n", "\r"] {
        for (row, expected) in [
            ("Al,12,\"2", "line 6 has a quotation mark"),
            ("\"Al,12,2\n\"Bo\",13,", "line 6 has a quotation mark"),
            ("Roe, Al,12,2", "line 6 has 4 cells, but there are 3 headings"),
            ("Roe, Al,12,", "line 6 has 4 cells"),
            ("Al,11,2", "line 6 has the id 11, as line 4 does"),
        ] {
            let text = format!("Week 5\n\nStudent,ID,Net (8)\n\"Zoë\nDoe\",11,\n{row}\n");
            let refusal = refusal(&text.replace('\n', line_end), None);
            assert!(refusal.starts_with(expected), "{refusal} with {line_end:?}");
        }
    }
}

#[test]
fn a_row_whose_cells_may_be_out_of_place_is_refused() {
    let short = "Student,ID,Section,Net (8),Quiz (9),Total\nAl,12,,,60\n";
    assert_eq!(refusal(short, Some("Net")), "line 2 has 5 cells, but there are 6 headings");
}

#[test]
fn a_column_that_cannot_hold_points_is_refused() {
    for (text, column, reason) in [
        (CANVAS.replace("2.00", "incomplete"), Some("Fire Net"), "line 5 has `incomplete`"),
        (CANVAS.replace("2.00", "B+"), Some("Fire Net"), "line 5 has `B+`"),
        (CANVAS.replace("10.00", "(read only)"), Some("Fire Net"), "does not take scores"),
        (MOODLE.replace("Maximum Grade", "Scale"), None, "on a scale"),
        (MOODLE.into(), Some("Maximum Grade"), "does not take scores"),
    ] {
        let refusal = refusal(&text, column);
        assert!(refusal.contains("cannot hold points") && refusal.contains(reason), "{refusal}");
    }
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
fn points_with_a_separator_of_thousands_are_not_clear() {
    for text in [CANVAS, MOODLE] {
        let column = (text == CANVAS).then_some("Fire Net");
        let book = Gradebook::parse(text.replace("10.00", "\"1,000\"").as_bytes(), column).unwrap();
        assert_eq!(book.points(), None);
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
    assert!(matches!(
        Gradebook::parse(&saved, None),
        Err(GradebookError::Table(TableError::NotText))
    ));
}

#[test]
fn a_comment_without_a_score_leaves_the_grade_and_is_replaced_later() {
    let unjudged = Mark { score: None, verdict: "not judged".into(), ..mark(0, 0.0) };
    let book = Gradebook::parse(MOODLE.as_bytes(), None).unwrap();
    let copy = book.filled(&[unjudged], &mut WrittenScores::default(), false).unwrap().csv;
    let comment = "\"Good start. Firenet: not judged, no score [note]\"";
    assert_eq!(copy, MOODLE.replace("Good start.", comment).as_bytes());
    assert_eq!(filled(&copy, None), full_moodle().as_bytes());
}

#[test]
fn a_status_gives_the_days_late_rounded_up() {
    let english = "Identifier,Status,Grade";
    for (headings, status, expected) in [
        (english, "Submitted for grading - Graded", Timing::ON_TIME),
        (english, "No submission - Assignment is overdue by: 2 days", Timing::Unknown),
        (english, "Submitted for grading - 5 mins 3 secs late", Timing::DaysLate(1)),
        (english, "Submitted for grading - 1 day late", Timing::DaysLate(1)),
        (
            english,
            "Submitted - 2 days 3 hours late - Extension until: 3 March",
            Timing::DaysLate(3),
        ),
        (english, "Submitted for grading - 1 year 2 days late", Timing::Late),
        (english, "Submitted late", Timing::Late),
        (english, "", Timing::Unknown),
        ("ID,Status,Bewertung", "Abgegeben - 4 Tage 1 Stunde zu spät", Timing::DaysLate(5)),
        (
            "Identificador,Estado,Calificación",
            "Enviado - 2 días 1 hora después",
            Timing::DaysLate(3),
        ),
    ] {
        let book = Gradebook::parse(format!("{headings}\nP 1,{status},\n").as_bytes(), None);
        assert_eq!(book.unwrap().students()[0].status.timing, expected, "{status}");
    }
}
