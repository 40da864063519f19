//! Collecting what a program prints, without ever waiting for it.

use std::io::{self, PipeReader, PipeWriter, Read};
use std::os::windows::io::{AsRawHandle, FromRawHandle};
use std::ptr::{null, null_mut};

use windows_sys::Win32::System::Pipes::{CreatePipe, PeekNamedPipe};

use super::calls::checked;

/// Output does not wake the judge here, so a pipe must hold all that comes in one tick.
const CAPACITY: u32 = 1 << 20;

pub struct Pipe {
    reader: PipeReader,
    /// The program's end. It stays open here too, so that reading never meets a broken pipe.
    pub writer: PipeWriter,
    /// What has come through so far.
    pub bytes: Vec<u8>,
}

impl Pipe {
    pub fn new() -> io::Result<Self> {
        let mut reader = null_mut();
        let mut writer = null_mut();
        // SAFETY: the pointers are to live locals, and the two new handles are nobody else's.
        unsafe {
            checked(CreatePipe(&mut reader, &mut writer, null(), CAPACITY))?;
            let reader = PipeReader::from_raw_handle(reader);
            let writer = PipeWriter::from_raw_handle(writer);
            Ok(Self { reader, writer, bytes: Vec::new() })
        }
    }

    /// Gives whether there may be more to read already.
    pub fn read_some(&mut self) -> io::Result<bool> {
        let pipe = self.reader.as_raw_handle();
        let mut waiting = 0;
        // SAFETY: the pipe is open, and the only pointer that is not null is to a live local.
        checked(unsafe {
            PeekNamedPipe(pipe, null_mut(), 0, null_mut(), &mut waiting, null_mut())
        })?;
        (&self.reader).take(waiting.into()).read_to_end(&mut self.bytes)?;
        Ok(waiting > 0)
    }

    /// What the program meant to print: its library has put a carriage return before each line feed.
    pub fn into_printed(self) -> Vec<u8> {
        let mut printed = Vec::with_capacity(self.bytes.len());
        for line in self.bytes.split_inclusive(|&byte| byte == b'\n') {
            match line.strip_suffix(b"\r\n") {
                Some(text) => printed.extend([text, b"\n"].concat()),
                None => printed.extend(line),
            }
        }
        printed
    }
}
