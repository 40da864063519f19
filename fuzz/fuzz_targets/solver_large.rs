#![no_main]

use firenet_properties::SOLVER_LARGE;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| SOLVER_LARGE.run(bytes));
