#![no_main]

use firenet_properties::{Case, FillGradebook};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| FillGradebook::from_fuzzer(bytes).check());
