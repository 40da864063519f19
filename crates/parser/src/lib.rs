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

mod decode;
mod diagnostic;
mod fast;
mod faults;
mod format;
mod grammar;
mod line;
mod reader;
mod strict;
mod writer;

pub use diagnostic::{Diagnostic, Excerpt, ReadError};
#[cfg(feature = "tuning")]
#[doc(hidden)]
pub use fast::Path;
pub use format::{Answers, Format, Framing, Limits};
pub use grammar::Chunk;
pub use reader::{Reader, formats_that_read};
pub use writer::Writer;
