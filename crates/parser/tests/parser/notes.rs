//! However many breaches an input has, the notes that wait are few, and none goes uncounted.

use firenet_parser::{Diagnostic, Reader};

use crate::format;

const REPEATS: usize = 40_000;

/// The reader keeps 16,384 notes in full, and then one of each kind.
const TOO_MANY_NOTES: usize = 16_400;

fn occurrences(notes: &[Diagnostic], code: &str) -> u64 {
    notes.iter().filter(|note| note.code == code).map(|note| note.occurrences).sum()
}

/// Reads `before`, then `repeated` many times, then `after`. Each repeat is a breach with `code`.
fn check(name: &str, before: &str, repeated: &str, after: &str, code: &str) {
    let text = format!("{before}{}{after}", repeated.repeat(REPEATS));
    let mut reader = Reader::new(text.as_bytes(), format(name)).strict();
    for board in &mut reader {
        board.unwrap();
    }
    reader.finish().unwrap();
    let notes = reader.take_notes();
    assert!(notes.len() < TOO_MANY_NOTES, "{} of {repeated:?} after {before:?}", notes.len());
    assert_eq!(occurrences(&notes, code), REPEATS as u64, "{repeated:?} after {before:?}");
}

#[test]
fn notes_do_not_pile_up_in_any_state() {
    check("firenet", "", "\n", "1\n.\n0\n", "blank-line");
    check("firenet", "2\n..\n", " \n", "..\n0\n", "stray-space");
    check("firenet", "1\n.\n0\n", "\n", "", "blank-line");
    check("firenet", "", "1\nx\n", "0\n", "character");
    // Only the `0` shows that no LF follows, and so that each of these CRs ends a line.
    check("firenet", "1\n.\r", "\r", "0\n", "blank-line");
    check("zoj1654", "", "\r\n", "1\n1 1\no\n", "line-end");
    check("boj9525", "1\n.\n", "\n", "", "blank-line");
    check("grid", ".\n\n", "\n", ".\n", "blank-line");
}

#[test]
fn notes_that_are_taken_after_each_read_come_in_full() {
    let text = format!("{}1\n.\n0\n", "\x0b".repeat(REPEATS));
    let mut reader = Reader::new(text.as_bytes(), format("firenet")).strict();
    let mut notes = 0;
    while reader.read_some().unwrap().is_some() {
        notes += reader.take_notes().len();
    }
    assert_eq!(notes, 2 * REPEATS, "each is a blank line, and a wrong line end");
}
