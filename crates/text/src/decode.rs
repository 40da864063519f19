//! Files as editors and shells save them.

use std::io::Read;

use encoding_rs_io::DecodeReaderBytesBuilder;

/// Drops a byte-order mark, and turns the UTF-16 that one announces into UTF-8. Any other bytes stay
/// as they are, so that source keeps its literals and a gradebook its encoding.
pub fn decoded(saved: &[u8]) -> Vec<u8> {
    let mut reader =
        DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(saved);
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes).expect("memory can be read");
    bytes
}
