#![no_main]

use firenet_properties::{Case, SolverLarge};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| SolverLarge::from_fuzzer(bytes).check());
