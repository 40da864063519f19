//! The text that has been read from the source, and not yet parsed.

use std::io::{self, Read};

use encoding_rs::{Decoder, Encoding, UTF_8};

use crate::fast::{self, Input};

/// Holds several of the widest rows, and stays in the processor's cache.
pub const BUFFER_SIZE: usize = 1 << 16;

pub struct Buffer {
    /// Drops a byte-order mark, and turns the UTF-16 that one announces into UTF-8.
    decoder: Decoder,
    /// The first three bytes of the source, which is as long as a byte-order mark can be.
    first_bytes: Vec<u8>,
    /// The unread text is `bytes[start..end]`.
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
            first_bytes: Vec::new(),
            bytes: vec![0; BUFFER_SIZE + fast::PADDING],
            start: 0,
            end: 0,
            source_ended: false,
        }
    }

    #[inline]
    pub fn unread(&self) -> &[u8] {
        &self.bytes[self.start..self.end]
    }

    /// The next character and its length in bytes. Bytes that are not UTF-8 give U+FFFD.
    #[inline]
    pub fn next_character(&self) -> Option<(char, usize)> {
        let unread = self.unread();
        if unread.first()?.is_ascii() {
            return Some((char::from(unread[0]), 1));
        }
        let chunk = unread[..unread.len().min(4)].utf8_chunks().next()?;
        if let Some(character) = chunk.valid().chars().next() {
            return Some((character, character.len_utf8()));
        }
        let may_be_cut = chunk.invalid().len() == unread.len() && !self.source_ended;
        (!may_be_cut).then_some((char::REPLACEMENT_CHARACTER, chunk.invalid().len()))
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
        let room = self.end..BUFFER_SIZE.min(self.end + most_bytes);
        let count = loop {
            match source.read(&mut self.bytes[room.clone()]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => break result?,
            }
        };
        self.source_ended = count == 0;
        let read = &self.bytes[self.end..][..count];
        self.first_bytes.extend(read.iter().take(3 - self.first_bytes.len()));
        if self.needs_no_decoding() {
            self.end += count;
        } else {
            self.decode(count);
        }
        Ok(())
    }

    /// Once the decoder has found UTF-8, and holds back no byte, it would only make a copy.
    fn needs_no_decoding(&self) -> bool {
        cfg!(feature = "only-strings") || self.decoder.latin1_byte_compatible_up_to(&[]).is_some()
    }

    /// Takes the `count` bytes after the unread text, and puts their own text in their place.
    fn decode(&mut self, count: usize) {
        let most = self.decoder.max_utf8_buffer_length(count).expect("a small number");
        let mut text = String::with_capacity(most);
        let read = &self.bytes[self.end..][..count];
        let _ = self.decoder.decode_to_string(read, &mut text, self.source_ended);

        let place = self.end..self.end + text.len();
        self.end = place.end;
        self.bytes.resize(self.bytes.len().max(self.end + fast::PADDING), 0);
        self.bytes[place].copy_from_slice(text.as_bytes());
    }
}
