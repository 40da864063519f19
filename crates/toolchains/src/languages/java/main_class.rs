//! Which of the compiled classes to start.

use std::path::Path;

/// A compiled class that has a `main`. The least is the one to start.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct MainClass {
    kind: Main,
    is_unlike_its_file: bool,
    is_not_called_main: bool,
    /// With its package.
    full_name: String,
}

/// The full name of the class to start: the entry's own, else `Main`, else any that has a `main`.
pub fn main_class(classes: &Path, entry: &Path) -> Option<String> {
    let files = walkdir::WalkDir::new(classes).into_iter().flatten();
    let candidates = files.filter_map(|file| {
        let name = file.path().strip_prefix(classes).ok()?.with_extension("");
        Some(MainClass {
            kind: kind_of_main(&std::fs::read(file.path()).ok()?)?,
            is_unlike_its_file: name.file_name() != entry.file_stem(),
            is_not_called_main: !name.ends_with("Main"),
            full_name: name.to_string_lossy().replace(std::path::is_separator, "."),
        })
    });
    Some(candidates.min()?.full_name)
}

/// The first is preferred.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Main {
    WithArguments,
    /// Allowed from Java 21.
    WithoutArguments,
}

/// Goes by the version and the constants of a class file.
fn kind_of_main(class: &[u8]) -> Option<Main> {
    const PLACE_OF_VERSION: usize = 7;
    const JAVA_21: u8 = 65;
    /// A constant that is a text of four bytes.
    const NAME_MAIN: &[u8] = b"\x01\x00\x04main";
    let has = |sign: &[u8]| class.windows(sign.len()).any(|window| window == sign);
    if !has(NAME_MAIN) {
        None
    } else if has(b"([Ljava/lang/String;)V") {
        Some(Main::WithArguments)
    } else {
        (*class.get(PLACE_OF_VERSION)? >= JAVA_21).then_some(Main::WithoutArguments)
    }
}

#[cfg(test)]
mod tests {
    use super::{Main, kind_of_main};

    #[test]
    fn a_main_without_parameters_counts_from_java_21() {
        let class =
            |version| [b"\xca\xfe\xba\xbe\0\0\0", &[version][..], b"\x01\0\x04main()V"].concat();
        let kinds = [61, 69].map(|version| kind_of_main(&class(version)));
        assert_eq!(kinds, [None, Some(Main::WithoutArguments)]);
    }
}
