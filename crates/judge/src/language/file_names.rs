//! Finding, in source of any language, the files that it reads and writes by name.

use super::options::NamedFiles;
use super::source::{SourceFile, pattern};

pub fn named_in<'a>(files: impl Iterator<Item = &'a SourceFile>) -> NamedFiles {
    let mut names = NamedFiles::default();
    for file in files {
        let code = file.code_for_the_judge();
        let is_code = |line: &&str| !line.trim().starts_with('#') || line.contains("define");
        let code = code.lines().filter(is_code).collect::<Vec<_>>().join("\n");
        // As in `setIO("game")`, which adds the extensions itself.
        let stem = pattern!(r#"["'](\w{3,})["']"#).captures(&code).map(|found| found[1].to_owned());
        let literal = pattern!(r#"(?i)["']([\w-]*)\.(inp?|out?|txt|ans|dat|res|sol)["']"#);
        for statement in code.split([';', '\n']) {
            for found in literal.captures_iter(statement) {
                let Some(stem) = Some(&found[1]).filter(|it| !it.is_empty()).or(stem.as_deref())
                else {
                    continue;
                };
                let name = format!("{stem}.{}", &found[2]);
                let side =
                    if is_output(&name, statement) { &mut names.output } else { &mut names.input };
                side.get_or_insert(name);
            }
        }
    }
    names
}

/// By its name if that tells, and otherwise by how it is opened.
fn is_output(name: &str, statement: &str) -> bool {
    let writes = pattern!(r#"(?i)["'][wa][bt+]*["']|ofstream|out|write|create|print"#);
    pattern!(r"(?i)\.(out?|ans|res|sol)$|^out").is_match(name)
        || !pattern!(r"(?i)\.inp?$|^in").is_match(name) && writes.is_match(statement)
}
