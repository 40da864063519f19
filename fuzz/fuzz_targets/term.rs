#![no_main]

use firenet_properties::{Case, Term};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| Term::from_fuzzer(bytes).check());
