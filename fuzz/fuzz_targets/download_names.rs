#![no_main]

use firenet_properties::{Case, DownloadNames};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| DownloadNames::from_fuzzer(bytes).check());
