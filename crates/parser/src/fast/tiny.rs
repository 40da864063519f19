//! Boards up to 4 × 4, size line and all, in one 32-byte load each.
//!
//! The bytes are compared with the all-open and the all-wall board of that size. They are a board
//! if each equals one of the two, and the first comparison then tells which cells are open.

use firenet_board::TinyBoard;

use super::layout::{Layout, TINY_SIDE};
use super::{Input, LANES, Lanes, Taken, window};

/// The layout of a board is at the index `digit % 4`, where `digit` is its first byte.
type Layouts = [Layout; TINY_SIDE];

static WITH_LF: Layouts = layouts(b"\n");
static WITH_CRLF: Layouts = layouts(b"\r\n");

const fn layouts(end: &[u8]) -> Layouts {
    [Layout::new(4, end), Layout::new(1, end), Layout::new(2, end), Layout::new(3, end)]
}

const SHORTEST_BOARD: &str = "1\n.\n";

/// How many 4 × 4 boards are checked together.
const GROUP: usize = 4;

/// How many boards are taken one at a time before whole groups are tried again.
const BOARDS_TAKEN_SINGLY: usize = 64;

/// Packs the boards at the start of the input into the start of `room`, which never shrinks, so
/// that it need not be filled in again for each buffer.
#[inline(always)]
pub fn take_boards(lanes: impl Lanes, input: Input<'_>, room: &mut Vec<TinyBoard>) -> Taken {
    let mut taken = Taken::default();
    let layouts = match input.text() {
        [b'1'..=b'4', b'\n', ..] => &WITH_LF,
        [b'1'..=b'4', b'\r', ..] => &WITH_CRLF,
        _ => return taken,
    };
    let most_boards = input.length / SHORTEST_BOARD.len();
    room.resize(room.len().max(most_boards), TinyBoard::default());
    let room = room.as_mut_slice();
    let lengths = Lengths::of(layouts);
    let [four_by_four, ..] = layouts;
    loop {
        taken = take_groups(lanes, input, four_by_four, room, taken);
        for _ in 0..BOARDS_TAKEN_SINGLY {
            let text = window(input.padded, taken.bytes);
            let digit = text[0];
            let layout = &layouts[usize::from(digit) % TINY_SIDE];
            let bytes = lengths.of_board(digit);
            let comparison = lanes.compare(text, layout);
            if !layout.accepts(comparison.fitting) || taken.bytes + bytes > input.length {
                return taken;
            }
            room[taken.count] = comparison.board;
            taken.add(Taken { count: 1, bytes, lines: layout.side as u64 + 1 });
        }
    }
}

/// Takes groups of 4 × 4 boards until one holds anything else, and adds them to `taken`. Where each
/// board of a group begins is known in advance, so the processor can work on all of them at once.
#[inline(always)]
fn take_groups(
    lanes: impl Lanes,
    input: Input<'_>,
    layout: &Layout,
    room: &mut [TinyBoard],
    mut taken: Taken,
) -> Taken {
    // No layout is longer than a window. Saying so spares each window of a group its bounds check.
    let length = layout.length().min(LANES);
    let lines = (GROUP * (TINY_SIDE + 1)) as u64;
    while taken.bytes + GROUP * length <= input.length {
        let text = &input.padded[taken.bytes..][..GROUP * LANES];
        let mut group = [TinyBoard::default(); GROUP];
        let mut fitting_in_all = u32::MAX;
        for (index, board) in group.iter_mut().enumerate() {
            let comparison = lanes.compare(window(text, index * length), layout);
            *board = comparison.board;
            fitting_in_all &= comparison.fitting;
        }
        if !layout.accepts(fitting_in_all) {
            break;
        }
        room[taken.count..][..GROUP].copy_from_slice(&group);
        taken.add(Taken { count: GROUP, bytes: GROUP * length, lines });
    }
    taken
}

/// The lengths of the four layouts, a byte each. A board cannot be found until the length of the
/// one before is known, so these are kept in a register, where they need no load.
#[derive(Clone, Copy)]
struct Lengths {
    bytes: u32,
}

impl Lengths {
    #[inline(always)]
    fn of(layouts: &Layouts) -> Self {
        Self { bytes: u32::from_le_bytes(layouts.each_ref().map(|layout| layout.length() as u8)) }
    }

    /// The shift wraps at 32 bits, so it selects the byte `digit % 4`.
    #[inline(always)]
    fn of_board(self, digit: u8) -> usize {
        usize::from(self.bytes.wrapping_shr(8 * u32::from(digit)) as u8)
    }
}
