//! Which of a folder's sources are compiled: the entry alone, and if it needs more, all of them.
//!
//! A file that does not compile may be the newer version of one that does, and nothing in them says
//! which is meant. So it is left out only if it has no name in common with the rest, as with a test.

use std::collections::HashSet;

use firenet_program::execution::Cancel;
use firenet_text::regex;

use crate::error::ToolchainError;
use crate::language::Language;
use crate::program::Build;
use crate::remarks::{Hint, Refusal};
use crate::source::{SourceFile, Sources};

/// Builds the entry with these other files.
pub type BuildWith<'a> = &'a dyn Fn(&[&SourceFile]) -> Result<Build, ToolchainError>;

pub fn build_folder(
    language: &Language,
    sources: &Sources,
    cancel: Cancel<'_>,
    build_with: BuildWith<'_>,
) -> Result<Build, ToolchainError> {
    let others = (language.other_sources)(sources);
    let together = || build_together(language, others.clone(), build_with);
    let alone = match build_with(&[])? {
        only if others.is_empty() => return Ok(only),
        Build::Refused(refusal) => refusal,
        Build::Ready(alone) => {
            if let Build::Ready(whole) = together()?
                && (language.needs_others)(&alone.builder, &whole.builder, cancel)
            {
                return Ok(Build::Ready(whole));
            }
            return Ok(Build::Ready(alone));
        }
    };
    let mut whole = match together()? {
        Build::Refused(refusal) => refusal,
        ready => return Ok(ready),
    };
    let errors_of_whole = errors_on_lines(&whole);
    let (lasting, mended): (Vec<_>, Vec<_>) =
        errors_on_lines(&alone).into_iter().partition(|error| errors_of_whole.contains(error));
    if lasting.is_empty() {
        // Another choice of files might compile, if there is any.
        if sources.files[1..].iter().filter(|file| file.is_source()).count() > 1 {
            let compiled = [sources.entry()].into_iter().chain(others);
            whole.hints.push(Hint::BuiltTogether(compiled.map(|file| file.name()).collect()));
        }
    } else if mended.is_empty() {
        // The other files mend nothing, and their own errors would only confuse.
        return Ok(Build::Refused(alone));
    }
    Ok(Build::Refused(whole))
}

/// A refusal is always that of all the files.
fn build_together(
    language: &Language,
    mut others: Vec<&SourceFile>,
    build_with: BuildWith<'_>,
) -> Result<Build, ToolchainError> {
    let whole = match build_with(&others)? {
        Build::Refused(refusal) => refusal,
        ready => return Ok(ready),
    };
    let mut output = whole.compiler_output.clone();
    // A compiler may stop at the first file with errors.
    while let Some(rest) = without_strangers(language, &others, &output) {
        match build_with(&rest)? {
            Build::Refused(refusal) => output = refusal.compiler_output,
            ready => return Ok(ready),
        }
        others = rest;
    }
    Ok(Build::Refused(whole))
}

/// The files that the compiler did not object to, if no other could be a version of one of them.
fn without_strangers<'a>(
    language: &Language,
    files: &[&'a SourceFile],
    compiler_output: &[u8],
) -> Option<Vec<&'a SourceFile>> {
    let defined_names = language.defined_names?;
    let output = String::from_utf8_lossy(compiler_output);
    let (broken, rest): (Vec<&SourceFile>, Vec<_>) =
        files.iter().partition(|file| is_named_in(&output, file));
    let mut taken: HashSet<_> = rest.iter().map(|file| file.stem()).collect();
    taken.extend(rest.iter().flat_map(|file| defined_names(file)));
    let is_a_stranger = |file: &&SourceFile| {
        let every_word = || regex!(r"\w+").find_iter(file.text()).map(|it| it.as_str()).collect();
        let names = if is_balanced(file, language) { defined_names(file) } else { every_word() };
        !taken.contains(file.stem()) && !names.iter().any(|name| taken.contains(name))
    };
    let is_a_choice = !broken.is_empty() && !rest.is_empty();
    (is_a_choice && broken.iter().all(is_a_stranger)).then_some(rest)
}

/// A linker names a file without its folder.
fn is_named_in(output: &str, file: &SourceFile) -> bool {
    let name = file.path.file_name().unwrap_or_default().to_string_lossy();
    let starts_a_name = |start: usize| {
        output[..start].chars().last().is_none_or(|before| " \n/\\".contains(before))
    };
    output.match_indices(&format!("{name}:")).any(|(start, _)| starts_a_name(start))
}

/// Otherwise there is no telling what it was meant to define.
fn is_balanced(file: &SourceFile, language: &Language) -> bool {
    let code = file.code(language.syntax);
    let marks = |text| file.text().matches(text).count();
    code.count("{") == code.count("}")
        && code.count("(") == code.count(")")
        && marks("/*") <= marks("*/")
}

/// A linker's errors are on no line.
fn errors_on_lines(refusal: &Refusal) -> Vec<String> {
    let output = String::from_utf8_lossy(&refusal.compiler_output);
    let errors = output.lines().filter(|line| regex!(r"^\S.*:\d+: \S").is_match(line));
    errors.map(String::from).collect()
}

#[cfg(test)]
mod tests {
    use super::without_strangers;
    use crate::languages::c::C;
    use crate::source::SourceFile;

    #[test]
    fn a_broken_file_is_left_out_only_if_it_is_no_version_of_another() {
        let file = |name: &str, text: &str| {
            SourceFile::new(name.as_ref(), text.into(), name.into(), Some(C.syntax))
        };
        let kept = file("net.c", "int n; int sizes[] = {1}; int solve(void) { return n; }");
        for (name, text, is_left_out) in [
            ("test_net.c", "#include <check.h>\nTEST(a) { assert(solve() == 1); }", true),
            ("test.c", "extern int n; int solve(void); TEST(a) { n = solve(); }", true),
            ("draft.c", "int other( {", true),
            ("new.c", "int solve(void) { return }", false),
            ("new.c", "int solve(void); { return 1; }", false),
            ("new.c", "int sizes[] = {1 2};", false),
            ("new.c", "int other(void) { int solve(void) { return 1; }", false),
            ("new.c", "int other(void) {} /* int solve(void) { return 1; }", false),
            ("new/net.c", "int other(void) { return }", false),
        ] {
            let broken = file(name, text);
            let output = format!("folder/{name}:1:2: error");
            let rest = without_strangers(&C, &[&kept, &broken], output.as_bytes());
            assert_eq!(rest.is_some(), is_left_out, "{text}");
        }
    }
}
