//! Executing the checking builds of a program.

use std::collections::HashMap;
use std::ffi::OsString;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use firenet_program::execution::{Ending, Execution, Request};
use firenet_program::hazard::{Check, Checked, Hazard, HazardKind};
use firenet_program::place::Place;
use firenet_sandbox::launch::Launch;

use super::arrays::with_its_array;
use crate::build::{Builder, Built, CommandLine, MaybeUnset};
use crate::crash_report::{ReadCrash, Trace};
use crate::error::ToolchainError;

/// How often the two builds must each repeat themselves before their first difference is believed.
/// A program that tosses a coin gets that far once in 65,536 times.
const FIRST_REPEATS: usize = 8;

/// Builds that differ only in what they put in memory that the program has not set: zeros, or a
/// pattern. If they behave differently, the program uses such memory.
pub struct CheckingBuilds {
    pub zeroed: CommandLine,
    pub patterned: Option<CommandLine>,
    /// Finds the first of a build's addresses that is in the submission.
    pub locate: fn(&Builder, &CommandLine, &[String]) -> Option<Place>,
}

/// Finds what a program does on one input that is undefined. It never decides time or memory.
pub struct Checker<'a> {
    pub builder: &'a Builder,
    pub built: &'a Built,
    pub builds: &'a CheckingBuilds,
    pub read_crash: ReadCrash,
    pub earlier: &'a EarlierChecks,
    /// Its limits are for each execution, of which there are usually three.
    pub request: Request<'a>,
    /// The own time of those so far.
    pub time: Duration,
}

/// What earlier checks of a program have shown.
#[derive(Default)]
pub struct EarlierChecks {
    /// The lines that have been looked up. Shrinking meets the same calls again and again.
    places: Mutex<HashMap<Calls, Option<Place>>>,
    /// A build has behaved differently from itself, on the same input.
    has_varied: AtomicBool,
    /// Both builds have repeated themselves [`FIRST_REPEATS`] times.
    has_repeated: AtomicBool,
}

/// Addresses in one build.
#[derive(PartialEq, Eq, Hash)]
struct Calls {
    executable: OsString,
    addresses: Vec<String>,
}

impl Checker<'_> {
    pub fn check(mut self) -> Result<Checked, ToolchainError> {
        let check = self.compare_builds()?;
        let includes_uninitialised = self.builds.patterned.is_some();
        Ok(Checked { check, time: self.time, includes_uninitialised })
    }

    /// How a checking build crashes, with its lines.
    pub fn trace(mut self) -> Result<Trace, ToolchainError> {
        let trace = self.execute(&self.builds.zeroed)?.trace;
        Ok(Trace { place: self.place(&self.builds.zeroed, &trace), ..trace })
    }

    fn place(&self, build: &CommandLine, trace: &Trace) -> Option<Place> {
        if trace.place.is_some() || trace.addresses.is_empty() {
            return trace.place.clone();
        }
        let mut places = self.earlier.places.lock().unwrap_or_else(PoisonError::into_inner);
        let key =
            Calls { executable: build.executable.clone(), addresses: trace.addresses.clone() };
        let locate = || (self.builds.locate)(self.builder, build, &trace.addresses);
        places.entry(key).or_insert_with(locate).clone()
    }

    /// The variable that the compiler thinks may be unset, if there is just one, and if the line
    /// of the crash, where there is one, names it.
    fn unset_variable(&self, place: Option<&Place>) -> Option<&MaybeUnset> {
        let [only] = &self.built.maybe_unset[..] else { return None };
        place.is_none_or(|place| place.text.contains(&only.name)).then_some(only)
    }

    fn compare_builds(&mut self) -> Result<Check, ToolchainError> {
        let zeroed = self.execute(&self.builds.zeroed)?;
        if zeroed.was_cut_short() {
            return Ok(Check::Inconclusive);
        }
        let place = self.place(&self.builds.zeroed, &zeroed.trace);
        let with_zeros = match zeroed.trace.hazard.clone() {
            Some(kind) => {
                let hazard = Hazard { kind, place: place.clone() };
                Check::Found(with_its_array(hazard, &zeroed.trace.neighbours))
            }
            None => Check::Clean,
        };
        // A null pointer or a divisor of 0 may be an unset variable that this build filled.
        let may_be_the_zeros = matches!(
            zeroed.trace.hazard,
            None | Some(HazardKind::NullPointer | HazardKind::DivisionByZero)
        );
        let patterned_build = match &self.builds.patterned {
            Some(build) if may_be_the_zeros => build,
            _ => return Ok(with_zeros),
        };
        let patterned = self.execute(patterned_build)?;
        let fills_agree = patterned.is_like(&zeroed);
        if fills_agree && !self.judged_build_differs_from(&zeroed)? {
            return Ok(with_zeros);
        }
        if patterned.was_cut_short() || !self.both_repeat([&zeroed, &patterned])? {
            return Ok(Check::Inconclusive);
        }
        let place = place.or_else(|| self.place(patterned_build, &patterned.trace));
        Ok(Check::Found(match self.unset_variable(place.as_ref()) {
            Some(MaybeUnset { name, first_use }) => Hazard {
                kind: HazardKind::Uninitialised(Some(name.clone())),
                place: place.or(Some(first_use.clone())),
            },
            None if fills_agree => Hazard { kind: HazardKind::DependsOnBuild, place: None },
            None => Hazard { kind: HazardKind::Uninitialised(None), place },
        }))
    }

    /// Whether both end well, with different answers.
    fn judged_build_differs_from(
        &mut self,
        checking: &Behaviour<'_>,
    ) -> Result<bool, ToolchainError> {
        let Some(answers) = checking.answers() else { return Ok(false) };
        let judged = self.execute(&self.built.line)?;
        Ok(judged.answers().is_some_and(|its| its != answers))
    }

    /// Whether each build does again what it did at first. Otherwise a difference between them may
    /// be chance, and not come from what they fill memory with.
    fn both_repeat(&mut self, firsts: [&Behaviour<'_>; 2]) -> Result<bool, ToolchainError> {
        let EarlierChecks { has_varied, has_repeated, .. } = self.earlier;
        let times = if has_repeated.load(Relaxed) { 1 } else { FIRST_REPEATS };
        for first in firsts.repeat(times) {
            if has_varied.load(Relaxed) || !self.execute(first.build)?.is_like(first) {
                has_varied.store(true, Relaxed);
                return Ok(false);
            }
        }
        has_repeated.store(true, Relaxed);
        Ok(true)
    }

    fn execute<'b>(&mut self, build: &'b CommandLine) -> Result<Behaviour<'b>, ToolchainError> {
        let Self { builder, read_crash, .. } = *self;
        let execution = builder.sandbox.execute(build, self.request, Some(Launch::LEAST_STACK))?;
        self.time += execution.own_time();
        let trace = read_crash(&String::from_utf8_lossy(&execution.stderr), &builder.sources);
        Ok(Behaviour { build, execution, trace: trace.unwrap_or_default() })
    }
}

/// What one build did on one input.
struct Behaviour<'a> {
    build: &'a CommandLine,
    execution: Execution,
    trace: Trace,
}

impl Behaviour<'_> {
    /// Whether it ran out of stack, or exceeded a limit before it showed a hazard.
    fn was_cut_short(&self) -> bool {
        let has_ended = matches!(self.execution.ending, Ending::Exited(_) | Ending::Signalled(_));
        self.trace.is_stack_overflow || (!has_ended && self.trace.hazard.is_none())
    }

    /// `None` unless it ended well. A placement may depend on addresses and still be right, so
    /// only lines of one word count.
    fn answers(&self) -> Option<Vec<String>> {
        if self.execution.ending != Ending::Exited(0) {
            return None;
        }
        let text = String::from_utf8_lossy(&self.execution.stdout);
        let lines = text.lines().filter(|line| line.split_whitespace().count() == 1);
        Some(lines.map(str::to_owned).collect())
    }

    fn is_like(&self, other: &Behaviour<'_>) -> bool {
        self.execution.ending == other.execution.ending
            && self.execution.stdout == other.execution.stdout
            && self.trace.hazard == other.trace.hazard
    }
}
