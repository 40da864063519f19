#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| firenet_properties::solver_laws(data));
