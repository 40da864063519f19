#![no_main]

use firenet_properties::SOLVER_AGREEMENT;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| SOLVER_AGREEMENT.run(bytes));
