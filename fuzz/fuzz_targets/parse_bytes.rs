#![no_main]

use firenet_properties::PARSE_BYTES;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| PARSE_BYTES.run(bytes));
