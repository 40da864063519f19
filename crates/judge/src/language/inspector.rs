//! Executing the checked builds of a program.

use std::collections::HashMap;
use std::ffi::OsString;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::definition::{Built, Checked, Language, Trace};
use super::finding::{Fault, Finding, Inspection, Reach};
use super::remarks::Place;
use super::runner::CommandLine;
use super::source::pattern;
use super::workshop::Workshop;
use crate::process::{Allowance, Ending, Execution, Launch};
use crate::{Cancel, Error};

/// How often the two builds must each repeat themselves before their first difference is believed.
/// A program that tosses a coin gets that far once in 65,536 times.
const FIRST_REPEATS: usize = 8;

/// Finds what a program does that is undefined. It never decides time or memory.
pub struct Inspector<'a> {
    pub(super) language: &'static Language,
    pub(super) workshop: &'a Workshop,
    pub(super) built: &'a Built,
    pub(super) checked: &'a Checked,
    pub(super) experience: &'a Experience,
}

/// What earlier inspections of a program have shown.
#[derive(Default)]
pub struct Experience {
    places: Mutex<HashMap<Stack, Option<Place>>>,
    has_varied: AtomicBool,
    has_repeated: AtomicBool,
}

/// A build, and addresses in it.
type Stack = (OsString, Vec<String>);

/// What one checked build did.
struct Outcome {
    done: Execution,
    trace: Trace,
}

impl Inspector<'_> {
    /// Whether the compiler could fill variables that were never set, as GCC can from version 12.
    pub fn finds_uninitialised(&self) -> bool {
        self.checked.patterned.is_some()
    }

    /// The allowance is for each of its executions, of which there are usually three.
    pub fn inspect(
        &self,
        input: &[u8],
        allowance: Allowance,
        cancel: Cancel<'_>,
    ) -> Result<Inspection, Error> {
        let execute = |line| self.execute(line, input, allowance, cancel);
        let found = |fault, place| Ok(Inspection::Found(Finding { fault, place }));
        let zeroed = execute(&self.checked.zeroed)?;
        if zeroed.was_cut_short() {
            return Ok(Inspection::Inconclusive);
        }
        let place = self.place(&self.checked.zeroed, &zeroed.trace);
        let whatever_the_fill = match zeroed.trace.fault.clone() {
            Some(fault) => found(named_from_its_line(fault, place.as_ref()), place.clone()),
            None => Ok(Inspection::Clean),
        };
        let may_be_the_zeros =
            matches!(zeroed.trace.fault, None | Some(Fault::NullPointer | Fault::DivisionByZero));
        let Some(line) = self.checked.patterned.as_ref().filter(|_| may_be_the_zeros) else {
            return whatever_the_fill;
        };
        let patterned = execute(line)?;
        let fills_agree = patterned.is_like(&zeroed);
        if fills_agree && !zeroed.is_gainsaid_by(|| execute(&self.built.line))? {
            return whatever_the_fill;
        } else if patterned.was_cut_short() {
            return Ok(Inspection::Inconclusive);
        }
        if !self.repeats([(&self.checked.zeroed, &zeroed), (line, &patterned)], execute)? {
            return Ok(Inspection::Inconclusive);
        }
        let place = place.or_else(|| self.place(line, &patterned.trace));
        match &self.built.suspects[..] {
            [(name, used)] if place.as_ref().is_none_or(|place| place.text.contains(name)) => {
                found(Fault::Uninitialised(Some(name.clone())), place.or(Some(used.clone())))
            }
            _ if fills_agree => found(Fault::DependsOnBuild, None),
            _ => found(Fault::Uninitialised(None), place),
        }
    }

    /// The fill is to blame for a difference only if neither build differs from itself.
    fn repeats<'a>(
        &self,
        firsts: [(&'a CommandLine, &Outcome); 2],
        execute: impl Fn(&'a CommandLine) -> Result<Outcome, Error>,
    ) -> Result<bool, Error> {
        let Experience { has_varied, has_repeated, .. } = self.experience;
        let times = if has_repeated.load(Relaxed) { 1 } else { FIRST_REPEATS };
        for (line, first) in firsts.repeat(times) {
            if has_varied.load(Relaxed) || !execute(line)?.is_like(first) {
                has_varied.store(true, Relaxed);
                return Ok(false);
            }
        }
        has_repeated.store(true, Relaxed);
        Ok(true)
    }

    /// How a checked build crashes on an input, with its lines.
    pub(super) fn trace(
        &self,
        input: &[u8],
        allowance: Allowance,
        cancel: Cancel<'_>,
    ) -> Result<Trace, Error> {
        let trace = self.execute(&self.checked.zeroed, input, allowance, cancel)?.trace;
        Ok(Trace { place: self.place(&self.checked.zeroed, &trace), ..trace })
    }

    /// Shrinking meets the same addresses again and again, so their lines are kept.
    fn place(&self, build: &CommandLine, trace: &Trace) -> Option<Place> {
        if trace.place.is_some() || trace.addresses.is_empty() {
            return trace.place.clone();
        }
        let mut places = self.experience.places.lock().unwrap_or_else(PoisonError::into_inner);
        let locate = || (self.checked.locate)(self.workshop, build, &trace.addresses);
        places
            .entry((build.executable.clone(), trace.addresses.clone()))
            .or_insert_with(locate)
            .clone()
    }

    fn execute(
        &self,
        line: &CommandLine,
        input: &[u8],
        allowance: Allowance,
        cancel: Cancel<'_>,
    ) -> Result<Outcome, Error> {
        let limits = (allowance, Some(Launch::LEAST_STACK));
        let done = self.workshop.runner.execute(line.command(|_| {}), input, limits, cancel)?;
        let stderr = String::from_utf8_lossy(&done.stderr);
        let trace = (self.language.read_crash)(&stderr, &self.workshop.sources).unwrap_or_default();
        Ok(Outcome { done, trace })
    }
}

/// The library's assertions name no container, but the line may index only one.
fn named_from_its_line(mut fault: Fault, place: Option<&Place>) -> Fault {
    if let (Fault::OutOfBounds(Reach::Unknown, array), Some(place)) = (&mut fault, place) {
        let indexed = pattern!(r"(\w+)\s*\[").captures_iter(&place.text);
        let mut names: Vec<_> = indexed.map(|found| found[1].to_owned()).collect();
        names.dedup();
        array.name = names.pop().filter(|_| names.is_empty());
    }
    fault
}

impl Outcome {
    fn was_cut_short(&self) -> bool {
        let has_ended = matches!(self.done.ending, Ending::Exited(_) | Ending::Signalled(..));
        self.trace.is_stack_overflow || !has_ended && self.trace.fault.is_none()
    }

    /// Whether both end well, with different answers. A placement may depend on addresses and
    /// still be right, so only lines of one word count.
    fn is_gainsaid_by(&self, other: impl FnOnce() -> Result<Self, Error>) -> Result<bool, Error> {
        let answers = |it: &Self| {
            let text = String::from_utf8_lossy(&it.done.stdout);
            let lines = text.lines().filter(|line| line.split_whitespace().count() == 1);
            (it.done.ending == Ending::Exited(0)).then(|| Vec::from_iter(lines.map(str::to_owned)))
        };
        let Some(own) = answers(self) else { return Ok(false) };
        Ok(answers(&other()?).is_some_and(|its| its != own))
    }

    fn is_like(&self, other: &Self) -> bool {
        let [own, its] = [self, other].map(|it| (it.done.ending, &it.done.stdout, &it.trace.fault));
        own == its
    }
}
