#![no_main]

use firenet_properties::{Case, SolverLaws};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| SolverLaws::from_fuzzer(bytes).check());
