#![no_main]

use firenet_properties::SOLVER_LAWS;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| SOLVER_LAWS.run(bytes));
