#![no_main]

use firenet_properties::SHRINKER;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| SHRINKER.run(bytes));
