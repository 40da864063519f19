//! Java ties names to files. This finds the names, so that a submission's file may have any.

use std::path::Path;

use crate::Error;

/// The name of the public top-level type, which the file must be named after.
pub fn public_class(source: &str) -> Option<String> {
    let outline = outline(source);
    let words = outline.split(|letter: char| !letter.is_alphanumeric() && !"_$".contains(letter));
    let mut words = words.filter(|word| !word.is_empty()).skip_while(|&word| word != "public");
    words.find(|word| ["class", "interface", "enum", "record"].contains(word))?;
    words.next().map(str::to_owned)
}

/// The source without its comments, its literals and whatever is in braces.
fn outline(mut source: &str) -> String {
    let (mut outline, mut depth) = (String::new(), 0_usize);
    while let Some(first) = source.chars().next() {
        let skipped = [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];
        if let Some((open, close)) = skipped.into_iter().find(|(open, _)| source.starts_with(open))
        {
            source = &source[open.len()..];
            let mut letters = source.chars();
            while !letters.as_str().starts_with(close)
                && let Some(letter) = letters.next()
            {
                if letter == '\\' && !open.starts_with('/') {
                    letters.next();
                }
            }
            source = letters.as_str().strip_prefix(close).unwrap_or_default();
            outline.push(' ');
            continue;
        }
        depth += usize::from(first == '{');
        outline.push(if depth == 0 { first } else { ' ' });
        depth = depth.saturating_sub(usize::from(first == '}'));
        source = &source[first.len_utf8()..];
    }
    outline
}

/// The full name of the compiled class that has a `main`: the public one, else `Main`, else any.
pub fn main_class(classes: &Path, public: Option<&str>) -> Result<String, Error> {
    // The name and the type of `main(String[])`, as constants in a class file.
    const SIGNS: [&[u8]; 2] = [b"\x01\x00\x04main", b"([Ljava/lang/String;)V"];
    let mut candidates = Vec::new();
    for entry in walkdir::WalkDir::new(classes)
        .into_iter()
        .flatten()
        .filter(|entry| entry.file_type().is_file())
    {
        let bytes = std::fs::read(entry.path())?;
        if SIGNS.iter().all(|sign| bytes.windows(sign.len()).any(|window| window == *sign)) {
            let name =
                entry.path().strip_prefix(classes).unwrap_or(entry.path()).with_extension("");
            let simple = name.file_name().and_then(|name| name.to_str());
            candidates.push((
                simple != public,
                simple != Some("Main"),
                name.to_string_lossy().replace('/', "."),
            ));
        }
    }
    let best = candidates.into_iter().min().map(|(.., name)| name);
    best.ok_or_else(|| {
        Error::Compile("no class has a `public static void main(String[] args)`".into())
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn finds_the_public_class_past_comments_literals_and_nested_classes() {
        for (source, expected) in [
            ("package a.b; public final class Net {}", Some("Net")),
            ("// public class A\n/* public class B \\*/ public\nclass C<T> {}", Some("C")),
            (
                r#"class A { public class B {} char c = '}'; String s = "\"} public class D"; }"#,
                None,
            ),
            ("class A { char c = '\\''; } public enum E {}", Some("E")),
            ("/* never closed public class A", None),
        ] {
            assert_eq!(super::public_class(source).as_deref(), expected, "{source}");
        }
    }
}
