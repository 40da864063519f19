#![no_main]

use firenet_properties::{Case, ReadSource};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| ReadSource::from_fuzzer(bytes).check());
