//! Students whose programs fail in the same way, so that a teacher can explain it once.

use std::cmp::Reverse;
use std::collections::HashMap;

use crate::record::Measured;

/// The indices of those that share each way of failing. The largest group comes first, and within a
/// group the one with the smallest counterexample.
pub fn groups(class: &[&Measured]) -> Vec<Vec<usize>> {
    let mut by_way = HashMap::<_, Vec<_>>::new();
    for (index, measured) in class.iter().enumerate() {
        if let Some(way) = &measured.way_of_failing {
            by_way.entry(way).or_default().push(index);
        }
    }
    let mut groups = Vec::from_iter(by_way.into_values());
    groups.sort_by_key(|members| (Reverse(members.len()), members[0]));
    for members in &mut groups {
        members.sort_by_key(|&index| class[index].example.as_ref().map(|example| example.rank));
    }
    groups
}
