#![no_main]

use firenet_properties::Target;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| Target::named("solver_agreement").run(bytes));
