//! What GCC and Clang read and print.

use regex_lite::Captures;

use super::remarks::{Place, Warning};
use super::source::{Sources, pattern};

/// The families that have the warnings of [`is_a_bug`].
pub const WARNINGS: &[&str] = &[
    "-Wreturn-type",
    "-Wformat",
    "-Wuninitialized",
    "-Wparentheses",
    "-Wno-unused-result",
    "-fmax-errors=10",
];

pub fn warnings(words: &str, sources: &Sources) -> Vec<Warning> {
    let (mut warnings, mut function) = (Vec::new(), None);
    for line in words.lines() {
        if let Some(found) = pattern!(r"In [\w ]+ '(?:[^'(]*[ *&])?([\w:~]+)[^']*'").captures(line)
        {
            function = Some(found[1].to_owned());
        }
        let Some((place, found)) = warning(line, sources) else { continue };
        let mut message = found["message"].to_owned();
        if is_a_missing_return(&message) {
            match function.as_deref() {
                Some("main") => continue,
                Some(name) => message += &format!(": '{name}' is missing a return"),
                None => {}
            }
        }
        let warning = Warning { file: place.file, line: place.line, message };
        if is_a_bug(&found["message"]) && !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }
    warnings
}

/// Each variable that may be used before it is set, and the first place where.
pub fn suspects(words: &str, sources: &Sources) -> Vec<(String, Place)> {
    let mut suspects: Vec<(String, Place)> = Vec::new();
    for (place, found) in words.lines().filter_map(|line| warning(line, sources)) {
        if let Some(name) = pattern!(r"'(\w+)[^']*'.* uninitialized").captures(&found["message"])
            && suspects.iter().all(|(known, _)| *known != name[1])
        {
            suspects.push((name[1].to_owned(), place));
        }
    }
    suspects
}

fn warning<'a>(line: &'a str, sources: &Sources) -> Option<(Place, Captures<'a>)> {
    let warning =
        pattern!(r"^(?<file>.+?):(?<line>\d+):\d+: warning: (?<message>.*?)( \[-[\w=+-]+\])?$");
    let found = warning.captures(line)?;
    Some((sources.place(&found["file"], &found["line"])?, found))
}

fn is_a_missing_return(message: &str) -> bool {
    pattern!("(end of|no return statement in .*) non-void|non-void function does not")
        .is_match(message)
}

fn is_a_bug(message: &str) -> bool {
    let bugs = pattern!(concat!(
        "uninitialized|assignment (used as truth value|as a condition)",
        // Too few arguments, a wrong one for `scanf`, or a whole number taken for a fraction.
        r"|^format '.*' expects (a matching|argument of type '[^']*\*'|.*'double')",
        r"|^format specifies type '[^']*\*'",
    ));
    // `&row` for `row`, and one 64-bit type for the other.
    let harmless = pattern!(
        r"type 'char ?\*'.*'char \(\*\)\[|long (unsigned )?int ?\*'.*long (unsigned )?int ?\*'"
    );
    is_a_missing_return(message) || bugs.is_match(message) && !harmless.is_match(message)
}

/// The words of a refusal, in which warnings would bury the errors.
pub fn without_warnings(words: &str) -> String {
    let mut is_warning = false;
    let lines = words.split_inclusive('\n').filter(|line| {
        let goes_on = line.starts_with(' ') || line.contains(": note: ");
        is_warning = line.contains(": warning: ") || is_warning && goes_on;
        !is_warning && !line.contains(": note: unrecognized command-line option")
    });
    lines.collect()
}

pub fn included(code: &str) -> Vec<&str> {
    let directives = pattern!(r#"(?m)^\s*#\s*include\s*["<]([^">\n]+)"#).captures_iter(code);
    directives.filter_map(|found| Some(found.get(1)?.as_str())).collect()
}

pub fn missing_header(words: &str) -> Option<&str> {
    let missing =
        pattern!(r"fatal error: '?(.+?)(: No such file|: Permission denied|' file not found)");
    Some(missing.captures(words)?.get(1)?.as_str())
}
