#![no_main]

use firenet_properties::{Case, ParseNoise};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| ParseNoise::from_fuzzer(bytes).check());
