#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| firenet_properties::compare_output(data));
