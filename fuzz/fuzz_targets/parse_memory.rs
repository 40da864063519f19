#![no_main]

use firenet_properties::PARSE_MEMORY;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| PARSE_MEMORY.run(bytes));
