#![no_main]

use firenet_properties::{Case, ParseMemory};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| ParseMemory::from_fuzzer(bytes).check());
