//! In which of a folder's files the program starts.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crate::error::ToolchainError;
use crate::kinds::{is_code, language_of};
use crate::languages::extensions;
use crate::options::BuildOptions;
use crate::source::SourceFile;

/// Words that mark a file or a folder as old, or as a test.
const SET_ASIDE: [&str; 6] = ["old", "backup", "bak", "copy", "test", "tests"];

/// Words that mark a program as a helper of the one that is meant.
const HELPERS: [&str; 8] =
    ["gen", "generate", "generator", "check", "checker", "tester", "stress", "setup"];

/// A submission's files, and the folder that their copies go to. Files go by their indices.
pub struct Candidates<'a> {
    pub path: &'a Path,
    pub files: &'a [SourceFile],
    pub copies: &'a Path,
    pub options: &'a BuildOptions,
}

impl Candidates<'_> {
    /// Every file that may be meant as the start of the program. There is at least one.
    pub fn entries(&self) -> Result<Vec<usize>, ToolchainError> {
        let programs = (0..self.files.len()).filter(|&index| self.is_a_program(index));
        let (starters, own): (Vec<_>, Vec<_>) =
            programs.partition(|&index| self.files[index].is_starter);
        if let Some(named) = &self.options.entry {
            let found = self.files_named(named)?;
            let is_a_stub = |&index: &usize| self.files[index].is_starter && !self.drives(index);
            if own.is_empty() || !found.iter().all(is_a_stub) {
                return Ok(found);
            }
            // The student has written a program beside it. It could still be linked with their others.
            let has_more =
                self.own_files().any(|it| self.files[it].is_source() && !own.contains(&it));
            return Ok(if has_more { [found, own].concat() } else { own });
        }
        let mut entries = match (&own[..], starters.first()) {
            ([], Some(&starter)) => {
                return Err(ToolchainError::OnlyStartersProgram(self.within(starter).into()));
            }
            ([], None) => vec![self.any_source()?],
            (&[only], _) => self.newer_version_of(only).into_iter().chain(own).collect(),
            _ => own,
        };
        entries.extend(starters.into_iter().filter(|&starter| self.drives(starter)));
        Ok(entries)
    }

    /// The file whose very path the options name.
    pub fn exactly_named(&self) -> Option<usize> {
        let named = self.options.entry.as_deref()?;
        (0..self.files.len()).find(|&it| self.files[it].is_source() && self.within(it) == named)
    }

    fn own_files(&self) -> impl Iterator<Item = usize> {
        (0..self.files.len()).filter(|&index| !self.files[index].is_starter)
    }

    /// Whether a teacher's program shows signs of calling the student's code: it names a file of theirs,
    /// or they have changed a part of it. If they have changed another of the teacher's programs, their
    /// new files are parts of that one. In C and C++, it cannot call a file that has a `main`.
    fn drives(&self, starter: usize) -> bool {
        let driver = &self.files[starter];
        let Some(syntax) = driver.syntax else { return false };
        let code = driver.code(syntax);
        let words = code.tokens.iter().flat_map(|token| token.text.split(['"', '\'', '.', '/']));
        let words: HashSet<_> = words.collect();
        let has_chosen_another =
            self.own_files().any(|it| self.is_a_program(it) && self.files[it].replaces_starter);
        self.own_files().any(|index| {
            let own = &self.files[index];
            let is_named = words.contains(own.stem()) && own.stem() != driver.stem();
            let is_akin = own.path.extension() == driver.path.extension();
            if self.is_a_program(index) {
                is_akin && is_named && !own.has_extension(&["c", "cc", "cpp", "cxx"])
            } else {
                let is_a_part = own.replaces_starter || (is_named && !has_chosen_another);
                is_a_part && is_code(&own.path, self.options)
            }
        })
    }

    /// The one of the `entries` that the manual's convention for names singles out. That is enough for
    /// a verdict, whose report names the file, and never for a score.
    pub fn by_convention(&self, entries: &[usize]) -> Result<usize, ToolchainError> {
        let mut rest = entries.to_vec();
        if !rest.iter().all(|&index| self.is_extra(index)) {
            rest.retain(|&index| !self.is_extra(index));
        }
        let the_only = |stems: &[&str]| {
            let is_so_named = |&index: &usize| stems.contains(&&*self.stem(index).to_lowercase());
            sole(&Vec::from_iter(rest.iter().copied().filter(is_so_named)))
        };
        let chosen = sole(&rest).or(the_only(&["main", "__main__"])).or(the_only(&["solution"]));
        chosen.filter(|&index| self.is_a_program(index)).ok_or_else(|| {
            ToolchainError::SeveralPrograms {
                folder: self.path.into(),
                entries: self.paths(entries),
            }
        })
    }

    /// Within the submission.
    pub fn paths(&self, indices: &[usize]) -> Vec<PathBuf> {
        indices.iter().map(|&index| self.within(index).into()).collect()
    }

    fn within(&self, index: usize) -> &Path {
        let copy = &self.files[index].copy;
        copy.strip_prefix(self.copies).unwrap_or(copy)
    }

    fn stem(&self, index: usize) -> &str {
        self.files[index].stem()
    }

    fn is_a_program(&self, index: usize) -> bool {
        let file = &self.files[index];
        language_of(&file.path, self.options)
            .is_some_and(|language| (language.is_entry)(file, self.files))
    }

    /// Whether a file is a helper, is old or is a test, by its name or that of a folder around it.
    fn is_extra(&self, index: usize) -> bool {
        self.is_set_aside(index) || has_a_word(self.stem(index), &HELPERS)
    }

    fn is_set_aside(&self, index: usize) -> bool {
        let path = self.within(index).with_extension("");
        has_a_word(&path.to_string_lossy(), &SET_ASIDE) || self.stem(index).ends_with("Test")
    }

    /// A student's file counts before the teacher's. Then the very path counts, or else a file that
    /// has all its namesakes in folders below it.
    fn files_named(&self, name: &Path) -> Result<Vec<usize>, ToolchainError> {
        let plain: PathBuf = name.components().filter(|it| it.as_os_str() != ".").collect();
        let has_the_name =
            |&index: &usize| self.files[index].is_source() && self.within(index).ends_with(&plain);
        let mut found: Vec<_> = (0..self.files.len()).filter(has_the_name).collect();
        if found.is_empty() {
            return Err(ToolchainError::NoSuchEntry(name.into()));
        }
        if !found.iter().all(|&index| self.files[index].is_starter) {
            found.retain(|&index| !self.files[index].is_starter);
        }
        let is_above_all = |&index: &usize| {
            let folder = self.within(index).parent().unwrap_or(Path::new(""));
            found.iter().all(|&other| self.within(other).starts_with(folder))
        };
        let exact = found.iter().copied().find(|&index| self.within(index) == plain);
        let meant = exact.or_else(|| found.iter().copied().find(is_above_all));
        Ok(meant.map_or(found, |index| vec![index]))
    }

    /// Its compiler will say what is missing.
    fn any_source(&self) -> Result<usize, ToolchainError> {
        let first = self.files.iter().position(|file| file.is_source() && !file.is_starter);
        first.ok_or(ToolchainError::NoSource { folder: self.path.into(), extensions: extensions() })
    }

    /// As `net.c` is of `net_old.c` or `old/net.c`. A mistake in it may be what hides its `main`.
    fn newer_version_of(&self, index: usize) -> Option<usize> {
        let old = &self.files[index];
        (0..self.files.len()).find(|&other| {
            let new = &self.files[other];
            let is_alike = new.path.extension() == old.path.extension()
                && old.stem().contains(new.stem())
                && !new.is_starter;
            is_alike && self.is_set_aside(index) && !self.is_set_aside(other)
        })
    }
}

fn sole(indices: &[usize]) -> Option<usize> {
    if let [only] = *indices { Some(only) } else { None }
}

fn has_a_word(text: &str, words: &[&str]) -> bool {
    text.to_lowercase().split(|letter: char| !letter.is_alphabetic()).any(|it| words.contains(&it))
}
