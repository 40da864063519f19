//! The families, in one list.

use std::sync::LazyLock;

use super::mistake::Mistake;
use super::{augmenting, counting, greedy, left_out, marking, misreading};

/// Every variant of every mistake. Those that share a name stand together.
pub fn catalogue() -> &'static [Mistake] {
    static CATALOGUE: LazyLock<Vec<Mistake>> = LazyLock::new(|| {
        let families = [
            ("greedy-methods", greedy::entries()),
            ("marking-and-undoing", marking::entries()),
            ("counting-formulas", counting::entries()),
            ("misread-boards", misreading::entries()),
            ("augmenting-paths", augmenting::entries()),
            ("runs-left-out", left_out::entries()),
        ];
        let mut all = Vec::new();
        for (family, entries) in families {
            for mut mistake in entries.into_iter().flatten() {
                mistake.family = family;
                all.push(mistake);
            }
        }
        all
    });
    &CATALOGUE
}
