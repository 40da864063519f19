//! What GCC and Clang print.

use regex_lite::Captures;

use crate::language::build::Suspect;
use crate::language::pattern::pattern;
use crate::language::remarks::{Place, Warning};
use crate::language::source::Sources;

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
    let heading = pattern!(r"In [\w ]+ '(?:[^'(]*[ *&])?([\w:~]+)[^']*'");
    let mut warnings = Vec::new();
    let mut function = None;
    for line in words.lines() {
        if let Some(found) = heading.captures(line) {
            function = Some(found[1].to_owned());
        }
        let Some((Place { file, line, .. }, found)) = warning(line, sources) else { continue };
        let message = found["message"].to_owned();
        let without_result = function.clone().filter(|_| is_a_missing_return(&message));
        let is_wanted = is_a_bug(&message) && without_result.as_deref() != Some("main");
        let warning = Warning { file, line, message, without_result };
        if is_wanted && !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }
    warnings
}

pub fn suspects(words: &str, sources: &Sources) -> Vec<Suspect> {
    let mut suspects: Vec<Suspect> = Vec::new();
    for (first_use, found) in words.lines().filter_map(|line| warning(line, sources)) {
        if let Some(name) = pattern!(r"'(\w+)[^']*'.* uninitialized").captures(&found["message"])
            && suspects.iter().all(|known| known.name != name[1])
        {
            suspects.push(Suspect { name: name[1].to_owned(), first_use });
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
        r"|^format specifies type ('[^']*\*'|.*'double')|^more '%' conversions than",
    ));
    // `&row` for `row`, and one 64-bit type for the other.
    let harmless = pattern!(concat!(
        r"type 'char ?\*'.*'char \(\*\)\[",
        r"|long( unsigned)?( int)? ?\*'.*long( unsigned)?( int)? ?\*'",
    ));
    is_a_missing_return(message) || bugs.is_match(message) && !harmless.is_match(message)
}

/// The words of a refusal, in which warnings would bury the errors.
pub fn without_warnings(words: &str) -> String {
    // Clang counts the warnings, and GCC remarks on flags of ours that it is too old for.
    let aside = pattern!(concat!(
        r"(?m)^\d+ warnings? (and .* )?generated\.\n",
        r"|^(At (top level|global scope):\n)?(.*: note: unrecognized command-line option.*\n)+",
    ));
    let mut is_warning = false;
    let words = aside.replace_all(words, "");
    let lines = words.split_inclusive('\n').filter(|line| {
        let goes_on = line.starts_with(' ') || line.contains(": note: ");
        is_warning = line.contains(": warning: ") || is_warning && goes_on;
        !is_warning
    });
    lines.collect()
}

/// The names that the compiler knows no declaration of.
pub fn undeclared_names(words: &str) -> impl Iterator<Item = &str> {
    let undeclared = pattern!(concat!(
        // GCC's ways to say so, and then Clang's.
        r"error: '(\w+)'(?: in namespace 'std')? ",
        r"(?:was not declared|has not been declared|undeclared|is not a member|does not name)",
        r"|error: (?:use of undeclared identifier|unknown type name|no \w+ named) '(\w+)'",
    ));
    undeclared
        .captures_iter(words)
        .filter_map(|found| Some(found.get(1).or(found.get(2))?.as_str()))
}

pub fn missing_header(words: &str) -> Option<&str> {
    let missing =
        pattern!(r"fatal error: '?(.+?)(: No such file|: Permission denied|' file not found)");
    Some(missing.captures(words)?.get(1)?.as_str())
}
