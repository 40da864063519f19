#![no_main]

use firenet_properties::{Case, ReadReports};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| ReadReports::from_fuzzer(bytes).check());
