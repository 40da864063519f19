//! Text to boards and back, in the formats of every judge that sets the problem.
//!
//! ```
//! use firenet_parser::{Format, ReadError, Reader};
//!
//! let mut reader = Reader::new("2\n.X\n..\n2\n.#\n".as_bytes(), Format::FIRENET);
//! assert_eq!(reader.next().unwrap()?.to_string(), ".X\n..\n");
//! let Some(Err(ReadError::Malformed(fault))) = reader.next() else { panic!() };
//! assert_eq!((fault.board, fault.line, fault.column), (2, 5, 2));
//! # Ok::<(), ReadError>(())
//! ```

// On the plain path, bytes go through `buffer`, `splitter` and `grammar`, in that order.
// `fast` takes exactly spelt text straight from the buffer, and `scanner` chooses between the two.
mod buffer;
mod chunk;
mod diagnostic;
#[cfg(feature = "tuning")]
#[doc(hidden)]
pub mod every_way;
mod fast;
mod format;
mod grammar;
mod limits;
mod line;
mod messages;
mod reader;
mod scanner;
mod splitter;
mod strict;
mod writer;

pub use chunk::Chunk;
pub use diagnostic::{Diagnostic, Excerpt, ReadError};
#[cfg(feature = "tuning")]
#[doc(hidden)]
pub use fast::Path;
pub use format::{Answers, Format, Framing};
pub use limits::Limits;
pub use reader::{Reader, formats_that_read};
pub use writer::Writer;
