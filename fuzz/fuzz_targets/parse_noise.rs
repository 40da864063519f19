#![no_main]

use firenet_properties::PARSE_NOISE;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| PARSE_NOISE.run(bytes));
