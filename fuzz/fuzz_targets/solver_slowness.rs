//! Coverage says little about slowness, so this target climbs: most new inputs are changes to the
//! slowest one of late.

#![no_main]

use std::sync::Mutex;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use firenet_properties::{Target, share_of_allowed_work};
use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};

/// A climb that gains under a hundredth in this many cases is given up for a new one.
const PATIENCE: usize = 1500;

/// One for each hundredth of the allowed work. libFuzzer keeps an input that sets a new one.
#[cfg_attr(target_os = "linux", unsafe(link_section = "__libfuzzer_extra_counters"))]
static RUNGS: [AtomicU8; 104] = [const { AtomicU8::new(0) }; 104];

struct Climb {
    slowest: Vec<u8>,
    share: f64,
    cases_since_a_gain: usize,
    /// Of all climbs.
    record: f64,
}

static CLIMB: Mutex<Climb> =
    Mutex::new(Climb { slowest: Vec::new(), share: 0.0, cases_since_a_gain: 0, record: 0.0 });

fuzz_target!(|bytes: &[u8]| {
    let share = share_of_allowed_work(&Target::named("solver_slowness").draw(bytes));
    RUNGS[(100.0 * share) as usize].store(1, Relaxed);
    let mut climb = CLIMB.lock().unwrap();
    if share > climb.record {
        climb.record = share;
        eprintln!("slowest so far: {:.0}% of the allowed work", 100.0 * share);
    }
    let has_gained = share > 1.01 * climb.share;
    climb.cases_since_a_gain = if has_gained { 0 } else { climb.cases_since_a_gain + 1 };
    if share >= climb.share || climb.cases_since_a_gain > PATIENCE {
        climb.cases_since_a_gain %= PATIENCE + 1;
        (climb.slowest, climb.share) = (bytes.to_vec(), share);
    }
});

fuzz_mutator!(|bytes: &mut [u8], size: usize, most: usize, seed: u32| {
    let slowest = &CLIMB.lock().unwrap().slowest;
    if slowest.is_empty() || slowest.len() > most || seed.is_multiple_of(8) {
        return fuzzer_mutate(bytes, size, most);
    }
    bytes[..slowest.len()].copy_from_slice(slowest);
    fuzzer_mutate(bytes, slowest.len(), most)
});
