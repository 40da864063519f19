#![no_main]

use firenet_properties::{Case, Shrinker};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| Shrinker::from_fuzzer(bytes).check());
