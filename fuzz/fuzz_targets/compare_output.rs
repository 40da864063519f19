#![no_main]

use firenet_properties::COMPARE_OUTPUT;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| COMPARE_OUTPUT.run(bytes));
