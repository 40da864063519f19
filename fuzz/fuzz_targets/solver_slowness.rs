//! Coverage says little about slowness, so this target climbs: most new inputs are changes to the
//! slowest one of late.

#![no_main]

use std::sync::Mutex;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use firenet_board::generate::Generator;
use firenet_properties::{LAYER_BYTES, SOLVER_SLOWNESS, share_of_allowed_work};
use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};

const LAYERS: usize = 6;

/// A climb that gains under a hundredth in this many cases is given up for a new one.
const PATIENCE: usize = 1000;

/// One for each hundredth of the allowed work. libFuzzer keeps an input that sets a new one.
/// No Rust code reads them, so without `used` they are optimised away.
#[used]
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
    let share = share_of_allowed_work(&SOLVER_SLOWNESS.draw(bytes));
    RUNGS[(100.0 * share) as usize].store(1, Relaxed);
    let mut climb = CLIMB.lock().unwrap();
    if share > climb.record + 0.01 {
        climb.record = share;
        eprintln!("slowest so far: {:.0}% of the allowed work", 100.0 * share);
    }
    let has_gained = share > 1.01 * climb.share;
    climb.cases_since_a_gain = if has_gained { 0 } else { climb.cases_since_a_gain + 1 };
    if climb.cases_since_a_gain > PATIENCE {
        (climb.slowest, climb.share, climb.cases_since_a_gain) = (Vec::new(), 0.0, 0);
    } else if share >= climb.share && bytes.len() == LAYERS * LAYER_BYTES {
        (climb.slowest, climb.share) = (bytes.to_vec(), share);
    }
});

// libFuzzer's own changes mostly shift bytes, which spoils every later layer of a board.
fuzz_mutator!(|bytes: &mut [u8], size: usize, most: usize, seed: u32| {
    let length = LAYERS * LAYER_BYTES;
    if most < length || seed.is_multiple_of(32) {
        return fuzzer_mutate(bytes, size, most);
    }
    let mut random = Generator::new(seed.into());
    let mut changed = CLIMB.lock().unwrap().slowest.clone();
    let (at, kind) = (random.between(0, length - 1), random.between(0, 3));
    let redrawn = match kind {
        _ if changed.is_empty() => 0..length,
        0 => at - at % LAYER_BYTES..at - at % LAYER_BYTES + LAYER_BYTES,
        1 => at..at + 1,
        _ => 0..0,
    };
    changed.resize(length, 0);
    changed[at] = changed[at].wrapping_add(random.between(0, 16) as u8).wrapping_sub(8);
    changed[redrawn].fill_with(|| random.between(0, 255) as u8);
    bytes[..length].copy_from_slice(&changed);
    length
});
