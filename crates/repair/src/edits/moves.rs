//! A statement dropped, or moved: past its neighbour, into a block or out of one.
//!
//! In Python, moving a statement into or out of the end of a block changes only its indentation.

use firenet_toolchains::language::Style;

use super::collector::{Change, Collector, Cost};
use super::outline::Outline;

pub fn add(edits: &mut Collector<'_>) {
    let outline = edits.outline;
    for (number, statement) in outline.statements.iter().enumerate() {
        if !is_movable(outline, number) {
            continue;
        }
        edits.add(vec![outline.take_out(number)], if statement.is_simple() { 4 } else { 6 });
        let siblings = siblings(outline, number);
        let place = siblings.iter().position(|&sibling| sibling == number).unwrap_or_default();
        let previous = place.checked_sub(1).map(|place| siblings[place]);
        let next = siblings.get(place + 1).copied();
        let mut mover = Mover { edits, number };
        if let Some(next) = next {
            mover.after(next, 5);
        }
        if let Some(parent) = statement.parent.filter(|&it| is_movable(outline, it)) {
            mover.before(parent, if previous.is_none() { 4 } else { 6 });
            mover.after(parent, if next.is_none() { 3 } else { 6 });
        }
        if let Some(previous) = previous.filter(|&it| is_movable(outline, it))
            && let Some(&last) = outline.statements[previous].children.last()
        {
            mover.after(last, 3);
        }
        // A reset may stand some lines above the loop that it belongs in.
        for (distance, &later) in (0..).zip(&siblings[place + 1..]) {
            if let Some(&first) = outline.statements[later].children.first()
                && is_movable(outline, later)
                && (distance == 0 || outline.is_loop(later))
            {
                mover.before(first, 3 + distance.min(2));
            }
        }
    }
}

/// Functions and classes stay where they are, and so do the declarations outside them.
fn is_movable(outline: &Outline<'_>, number: usize) -> bool {
    let statement = &outline.statements[number];
    let start = statement.tokens.start;
    let is_code = outline.style == Style::Python || outline.function_around(start).is_some();
    is_code && statement.name.is_none() && !["#", "class", ";"].contains(&outline.at(start))
}

fn siblings(outline: &Outline<'_>, number: usize) -> Vec<usize> {
    let parent = outline.statements[number].parent;
    (0..outline.statements.len())
        .filter(|&other| outline.statements[other].parent == parent)
        .collect()
}

struct Mover<'a, 'source> {
    edits: &'a mut Collector<'source>,
    /// The statement that is moved.
    number: usize,
}

impl Mover<'_, '_> {
    fn before(&mut self, other: usize, cost: Cost) {
        let changes = self.edits.outline.put_before(other, &self.text_beside(other));
        self.add(changes, cost);
    }

    fn after(&mut self, other: usize, cost: Cost) {
        let changes = self.edits.outline.put_after(other, &self.text_beside(other));
        self.add(changes, cost);
    }

    fn text_beside(&self, other: usize) -> String {
        let outline = self.edits.outline;
        let indentation = outline.indentation(outline.statements[other].tokens.start);
        outline.reindented(outline.statements[self.number].tokens.clone(), indentation)
    }

    fn add(&mut self, mut changes: Vec<Change>, cost: Cost) {
        changes.push(self.edits.outline.take_out(self.number));
        self.edits.add(changes, cost);
    }
}
