//! However many breaches an input has, the notes that wait are few, and none goes uncounted.

use firenet_parser::{Diagnostic, Reader};

use crate::format;

const LINES: usize = 40_000;

fn occurrences(notes: &[Diagnostic], code: &str) -> u64 {
    notes.iter().filter(|note| note.code == code).map(|note| note.occurrences).sum()
}

#[test]
fn notes_do_not_pile_up_in_any_state() {
    for (name, before, line, after, code) in [
        ("firenet", "", "\n", "1\n.\n0\n", "blank-line"),
        ("firenet", "2\n..\n", " \n", "..\n0\n", "stray-space"),
        ("firenet", "1\n.\n0\n", "\n", "", "blank-line"),
        ("firenet", "", "1\nx\n", "0\n", "character"),
        // Only the last character shows that all of these end lines.
        ("firenet", "1\n.\r", "\r", "0\n", "blank-line"),
        ("zoj1654", "", "\r\n", "1\n1 1\no\n", "line-end"),
        ("boj9525", "1\n.\n", "\n", "", "blank-line"),
        ("grid", ".\n\n", "\n", ".\n", "blank-line"),
    ] {
        let text = format!("{before}{}{after}", line.repeat(LINES));
        let mut reader = Reader::new(text.as_bytes(), format(name)).strict();
        reader.try_for_each(|board| board.map(drop)).and_then(|()| reader.finish()).unwrap();
        let notes = reader.take_notes();
        assert!(notes.len() < 16_400, "{} notes of {line:?} after {before:?}", notes.len());
        assert_eq!(occurrences(&notes, code), LINES as u64, "{line:?} after {before:?}");
    }
}

#[test]
fn notes_that_are_taken_after_each_read_come_in_full() {
    let text = format!("{}1\n.\n0\n", "\x0b".repeat(LINES));
    let mut reader = Reader::new(text.as_bytes(), format("firenet")).strict();
    let mut notes = 0;
    while reader.read_some().unwrap().is_some() {
        notes += reader.take_notes().len();
    }
    assert_eq!(notes, 2 * LINES, "each is a blank line, and a wrong line end");
}
