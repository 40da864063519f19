//! Carries out a plan, with a tally for each set of live column runs: the number of ways to fill
//! the row runs so far that put a blockhouse in just those.
//!
//! Steps only add tallies together, so each digit of all the tallies is worked on alone, and the
//! carrying is done now and then. The inner loops are then plain sums of slices.

use num_bigint::BigUint;

use super::plan::{Plan, Step};

/// A digit is kept in a word of twice this size.
const DIGIT_BITS: u32 = u32::BITS;

/// One digit of every tally. Bit `i` of an index says whether live run `i` has its blockhouse.
type Digits = Vec<u64>;

/// What it costs to begin a pass over some digits, in additions.
const STEPS_TO_BEGIN: u64 = 64;

/// The number of largest placements in the part that was planned.
pub fn ways(plan: &Plan) -> BigUint {
    let mut tallies: Vec<Digits> = vec![vec![1]];
    let mut grown_by = 1;
    for &(ref step, bits) in plan {
        debug_assert!(tallies.len() as u64 <= digits_for(bits), "the cost was underestimated");
        let growth = match step {
            Step::BeginLive => 1,
            Step::FillRowRun { crosses_live, .. } => crosses_live.len() as u64 + 1,
            Step::EndLive { .. } => 2,
        };
        if grown_by * growth >= 1 << DIGIT_BITS {
            carry(&mut tallies);
            grown_by = 1;
        }
        grown_by *= growth;
        for digits in &mut tallies {
            *digits = after(step, digits);
        }
    }
    carry(&mut tallies);
    BigUint::new(tallies.iter().map(|digits| digits[0] as u32).collect())
}

/// Bounds on the steps and the bytes that [`ways`] takes.
pub fn cost(plan: &Plan) -> (u64, u64) {
    let (mut tallies, mut steps, mut bytes) = (1, 0, 0);
    for (step, bits) in plan {
        let digits = digits_for(*bits);
        // A pass adds half of the tallies to others, and making the new table is like two more.
        let passes =
            if let Step::FillRowRun { crosses_live, .. } = step { crosses_live.len() } else { 0 };
        steps += digits * (passes as u64 + 2) * (tallies / 2 + STEPS_TO_BEGIN);
        match step {
            Step::BeginLive => tallies *= 2,
            Step::FillRowRun { .. } => {}
            Step::EndLive { .. } => tallies /= 2,
        }
        bytes = bytes.max((digits + 1) * tallies * size_of::<u64>() as u64);
    }
    (steps, bytes)
}

fn digits_for(bits: f64) -> u64 {
    bits as u64 / u64::from(DIGIT_BITS) + 1
}

fn after(step: &Step, before: &Digits) -> Digits {
    match *step {
        Step::BeginLive => [&before[..], &vec![0; before.len()]].concat(),
        Step::FillRowRun { ref crosses_live, is_spare } => {
            let mut after = if is_spare { before.clone() } else { vec![0; before.len()] };
            for &live in crosses_live {
                // Short stretches are slow unless the compiler knows their length.
                match live {
                    0 => fill_live_run(0, before, &mut after),
                    1 => fill_live_run(1, before, &mut after),
                    2 => fill_live_run(2, before, &mut after),
                    _ => fill_live_run(live, before, &mut after),
                }
            }
            after
        }
        Step::EndLive { live, is_spare } => {
            let mut after = vec![0; before.len() / 2];
            for (target, (empty, full)) in after.chunks_mut(1 << live).zip(split_by(live, before)) {
                add(target, full);
                if is_spare {
                    add(target, empty);
                }
            }
            after
        }
    }
}

/// Adds the ways in which a row run puts its blockhouse in this live run.
#[inline(always)]
fn fill_live_run(live: usize, before: &[u64], after: &mut [u64]) {
    for (target, (empty, _)) in after.chunks_exact_mut(2 << live).zip(split_by(live, before)) {
        add(&mut target[1 << live..], empty);
    }
}

/// Pairs of stretches whose sets differ only in that a live run is empty or full.
fn split_by(live: usize, digits: &[u64]) -> impl Iterator<Item = (&[u64], &[u64])> {
    digits.chunks_exact(2 << live).map(move |pair| pair.split_at(1 << live))
}

fn add(sums: &mut [u64], terms: &[u64]) {
    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += term);
}

fn carry(tallies: &mut Vec<Digits>) {
    let mut carries = vec![0; tallies[0].len()];
    for digits in tallies.iter_mut() {
        for (digit, carry) in digits.iter_mut().zip(&mut carries) {
            let sum = *digit + *carry;
            (*digit, *carry) = (sum % (1 << DIGIT_BITS), sum >> DIGIT_BITS);
        }
    }
    if carries.iter().any(|&carry| carry > 0) {
        tallies.push(carries);
    }
}
