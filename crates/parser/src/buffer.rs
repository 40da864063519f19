//! The text that has been read from the source, and not yet parsed.

use std::io::{self, Read};

use encoding_rs::{Decoder, Encoding, UTF_8};

use crate::fast::{self, Input};

/// Holds several of the widest rows, and stays in the processor's cache.
pub const BUFFER_SIZE: usize = 1 << 16;

pub struct Buffer {
    /// Turns UTF-8, or UTF-16 with a byte-order mark, into UTF-8. Other bytes become U+FFFD.
    decoder: Decoder,
    /// Room for one read.
    undecoded: Vec<u8>,
    /// The first three bytes of the source, which is as long as a byte-order mark can be.
    first_bytes: Vec<u8>,
    /// The unread text is `bytes[start..end]`. It is whole characters of UTF-8.
    bytes: Vec<u8>,
    start: usize,
    end: usize,
    /// Whether the last read found the end of the input.
    pub source_ended: bool,
}

impl Buffer {
    pub fn new() -> Self {
        Self {
            decoder: UTF_8.new_decoder(),
            undecoded: vec![0; BUFFER_SIZE],
            first_bytes: Vec::new(),
            bytes: vec![0; fast::PADDING],
            start: 0,
            end: 0,
            source_ended: false,
        }
    }

    #[inline]
    pub fn unread(&self) -> &[u8] {
        &self.bytes[self.start..self.end]
    }

    #[inline]
    pub fn next_character(&self) -> Option<char> {
        match self.unread() {
            [first @ ..0x80, ..] => Some(char::from(*first)),
            unread => unread[..unread.len().min(4)].utf8_chunks().next()?.valid().chars().next(),
        }
    }

    /// The encoding that the source's byte-order mark gives, if it has one.
    pub fn marked_encoding(&self) -> Option<&'static Encoding> {
        Some(Encoding::for_bom(&self.first_bytes)?.0)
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
        // A decoder may not be used after its last call.
        if self.source_ended {
            return Ok(());
        }
        self.bytes.copy_within(self.start..self.end, 0);
        self.end -= self.start;
        self.start = 0;
        let count = loop {
            match source.read(&mut self.undecoded[..most_bytes]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => break result?,
            }
        };
        let undecoded = &self.undecoded[..count];
        self.source_ended = count == 0;
        self.first_bytes.extend(undecoded.iter().take(3 - self.first_bytes.len()));

        let room = self.decoder.max_utf8_buffer_length(count).expect("a small number");
        self.bytes.resize(self.bytes.len().max(self.end + room + fast::PADDING), 0);
        let (_, _, written, _) =
            self.decoder.decode_to_utf8(undecoded, &mut self.bytes[self.end..], self.source_ended);
        self.end += written;
        Ok(())
    }
}
