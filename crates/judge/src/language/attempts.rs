//! The ways to build a folder. It may hold tests or old versions, or count on its Makefile.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::entry::Folder;
use super::pattern::pattern;
use super::remarks::{Hint, Note};
use super::source::Sources;

/// One way to build a submission.
#[derive(Clone, Default, PartialEq)]
pub struct Attempt {
    pub left_out: Vec<PathBuf>,
    /// For the compiler, from a Makefile.
    pub flags: Vec<String>,
}

impl Attempt {
    pub fn first(sources: &Sources) -> Self {
        Self { left_out: Vec::new(), flags: definitions(sources, "").unwrap_or_default() }
    }

    /// What to try in turn, once the first has ended with these errors.
    pub fn later(sources: &Sources, errors: &str) -> Result<Vec<Self>, Hint> {
        let flags = definitions(sources, errors)?;
        let files = &sources.files;
        let folder = Folder { path: Path::new(""), files, copies: &sources.folder };
        let without = |is_unwanted: &dyn Fn(usize) -> bool| {
            let others = (1..files.len()).filter(|&index| files[index].is_source());
            let left_out = others.filter(|&it| is_unwanted(it)).map(|it| files[it].path.clone());
            Self { left_out: left_out.collect(), flags: flags.clone() }
        };
        let has_errors = |index: usize| errors.contains(&*files[index].path.to_string_lossy());
        let mut attempts = vec![Self::first(sources)];
        for attempt in [
            without(&|_| false),
            without(&|index| folder.is_extra(index)),
            // An old version must not stand in for a new one that has errors.
            without(&|index| has_errors(index) || folder.is_set_aside(index)),
            without(&|_| true),
        ] {
            if !attempts.contains(&attempt) {
                attempts.push(attempt);
            }
        }
        Ok(attempts.split_off(1))
    }

    pub fn notes(&self) -> Vec<Note> {
        let mut notes = Vec::new();
        if !self.left_out.is_empty() {
            let names = self.left_out.iter().map(|path| path.display().to_string());
            notes.push(Note::LeftOut(names.collect()));
        }
        if !self.flags.is_empty() {
            notes.push(Note::FromMakefile(self.flags.clone()));
        }
        notes
    }
}

/// The `-D` flags in a folder's Makefiles that its C or C++ needs: those that give a constant its
/// value, and those whose names are in the compiler's errors. The others are switches, and one such
/// as `-DDEBUG` could change what a right program prints.
fn definitions(sources: &Sources, errors: &str) -> Result<Vec<String>, Hint> {
    let is_a_makefile = |name: &str| ["makefile", "gnumakefile", "cmakelists"].contains(&name);
    let makefiles = sources.files.iter().filter(|it| is_a_makefile(&it.stem().to_lowercase()));
    let lines = makefiles.flat_map(|file| file.text().lines());
    let definition = pattern!(r"[\s=(](?<flag>-D(?<name>\w+)(?<value>=[^\s)]*)?)");
    let found: Vec<_> = lines
        .flat_map(|line| definition.captures_iter(line.split('#').next().unwrap_or("")))
        .collect();
    if found.is_empty() {
        return Ok(Vec::new());
    }
    let in_source: BTreeSet<_> =
        sources.with(super::c::EXTENSIONS).flat_map(|file| words(file.text())).collect();
    let in_errors: BTreeSet<_> = words(errors).collect();
    let mut flags = BTreeMap::new();
    for found in &found {
        let name = &found["name"];
        let is_a_constant = found.name("value").is_some() && !name.contains("DEBUG");
        if !in_source.contains(name) || !(is_a_constant || in_errors.contains(name)) {
            continue;
        }
        let unclear = || Hint::UnclearDefinition(name.to_owned());
        let flag = shlex::split(&found["flag"]).ok_or_else(unclear)?.concat();
        let earlier = flags.insert(name, flag.clone());
        if flag.contains('$') || earlier.is_some_and(|earlier| earlier != flag) {
            return Err(unclear());
        }
    }
    Ok(flags.into_values().collect())
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    pattern!(r"\w+").find_iter(text).map(|found| found.as_str())
}
