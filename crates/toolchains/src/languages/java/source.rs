//! Reading Java, and naming its copies as `javac` wants.

use std::collections::HashSet;

use firenet_text::regex;
use regex_lite::Captures;

use crate::source::{Code, Quote, SourceFile, Sources, Syntax};

pub const SYNTAX: Syntax = Syntax {
    quotes: &[Quote::over_lines("\"\"\""), Quote::on_one_line("\""), Quote::on_one_line("'")],
    ..Syntax::LIKE_C
};

const MAIN: [&str; 3] = ["void", "main", "("];

/// Java replaces each `\u0041` before it reads anything else, even in a comment.
fn unescaped(source: &str) -> String {
    let replaced = |found: &Captures<'_>| match found.name("digits") {
        // An escaped backslash starts nothing.
        None => found[0].to_owned(),
        Some(digits) => {
            let letter = u32::from_str_radix(digits.as_str(), 16).ok().and_then(char::from_u32);
            letter.unwrap_or(char::REPLACEMENT_CHARACTER).into()
        }
    };
    regex!(r"\\\\|\\u+(?<digits>[0-9a-fA-F]{4})").replace_all(source, replaced).into()
}

pub fn has_main(file: &SourceFile) -> bool {
    Code::new(&unescaped(file.text()), &SYNTAX).has(&MAIN)
}

pub fn adapt(sources: &mut Sources) {
    sources.decode(&["java"]);
    let mut taken = HashSet::new();
    for (index, file) in sources.files.iter_mut().enumerate() {
        if !file.has_extension(&["java"]) {
            continue;
        }
        let stem = file.copy.file_stem().unwrap_or_default().to_string_lossy();
        if let Some(class) = required_name(file.text(), &stem) {
            file.copy.set_file_name(class + ".java");
        }
        // An old version may have the same class, and its copy must not replace the other's.
        if !taken.insert(file.copy.clone()) {
            let name = file.copy.file_name().unwrap_or_default();
            file.copy = file.copy.with_file_name(format!("version-{index}")).join(name);
        }
    }
}

/// The name that `javac` wants a file to have, where it cares.
fn required_name(source: &str, stem: &str) -> Option<String> {
    let source = unescaped(source);
    let outline = Code::new(&source, &SYNTAX).outside("{", "}");
    // From Java 25 a file may be the body of a class, which then takes the file's name.
    if outline.has(&MAIN) {
        let is_a_name = regex!(r"^[A-Za-z_]\w*$").is_match(stem);
        let letters = stem.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
        return (!is_a_name).then(|| format!("Main_{letters}"));
    }
    // An annotation's arguments may hold `Name.class`.
    let outline = outline.outside("(", ")");
    let words = outline.tokens.iter().map(|token| token.text);
    let declaration = words.skip_while(|word| *word != "public");
    declaration.skip_while(|word| !is_a_type(word)).nth(1).map(str::to_owned)
}

pub fn classes_of(file: &SourceFile) -> Vec<&str> {
    let outline = file.code(&SYNTAX).outside("{", "}").outside("(", ")");
    let declarations = outline.tokens.windows(2).filter(|pair| is_a_type(pair[0].text));
    declarations.map(|pair| pair[1].text).collect()
}

fn is_a_type(word: &str) -> bool {
    ["class", "interface", "enum", "record"].contains(&word)
}

/// Another program in the folder is left out, as it may have classes of the same names. It stays
/// if some file names it.
pub fn other_sources(sources: &Sources) -> Vec<&SourceFile> {
    let is_named_elsewhere = |file: &SourceFile| {
        let mut others = sources.with(&["java"]).filter(|other| other.copy != file.copy);
        others.any(|other| other.code(&SYNTAX).has(&[file.stem()]))
    };
    let is_wanted = |file: &&SourceFile| !has_main(file) || is_named_elsewhere(file);
    let mut files: Vec<_> = sources.with(&["java"]).skip(1).filter(is_wanted).collect();
    // An IDE writes it, and `javac` would then want the modules that it names.
    files.retain(|file| file.stem() != "module-info");
    files
}

#[cfg(test)]
mod tests {
    use super::required_name;

    #[test]
    fn finds_the_public_class_past_comments_literals_and_nested_classes() {
        for (source, expected) in [
            ("package a.b; public final class Net {}", Some("Net")),
            ("// public class A\n/* public class B \\*/ public\nclass C<T> {}", Some("C")),
            ("// a comment\rpublic class A {}", Some("A")),
            ("// a comment \\\npublic class A {}", Some("A")),
            ("// a comment \\u000a public class \\u0041 {} // \\\\u000a", Some("A")),
            ("// a comment \\\\u000a public class A {}", None),
            ("public @Runs(With.class) final class A {}", Some("A")),
            ("class A { String s = \"\"\"\n}\" public class B\n\"\"\"; }", None),
            (
                r#"class A { public class B {} char c = '}'; String s = "\"} public class D"; }"#,
                None,
            ),
            ("class A { char c = '\\''; } public enum E {}", Some("E")),
            ("public void main() {} public record Cell(int row) {}", None),
            ("/* never closed public class A", None),
        ] {
            assert_eq!(required_name(source, "main").as_deref(), expected, "{source}");
        }
    }

    #[test]
    fn a_file_that_is_the_body_of_a_class_is_named_as_one() {
        assert_eq!(required_name("void main() {}", "hw-1").as_deref(), Some("Main_hw_1"));
        assert_eq!(required_name("class A { void main() {} }", "hw-1"), None);
    }
}
