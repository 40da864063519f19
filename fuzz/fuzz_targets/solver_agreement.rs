#![no_main]

use firenet_properties::{Case, SolverAgreement};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| SolverAgreement::from_fuzzer(bytes).check());
