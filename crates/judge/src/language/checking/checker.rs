//! Executing the checking builds of a program.

use std::collections::HashMap;
use std::ffi::OsString;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::hazard::{Check, Hazard, HazardKind, Reach};
use crate::error::Error;
use crate::language::build::{Builder, Built, CommandLine, Request};
use crate::language::remarks::Place;
use crate::language::source::{Code, Kind, Sources, Syntax};
use crate::process::{Cancel, Ending, Execution, Launch, Limits};

/// How often the two builds must each repeat themselves before their first difference is believed.
/// A program that tosses a coin gets that far once in 65,536 times.
const FIRST_REPEATS: usize = 8;

/// Builds that differ only in what fills memory that was never set.
pub struct CheckingBuilds {
    pub zeroed: CommandLine,
    pub patterned: Option<CommandLine>,
    /// Finds the first of a build's addresses that is in the submission.
    pub locate: fn(&Builder, &CommandLine, &[String]) -> Option<Place>,
}

/// Reads the standard error of an execution, of a checking build or not.
pub type ReadCrash = fn(&str, &Sources) -> Option<Trace>;

/// What a crash report says.
#[derive(Default)]
pub struct Trace {
    /// `None` for a crash that is well defined, such as an exception.
    pub hazard: Option<HazardKind>,
    pub is_stack_overflow: bool,
    pub is_recursion_limit: bool,
    pub place: Option<Place>,
    /// The innermost calls, where the report has no lines for them.
    pub addresses: Vec<String>,
}

/// Finds what a program does that is undefined. It never decides time or memory.
pub struct Checker<'a> {
    pub(in crate::language) builder: &'a Builder,
    pub(in crate::language) built: &'a Built,
    pub(in crate::language) builds: &'a CheckingBuilds,
    pub(in crate::language) read_crash: ReadCrash,
    pub(in crate::language) findings: &'a Findings,
}

/// What earlier checks of a program have shown.
#[derive(Default)]
pub struct Findings {
    /// Shrinking meets the same calls again and again.
    places: Mutex<HashMap<Calls, Option<Place>>>,
    has_varied: AtomicBool,
    has_repeated: AtomicBool,
}

/// Addresses in one build.
#[derive(PartialEq, Eq, Hash)]
struct Calls {
    executable: OsString,
    addresses: Vec<String>,
}

/// A check of one input, and the own time of all its executions.
pub struct Checked {
    pub check: Check,
    pub time: Duration,
}

impl Checker<'_> {
    /// Whether the compiler could fill variables that were never set, as GCC can from version 12.
    pub fn finds_uninitialised(&self) -> bool {
        self.builds.patterned.is_some()
    }

    /// The limits are for each of its executions, of which there are usually three.
    pub fn check(
        &self,
        input: &[u8],
        limits: Limits,
        cancel: Cancel<'_>,
    ) -> Result<Checked, Error> {
        let mut input = OneInput { checker: self, input, limits, cancel, time: Duration::ZERO };
        Ok(Checked { check: input.check()?, time: input.time })
    }

    /// How a checking build crashes on an input, with its lines.
    pub(in crate::language) fn trace(
        &self,
        input: &[u8],
        limits: Limits,
        cancel: Cancel<'_>,
    ) -> Result<Trace, Error> {
        let mut input = OneInput { checker: self, input, limits, cancel, time: Duration::ZERO };
        let trace = input.execute(&self.builds.zeroed)?.trace;
        Ok(Trace { place: self.place(&self.builds.zeroed, &trace), ..trace })
    }

    fn place(&self, build: &CommandLine, trace: &Trace) -> Option<Place> {
        if trace.place.is_some() || trace.addresses.is_empty() {
            return trace.place.clone();
        }
        let mut places = self.findings.places.lock().unwrap_or_else(PoisonError::into_inner);
        let key =
            Calls { executable: build.executable.clone(), addresses: trace.addresses.clone() };
        let locate = || (self.builds.locate)(self.builder, build, &trace.addresses);
        places.entry(key).or_insert_with(locate).clone()
    }

    /// The hazard behind a difference between builds that each repeat themselves.
    fn uninitialised(&self, place: Option<Place>, fills_agree: bool) -> Hazard {
        match &self.built.suspects[..] {
            [only] if place.as_ref().is_none_or(|place| place.text.contains(&only.name)) => {
                Hazard {
                    kind: HazardKind::Uninitialised(Some(only.name.clone())),
                    place: place.or(Some(only.first_use.clone())),
                }
            }
            _ if fills_agree => Hazard { kind: HazardKind::DependsOnBuild, place: None },
            _ => Hazard { kind: HazardKind::Uninitialised(None), place },
        }
    }
}

/// The executions on one input.
struct OneInput<'a> {
    checker: &'a Checker<'a>,
    input: &'a [u8],
    limits: Limits,
    cancel: Cancel<'a>,
    time: Duration,
}

impl OneInput<'_> {
    fn check(&mut self) -> Result<Check, Error> {
        let checker = self.checker;
        let zeroed = self.execute(&checker.builds.zeroed)?;
        if zeroed.was_cut_short() {
            return Ok(Check::Inconclusive);
        }
        let place = checker.place(&checker.builds.zeroed, &zeroed.trace);
        let with_zeros = match zeroed.trace.hazard.clone() {
            Some(kind) => Check::Found(named_from_its_line(Hazard { kind, place: place.clone() })),
            None => Check::Clean,
        };
        let may_be_the_zeros = matches!(
            zeroed.trace.hazard,
            None | Some(HazardKind::NullPointer | HazardKind::DivisionByZero)
        );
        let Some(other) = checker.builds.patterned.as_ref().filter(|_| may_be_the_zeros) else {
            return Ok(with_zeros);
        };
        let patterned = self.execute(other)?;
        let fills_agree = patterned.is_like(&zeroed);
        if fills_agree && !self.judged_build_differs_from(&zeroed)? {
            return Ok(with_zeros);
        }
        let firsts = [(&checker.builds.zeroed, &zeroed), (other, &patterned)];
        if patterned.was_cut_short() || !self.repeats(firsts)? {
            return Ok(Check::Inconclusive);
        }
        let place = place.or_else(|| checker.place(other, &patterned.trace));
        Ok(Check::Found(checker.uninitialised(place, fills_agree)))
    }

    /// Whether both end well, with different answers.
    fn judged_build_differs_from(&mut self, checking: &Outcome) -> Result<bool, Error> {
        let Some(answers) = checking.answers() else { return Ok(false) };
        let judged = self.execute(&self.checker.built.line)?;
        Ok(judged.answers().is_some_and(|its| its != answers))
    }

    /// The fill is to blame for a difference only if neither build differs from itself.
    fn repeats(&mut self, firsts: [(&CommandLine, &Outcome); 2]) -> Result<bool, Error> {
        let Findings { has_varied, has_repeated, .. } = self.checker.findings;
        let times = if has_repeated.load(Relaxed) { 1 } else { FIRST_REPEATS };
        for (build, first) in firsts.repeat(times) {
            if has_varied.load(Relaxed) || !self.execute(build)?.is_like(first) {
                has_varied.store(true, Relaxed);
                return Ok(false);
            }
        }
        has_repeated.store(true, Relaxed);
        Ok(true)
    }

    fn execute(&mut self, build: &CommandLine) -> Result<Outcome, Error> {
        let Checker { builder, read_crash, .. } = self.checker;
        let mut request = Request::new(build.command(|_| {}), self.input, self.limits);
        request.stack = Some(Launch::LEAST_STACK);
        let done = builder.runner.execute(request, self.cancel)?;
        self.time += done.own_time();
        let trace = read_crash(&String::from_utf8_lossy(&done.stderr), &builder.sources);
        Ok(Outcome { trace: trace.unwrap_or_default(), done })
    }
}

/// The C++ library's assertions name no container, but the line may index only one.
fn named_from_its_line(mut hazard: Hazard) -> Hazard {
    if let HazardKind::OutOfBounds(Reach::Unknown, array) = &mut hazard.kind
        && let Some(place) = &hazard.place
    {
        let code = Code::new(&place.text, &Syntax::LIKE_C);
        let pairs = code.tokens.windows(2);
        let indexed = pairs.filter(|pair| pair[0].kind == Kind::Word && pair[1].text == "[");
        let mut names: Vec<_> = indexed.map(|pair| pair[0].text).collect();
        names.dedup();
        array.name = if let [only] = names[..] { Some(only.to_owned()) } else { None };
    }
    hazard
}

/// What one build did.
struct Outcome {
    done: Execution,
    trace: Trace,
}

impl Outcome {
    fn was_cut_short(&self) -> bool {
        let has_ended = matches!(self.done.ending, Ending::Exited(_) | Ending::Signalled(_));
        self.trace.is_stack_overflow || !has_ended && self.trace.hazard.is_none()
    }

    /// `None` unless it ended well. A placement may depend on addresses and still be right, so
    /// only lines of one word count.
    fn answers(&self) -> Option<Vec<String>> {
        let text = String::from_utf8_lossy(&self.done.stdout);
        let lines = text.lines().filter(|line| line.split_whitespace().count() == 1);
        (self.done.ending == Ending::Exited(0)).then(|| lines.map(str::to_owned).collect())
    }

    fn is_like(&self, other: &Self) -> bool {
        self.done.ending == other.done.ending
            && self.done.stdout == other.done.stdout
            && self.trace.hazard == other.trace.hazard
    }
}
