//! The families, in one list.

use std::sync::LazyLock;

use super::mistake::Mistake;
use super::{augmenting, counting, greedy, marking, misreading, room};

/// Every variant of every mistake. Those that share a name stand together.
pub fn catalogue() -> &'static [Mistake] {
    static CATALOGUE: LazyLock<Vec<Mistake>> = LazyLock::new(|| {
        let families = [
            ("greedy-methods", greedy::rows()),
            ("marking-and-undoing", marking::rows()),
            ("counting-formulas", counting::rows()),
            ("misread-boards", misreading::rows()),
            ("augmenting-paths", augmenting::rows()),
            ("runs-left-out", room::rows()),
        ];
        let mut all = Vec::new();
        for (family, rows) in families {
            for mut mistake in rows.into_iter().flatten() {
                mistake.family = family;
                all.push(mistake);
            }
        }
        all
    });
    &CATALOGUE
}
