#![no_main]

use firenet_properties::{Case, CompareOutput};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| CompareOutput::from_fuzzer(bytes).check());
