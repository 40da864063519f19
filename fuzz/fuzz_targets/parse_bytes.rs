#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| firenet_properties::parse_bytes(data));
