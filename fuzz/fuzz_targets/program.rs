#![no_main]

use firenet_properties::{Case, Program};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| Program::from_fuzzer(bytes).check());
