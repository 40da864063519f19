//! The fast paths. Each takes text that is spelt exactly as the statement has it, with LF or CRLF,
//! and stops at anything else. The plain path goes on from there, so a fast path reports no errors
//! and changes no result.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod layout;
mod portable;
pub mod rows;
pub mod small;
pub mod tiny;

use layout::{Comparison, Layout};
pub use portable::Portable;

/// How many bytes are compared at once.
const LANES: usize = 32;

type Window = [u8; LANES];

/// How many bytes must be readable after the text that a fast path is given, since it loads whole
/// windows, and up to four at a time.
pub const PADDING: usize = 4 * LANES;

/// The text that a fast path may take.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    /// The text, and then at least [`PADDING`] bytes that mean nothing.
    pub padded: &'a [u8],
    /// The length of the text.
    pub length: usize,
}

impl<'a> Input<'a> {
    #[inline(always)]
    fn text(self) -> &'a [u8] {
        &self.padded[..self.length]
    }
}

/// How the reader looks at bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Path {
    /// The fast paths, with vector instructions where the processor has them.
    Vector,
    /// The fast paths, without.
    #[cfg_attr(not(feature = "tuning"), expect(dead_code, reason = "only tests ask for it"))]
    Portable,
    /// One character at a time.
    Plain,
}

/// What a fast path consumed.
#[derive(Default)]
pub struct Taken {
    /// Boards, or rows.
    pub count: usize,
    pub bytes: usize,
    pub lines: u64,
}

impl Taken {
    #[inline(always)]
    fn add(&mut self, more: Self) {
        self.count += more.count;
        self.bytes += more.bytes;
        self.lines += more.lines;
    }
}

/// The two operations on 32 bytes that the fast paths are built from.
pub trait Lanes: Copy {
    /// A bit for each byte that is `symbol`.
    fn equal(self, bytes: &Window, symbol: u8) -> u32;

    /// Compares the bytes with a tiny board's layout, and gathers the open cells.
    fn compare(self, bytes: &Window, layout: &Layout) -> Comparison;
}

/// Calls a fast path with the best [`Lanes`] that `path` and the processor allow. It is a macro
/// because a closure cannot be generic over them.
macro_rules! with_lanes {
    ($path:expr, $function:path, $($argument:expr),*) => {
        match firenet_board::Avx2::detect().filter(|_| $path == Path::Vector) {
            #[cfg(target_arch = "x86_64")]
            Some(avx2) => avx2.run(#[inline(always)] || $function(avx2, $($argument),*)),
            _ => $function($crate::fast::Portable, $($argument),*),
        }
    };
}
pub(crate) use with_lanes;

/// A size line of one or two digits. Longer ones are left to the plain path, whose cost is nothing
/// beside the rows of so large a board.
#[derive(Clone, Copy)]
pub struct SizeLine {
    pub side: usize,
    pub digits: usize,
    /// 1 for LF, or 2 for CRLF.
    end_length: usize,
}

impl SizeLine {
    #[inline]
    pub fn at_start_of(bytes: &[u8]) -> Option<Self> {
        let (side, digits) = match *bytes {
            [tens @ b'1'..=b'9', ones @ b'0'..=b'9', ..] => (10 * (tens - b'0') + (ones - b'0'), 2),
            [ones @ b'1'..=b'9', ..] => (ones - b'0', 1),
            _ => return None,
        };
        let end_length = line_end_length(&bytes[digits..])?;
        Some(Self { side: side.into(), digits, end_length })
    }

    #[inline]
    pub fn length(self) -> usize {
        self.digits + self.end_length
    }
}

/// The length of the LF or CRLF at the start.
#[inline(always)]
fn line_end_length(bytes: &[u8]) -> Option<usize> {
    match bytes {
        [b'\n', ..] => Some(1),
        [b'\r', b'\n', ..] => Some(2),
        _ => None,
    }
}

#[inline(always)]
fn window(bytes: &[u8], at: usize) -> &Window {
    bytes[at..].first_chunk().expect("the buffer is padded")
}
