//! Which array a bad access left. A sanitizer knows only what lies near the address, so an array is
//! named only if the line of source bears that out.

use firenet_program::hazard::{Hazard, HazardKind, Reach};

use crate::crash_report::Neighbour;
use crate::source::{Code, Syntax, TokenKind};

/// Names the array that an access left, as far as its line bears that out.
pub fn with_its_array(mut hazard: Hazard, neighbours: &[Neighbour]) -> Hazard {
    let HazardKind::OutOfBounds(reach, array) = &mut hazard.kind else { return hazard };
    let line = Code::new(hazard.place.as_ref().map_or("", |place| &place.text), &Syntax::LIKE_C);
    let is_followed_by = |neighbour: &Neighbour, after: &[&str]| {
        neighbour.array.name.as_deref().is_some_and(|name| line.has(&[&[name], after].concat()))
    };
    let mut in_the_line = Vec::from_iter(neighbours.iter().filter(|it| is_followed_by(it, &[])));
    if in_the_line.len() > 1 {
        in_the_line.retain(|it| is_followed_by(it, &["["]));
    }
    match (*reach, &in_the_line[..]) {
        (Reach::Outside { is_write }, [only]) => {
            *array = only.array.clone();
            *reach = if only.is_passed {
                Reach::PastTheEnd { is_write }
            } else {
                Reach::BeforeTheStart { is_write }
            };
        }
        // An assertion of the C++ library's, which fails in a subscript.
        (Reach::Unknown, _) => array.name = only_indexed_name(&line).map(str::to_owned),
        _ => {}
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
