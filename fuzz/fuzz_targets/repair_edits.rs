#![no_main]

use firenet_properties::{Case, RepairEdits};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| RepairEdits::from_fuzzer(bytes).check());
