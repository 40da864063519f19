//! What a file's name says of its kind.

use std::path::Path;

/// In any letter case.
pub fn has_extension(name: &Path, extensions: &[&str]) -> bool {
    let own = name.extension().unwrap_or_default();
    extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension))
}
