//! Coverage says little about slowness, so this target climbs: most new inputs are changes to the
//! slowest recent one.

#![no_main]

use std::sync::Mutex;
use std::sync::atomic::{AtomicU8, Ordering};

use firenet_board::generate::Generator;
use firenet_properties::{Case, LAYER_BYTES, SolverSlowness};
use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};

/// A climb works on inputs of exactly this many layers.
const LAYERS: usize = 6;
const INPUT_LENGTH: usize = LAYERS * LAYER_BYTES;

/// A case is a gain if it takes this many times the work of the climb's slowest.
const LEAST_GAIN: f64 = 1.01;

/// After this many cases with no gain, a climb is given up for a new one.
const MOST_CASES_WITHOUT_GAIN: usize = 1000;

/// One change in this many is left to libFuzzer. Its changes mostly shift bytes, which spoils every
/// later layer of a board.
const LIBFUZZER_ONE_IN: u32 = 32;

/// The most by which a small change moves a byte.
const LARGEST_NUDGE: u8 = 8;

/// libFuzzer clears its counters in whole words.
const COUNTERS: usize = 101_usize.next_multiple_of(8);

/// A counter for each percentage of the allowed work. libFuzzer keeps an input that sets a new one.
/// No Rust code reads them, so without `used` they are optimised away.
#[used]
#[cfg_attr(target_os = "linux", unsafe(link_section = "__libfuzzer_extra_counters"))]
static PERCENT_REACHED: [AtomicU8; COUNTERS] = [const { AtomicU8::new(0) }; COUNTERS];

static CLIMB: Mutex<Climb> = Mutex::new(Climb::NEW);

/// The largest share of the allowed work that has been reported, over all climbs.
static REPORTED_SHARE: Mutex<f64> = Mutex::new(0.0);

struct Climb {
    /// The slowest input so far. It is empty at the start of a climb.
    slowest: Vec<u8>,
    /// That input's share of the allowed work.
    share: f64,
    cases_without_gain: usize,
}

impl Climb {
    const NEW: Self = Self { slowest: Vec::new(), share: 0.0, cases_without_gain: 0 };

    fn record(&mut self, input: &[u8], share: f64) {
        if share > LEAST_GAIN * self.share {
            self.cases_without_gain = 0;
        } else {
            self.cases_without_gain += 1;
        }
        if self.cases_without_gain > MOST_CASES_WITHOUT_GAIN {
            *self = Self::NEW;
        } else if share >= self.share && input.len() == INPUT_LENGTH {
            self.slowest = input.to_vec();
            self.share = share;
        }
    }

    /// The slowest input with one layer or one byte changed, or a random input to start from.
    fn next_input(&self, random: &mut Generator) -> Vec<u8> {
        if self.slowest.is_empty() {
            return (0..INPUT_LENGTH).map(|_| random_byte(random)).collect();
        }
        let mut input = self.slowest.clone();
        let at = random.between(0, INPUT_LENGTH - 1);
        match random.between(0, 3) {
            0 => {
                let layer_start = at - at % LAYER_BYTES;
                input[layer_start..][..LAYER_BYTES].fill_with(|| random_byte(random));
            }
            1 => input[at] = random_byte(random),
            _ => {
                let step = random.between(0, usize::from(2 * LARGEST_NUDGE)) as u8;
                input[at] = input[at].wrapping_sub(LARGEST_NUDGE).wrapping_add(step);
            }
        }
        input
    }
}

fn random_byte(random: &mut Generator) -> u8 {
    random.between(0, u8::MAX.into()) as u8
}

/// Prints a line each time that the record rises by a hundredth of the allowed work.
fn report(share: f64) {
    let mut reported = REPORTED_SHARE.lock().unwrap();
    if share > *reported + 0.01 {
        *reported = share;
        eprintln!("slowest so far: {:.0}% of the allowed work", 100.0 * share);
    }
}

fuzz_target!(|bytes: &[u8]| {
    let share = SolverSlowness::from_fuzzer(bytes).share_of_allowed_work();
    let percent = (100.0 * share) as usize;
    PERCENT_REACHED[percent].store(1, Ordering::Relaxed);
    report(share);
    CLIMB.lock().unwrap().record(bytes, share);
});

fuzz_mutator!(|bytes: &mut [u8], length: usize, most_length: usize, seed: u32| {
    if most_length < INPUT_LENGTH || seed.is_multiple_of(LIBFUZZER_ONE_IN) {
        return fuzzer_mutate(bytes, length, most_length);
    }
    let input = CLIMB.lock().unwrap().next_input(&mut Generator::new(seed.into()));
    bytes[..INPUT_LENGTH].copy_from_slice(&input);
    INPUT_LENGTH
});
