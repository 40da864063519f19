#![no_main]

use firenet_properties::{Case, SolverWays};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| SolverWays::from_fuzzer(bytes).check());
