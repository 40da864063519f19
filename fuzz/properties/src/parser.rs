//! Properties of the reader on any bytes at all.

use firenet_board::Board;
use firenet_parser::{Diagnostic, Format, Writer};

use crate::every_way::{self, Mode, Outcome};
use crate::{Case, reproduction};

/// The commands that read differently.
const MODES: [&str; 4] = ["solve", "solve", "check", "validate"];

/// Reading never panics, takes bounded memory, and points only inside the input. Its result is the
/// same on every path and however the bytes arrive. A file that validates is exactly what the
/// writer makes of its boards.
///
/// The last three bytes choose the format, by its index, the command and the sizes of the reads.
pub fn parse_bytes(data: &[u8]) {
    let Some((input, &[format, mode, cut])) = data.split_last_chunk() else { return };
    let format = Format::ALL.get(usize::from(format) % 16).unwrap_or(Format::FIRENET);
    let mode = MODES[usize::from(mode) % MODES.len()];
    let _case = Case::new(reproduction(input, &format!("{mode} --format {}", format.name)));
    let mut outcome = Outcome::default();
    let memory = allocation_counter::measure(|| outcome = read_every_way(input, format, mode, cut));
    // The test holds every board and note, which a line of one byte can make.
    assert!(
        memory.bytes_max < (1 << 19) + 4096 * input.len() as u64,
        "it held {} bytes",
        memory.bytes_max
    );
    outcome
        .notes
        .iter()
        .chain(&outcome.fault)
        .for_each(|diagnostic| check_place(input, diagnostic));
    if mode == "validate" && outcome.notes.is_empty() && outcome.fault.is_none() {
        // A blank line may follow a grid's last board.
        assert_eq!(
            written(format, &outcome.boards).trim_ascii_end(),
            input.trim_ascii_end(),
            "this should not validate"
        );
    }
}

/// The text around the place must be in the input, on that line and at that column.
fn check_place(input: &[u8], diagnostic: &Diagnostic) {
    let (line, column) = (diagnostic.line as usize, diagnostic.column);
    assert!(
        line >= 1 && column >= 1 && line + column <= input.len() + 2,
        "{diagnostic:?} is outside the input"
    );
    if input.iter().all(|byte| matches!(byte, b'\n' | b' '..=b'~')) {
        let text = String::from_utf8_lossy(input);
        let (before, after) = text
            .split('\n')
            .nth(line - 1)
            .and_then(|line| line.split_at_checked(column - 1))
            .expect("the place exists");
        let excerpt = &diagnostic.excerpt;
        assert!(before.ends_with(excerpt.before.trim_start_matches("...")), "{diagnostic:?}");
        assert!(after.starts_with(excerpt.after.trim_end_matches("...")), "{diagnostic:?}");
    }
}

pub fn written(format: &'static Format, boards: &[Board]) -> Vec<u8> {
    let mut writer = Writer::new(Vec::new(), format, boards.len()).unwrap();
    boards.iter().for_each(|board| writer.board(board, &[]).unwrap());
    writer.finish().unwrap()
}

/// Reads as a command does, at once and in pieces of up to `cut + 1` bytes.
pub fn read_every_way(input: &[u8], format: &'static Format, command: &str, cut: u8) -> Outcome {
    let mode: Mode = match command {
        "check" => |reader| reader.with_blockhouses(),
        "validate" => |reader| reader.strict(),
        _ => |reader| reader,
    };
    every_way::read_every_way(input, format, mode, &[usize::from(cut) + 1])
}
