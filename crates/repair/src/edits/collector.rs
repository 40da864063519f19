//! Gathering edits, adding their twins, and putting them in order.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use super::outline::Outline;

/// How unnatural an edit is, from 1 for a slip that students make all the time, such as `<` for
/// `<=`, to about 9. Edits are tried in this order.
pub type Cost = u32;

/// What an edit costs more if it is made at twin places at once.
const COST_OF_TWINS: Cost = 2;

/// Other text for some bytes of a file.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Change {
    pub bytes: Range<usize>,
    pub text: String,
}

pub struct Edit {
    /// In the file's order, and without overlaps.
    changes: Vec<Change>,
    pub cost: Cost,
}

impl Edit {
    pub fn apply(&self, text: &str) -> String {
        let mut edited = text.to_owned();
        for change in self.changes.iter().rev() {
            edited.replace_range(change.bytes.clone(), &change.text);
        }
        edited
    }
}

/// Two places are twins if the same text is replaced by the same, before the same kind of token.
/// A scan along a row and one along a column usually have such places, and share their slip.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Likeness<'a> {
    old: &'a str,
    new: String,
    next: &'a str,
}

struct Twin {
    change: Change,
    cost: Cost,
    function: Option<usize>,
}

pub struct Collector<'a> {
    pub outline: &'a Outline<'a>,
    edits: Vec<Edit>,
    twins: BTreeMap<Likeness<'a>, Vec<Twin>>,
}

impl<'a> Collector<'a> {
    pub fn new(outline: &'a Outline<'a>) -> Self {
        Self { outline, edits: Vec::new(), twins: BTreeMap::new() }
    }

    /// Adds the edit that replaces one token.
    pub fn replace(&mut self, index: usize, new: impl Into<String>, cost: Cost) {
        self.replace_all(index..index + 1, new, cost);
    }

    /// Adds the edit that replaces a stretch of tokens.
    pub fn replace_all(&mut self, tokens: Range<usize>, new: impl Into<String>, cost: Cost) {
        let outline = self.outline;
        let old = outline.source(tokens.clone());
        let new = new.into();
        if new == old {
            return;
        }
        let change = Change { bytes: outline.bytes(tokens.clone()), text: new.clone() };
        self.add(vec![change.clone()], cost);
        let next = if outline.is_variable(tokens.end) { "" } else { outline.at(tokens.end) };
        let twin = Twin { change, cost, function: outline.function_around(tokens.start) };
        self.twins.entry(Likeness { old, new, next }).or_default().push(twin);
    }

    /// Adds the edit that deletes a stretch of tokens, with the space before it.
    pub fn delete(&mut self, tokens: Range<usize>, cost: Cost) {
        let previous = tokens.start - 1;
        self.replace_all(previous..tokens.end, self.outline.at(previous), cost);
    }

    pub fn add(&mut self, mut changes: Vec<Change>, cost: Cost) {
        changes.sort_by_key(|change| (change.bytes.start, change.bytes.end));
        let overlap = changes.windows(2).any(|pair| pair[0].bytes.end > pair[1].bytes.start);
        if !changes.is_empty() && !overlap {
            self.edits.push(Edit { changes, cost });
        }
    }

    /// The edits by their cost, and then by their place in the file.
    pub fn finish(mut self) -> Vec<Edit> {
        for twins in std::mem::take(&mut self.twins).values() {
            for pair in twins.windows(2).filter(|pair| pair[0].function == pair[1].function) {
                self.add_together(pair);
            }
            for in_one_function in twins.chunk_by(|left, right| left.function == right.function) {
                self.add_together(in_one_function);
            }
            self.add_together(twins);
        }
        self.edits.sort_by_key(|edit| (edit.cost, edit.changes[0].bytes.start));
        let mut seen = HashSet::new();
        self.edits.retain(|edit| seen.insert(edit.changes.clone()));
        self.edits
    }

    fn add_together(&mut self, twins: &[Twin]) {
        let cost = twins.iter().map(|twin| twin.cost).max().unwrap_or_default() + COST_OF_TWINS;
        self.add(twins.iter().map(|twin| twin.change.clone()).collect(), cost);
    }
}
