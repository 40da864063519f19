//! Which array a bad access left. A sanitizer knows only what lies near the address, so an array is
//! named only if the line of source bears that out.

use super::hazard::{Array, Hazard, HazardKind, Reach};
use crate::language::source::{Code, Syntax, TokenKind};

/// An object near a bad address, and how far outside it the access would be.
pub struct Neighbour {
    pub array: Array,
    pub reach: Reach,
    /// Whether the access begins right at its end, or ends right at its start.
    pub is_touched: bool,
}

/// Fills in an access outside an unknown array, as far as its line allows.
pub fn with_its_array(mut hazard: Hazard, neighbours: &[Neighbour]) -> Hazard {
    let HazardKind::OutOfBounds(reach @ Reach::Unknown, array) = &mut hazard.kind else {
        return hazard;
    };
    let line = Code::new(hazard.place.as_ref().map_or("", |place| &place.text), &Syntax::LIKE_C);
    let indexed = only_indexed_name(&line);
    let is_indexed = |it: &&Neighbour| indexed.is_some() && it.array.name.as_deref() == indexed;
    if let Some(meant) = neighbours.iter().find(is_indexed) {
        *reach = meant.reach;
        *array = meant.array.clone();
    } else if let Some(touched) = neighbours.iter().find(|neighbour| neighbour.is_touched) {
        *reach = touched.reach;
        array.size = touched.array.size;
        array.name = touched.array.name.clone().filter(|name| line.has(&[name]));
    } else if neighbours.is_empty() {
        // An assertion of the C++ library's, which fails in a subscript.
        array.name = indexed.map(str::to_owned);
    }
    hazard
}

/// `None` if the line subscripts nothing, or more than one thing.
fn only_indexed_name<'a>(line: &Code<'a>) -> Option<&'a str> {
    let pairs = line.tokens.windows(2);
    let mut indexed =
        pairs.filter(|pair| pair[1].text == "[" && pair[0].text != "]").map(|pair| pair[0]);
    let first = indexed.next().filter(|first| first.kind == TokenKind::Word)?;
    indexed.all(|other| other.text == first.text).then_some(first.text)
}
