//! Carries out a plan. It keeps a *tally* for each set of active column runs: the number of ways to
//! fill the row runs so far that put a blockhouse in exactly those of the active runs.
//!
//! Tallies are long numbers, but steps only add them together. So each digit of all the tallies is
//! worked on alone, and the carrying is done now and then. The inner loops are then plain sums of
//! slices.

use num_bigint::BigUint;

use super::plan::{Action, Plan};

/// A digit is kept in a word of twice this size, so that it can grow for a while without carrying.
const DIGIT_BITS: u32 = u32::BITS;

/// One digit of every tally. Bit `i` of an index says whether active run `i` has its blockhouse.
type Digits = Vec<u64>;

/// What it costs to begin a pass over some digits, in additions.
const STEPS_TO_BEGIN_PASS: u64 = 64;

/// Making a new table of digits costs about as much as this many passes.
const PASSES_PER_NEW_TABLE: u64 = 2;

/// The number of largest placements in the part that was planned.
pub fn ways(plan: &Plan) -> BigUint {
    // Lowest digit first.
    let mut tallies: Vec<Digits> = vec![vec![1]];
    // A bound on the factor by which any digit has grown since the last carrying.
    let mut grown_by = 1;
    for step in plan {
        let digit_count = tallies.len() as u64;
        debug_assert!(digit_count <= digits_for(step.max_bits), "the cost was underestimated");
        let growth = max_terms(&step.action);
        if grown_by * growth >= 1 << DIGIT_BITS {
            carry(&mut tallies);
            grown_by = 1;
        }
        grown_by *= growth;
        for digits in &mut tallies {
            *digits = apply(&step.action, digits);
        }
    }
    carry(&mut tallies);
    // No run is active at the end, so one tally is left.
    BigUint::new(tallies.iter().map(|digits| digits[0] as u32).collect())
}

/// The most old tallies that an action adds up to make a new one.
fn max_terms(action: &Action) -> u64 {
    match action {
        Action::BeginColumn => 1,
        Action::FillRow { crossed_indices, .. } => crossed_indices.len() as u64 + 1,
        Action::EndColumn { .. } => 2,
    }
}

/// Bounds on what [`ways`] takes.
pub struct Cost {
    pub steps: u64,
    pub bytes: u64,
}

pub fn cost(plan: &Plan) -> Cost {
    let mut cost = Cost { steps: 0, bytes: 0 };
    let mut tallies = 1;
    for step in plan {
        let digits = digits_for(step.max_bits);
        // A pass adds half of the tallies to others.
        let steps_per_pass = tallies / 2 + STEPS_TO_BEGIN_PASS;
        let mut passes = PASSES_PER_NEW_TABLE;
        match &step.action {
            Action::BeginColumn => tallies *= 2,
            Action::FillRow { crossed_indices, .. } => passes += crossed_indices.len() as u64,
            Action::EndColumn { .. } => tallies /= 2,
        }
        cost.steps += digits * passes * steps_per_pass;
        // One digit's old and new tables exist at the same time.
        let words = (digits + 1) * tallies;
        cost.bytes = cost.bytes.max(words * size_of::<u64>() as u64);
    }
    cost
}

fn digits_for(bits: f64) -> u64 {
    bits as u64 / u64::from(DIGIT_BITS) + 1
}

fn apply(action: &Action, before: &Digits) -> Digits {
    match *action {
        // The new run is empty, so the sets in which it has a blockhouse have no ways yet.
        Action::BeginColumn => [&before[..], &vec![0; before.len()]].concat(),
        Action::FillRow { ref crossed_indices, is_spare } => {
            // Only a spare run may stay empty.
            let mut after = if is_spare { before.clone() } else { vec![0; before.len()] };
            for &index in crossed_indices {
                // Short stretches are slow unless the compiler knows their length.
                match index {
                    0 => fill_column_run(0, before, &mut after),
                    1 => fill_column_run(1, before, &mut after),
                    2 => fill_column_run(2, before, &mut after),
                    _ => fill_column_run(index, before, &mut after),
                }
            }
            after
        }
        Action::EndColumn { index, is_spare } => {
            let mut after = vec![0; before.len() / 2];
            let targets = after.chunks_mut(1 << index);
            for (target, (empty, full)) in targets.zip(split_by(index, before)) {
                add(target, full);
                if is_spare {
                    add(target, empty);
                }
            }
            after
        }
    }
}

/// Adds the ways in which a row run puts its blockhouse in the active run with this index.
#[inline(always)]
fn fill_column_run(index: usize, before: &[u64], after: &mut [u64]) {
    for (pair, (empty, _)) in after.chunks_exact_mut(2 << index).zip(split_by(index, before)) {
        let full = &mut pair[1 << index..];
        add(full, empty);
    }
}

/// Pairs of stretches whose sets differ only in one active run: it is empty in the first stretch,
/// and full in the second.
fn split_by(index: usize, digits: &[u64]) -> impl Iterator<Item = (&[u64], &[u64])> {
    digits.chunks_exact(2 << index).map(move |pair| pair.split_at(1 << index))
}

fn add(sums: &mut [u64], terms: &[u64]) {
    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += term);
}

/// Brings every digit back to [`DIGIT_BITS`] bits.
fn carry(tallies: &mut Vec<Digits>) {
    let mut carries = vec![0; tallies[0].len()];
    for digits in tallies.iter_mut() {
        for (digit, carry) in digits.iter_mut().zip(&mut carries) {
            let sum = *digit + *carry;
            *digit = sum % (1 << DIGIT_BITS);
            *carry = sum >> DIGIT_BITS;
        }
    }
    if carries.iter().any(|&carry| carry > 0) {
        tallies.push(carries);
    }
}
