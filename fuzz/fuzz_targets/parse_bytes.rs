#![no_main]

use firenet_properties::{Case, ParseBytes};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| ParseBytes::from_fuzzer(bytes).check());
