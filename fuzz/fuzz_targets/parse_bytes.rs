#![no_main]

use firenet_properties::Target;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| Target::named("parse_bytes").run(bytes));
