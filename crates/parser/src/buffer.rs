//! The bytes that have been read from the source, and not yet parsed.

use std::io::{self, Read};

use crate::fast::{self, Input};

/// Holds several of the widest rows, and stays in the processor's cache.
pub const BUFFER_SIZE: usize = 1 << 16;

pub struct Buffer {
    /// The unread bytes are `bytes[start..end]`.
    bytes: Vec<u8>,
    start: usize,
    end: usize,
    /// Whether the last read found the end of the input.
    pub source_ended: bool,
}

impl Buffer {
    pub fn new() -> Self {
        Self { bytes: vec![0; BUFFER_SIZE + fast::PADDING], start: 0, end: 0, source_ended: false }
    }

    #[inline]
    pub fn unread(&self) -> &[u8] {
        &self.bytes[self.start..self.end]
    }

    /// The unread bytes as a fast path needs them.
    #[inline]
    pub fn padded(&self) -> Input<'_> {
        Input { padded: &self.bytes[self.start..], length: self.end - self.start }
    }

    #[inline]
    pub fn consume(&mut self, count: usize) {
        self.start += count;
    }

    /// Moves the unread bytes to the front, and reads once, for up to `most_bytes` more.
    pub fn fill(&mut self, source: &mut impl Read, most_bytes: usize) -> io::Result<()> {
        self.bytes.copy_within(self.start..self.end, 0);
        self.end -= self.start;
        self.start = 0;
        let room = &mut self.bytes[self.end..BUFFER_SIZE.min(self.end + most_bytes)];
        let count = loop {
            match source.read(room) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => break result?,
            }
        };
        self.end += count;
        self.source_ended = count == 0;
        Ok(())
    }
}
