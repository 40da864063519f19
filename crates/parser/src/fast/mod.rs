//! The fast paths. Each takes text that is spelt exactly as the statement has it, with LF or CRLF,
//! and stops at anything else. The plain path goes on from there, so a fast path reports no errors
//! and changes no result.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod portable;
pub mod rows;
pub mod small;
pub mod tiny;

use firenet_board::TinyBoard;

pub use portable::Portable;
use tiny::Layout;

/// How many bytes must be readable after the input that a fast path is given.
pub const OVERREAD: usize = 128;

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

/// The two operations on 32 bytes that the fast paths are built from.
pub trait Lanes: Copy {
    /// A bit for each byte that is `symbol`.
    fn equal(self, bytes: &[u8; 32], symbol: u8) -> u32;

    /// A bit for each byte that fits the layout, and the open cells if all do.
    fn tiny(self, bytes: &[u8; 32], layout: &Layout) -> (u32, TinyBoard);
}

/// Calls a fast path with the best [`Lanes`] that `path` and the processor allow.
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

/// A size line of one or two digits: the side, the digits and the line's length. Beside larger
/// boards' rows, the plain path costs nothing.
#[inline]
pub fn side(bytes: &[u8]) -> Option<(usize, usize, usize)> {
    let (side, digits) = match *bytes {
        [tens @ b'1'..=b'9', ones @ b'0'..=b'9', ..] => (10 * (tens - b'0') + (ones - b'0'), 2),
        [ones @ b'1'..=b'9', ..] => (ones - b'0', 1),
        _ => return None,
    };
    Some((side.into(), digits, digits + line_end(&bytes[digits..])?))
}

/// The length of the LF or CRLF at the start.
#[inline(always)]
fn line_end(bytes: &[u8]) -> Option<usize> {
    match bytes {
        [b'\n', ..] => Some(1),
        [b'\r', b'\n', ..] => Some(2),
        _ => None,
    }
}

#[inline(always)]
fn window(bytes: &[u8], at: usize) -> &[u8; 32] {
    bytes[at..].first_chunk().expect("the buffer has OVERREAD spare bytes")
}
