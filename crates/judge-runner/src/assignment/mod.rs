//! `firenet.toml`: what a teacher declares once, for `grade` and for the students' `judge`.

mod options;
mod rule;
mod settings;

use std::path::{Path, PathBuf};

use anyhow::Context;
use firenet_classroom::scoring::Rule;
use firenet_classroom::work::SETTINGS_FILE;

use crate::stop::Stop;
use settings::Setting;

/// In a handout, a copy of its files as they were handed out. A student has no other.
pub const COPY_OF_STARTER: &str = ".firenet-starter";

pub struct Assignment {
    folder: PathBuf,
    /// Its points are the usual ones, unless the file has `points`.
    pub rule: Rule,
    /// Those outside any table.
    options: Vec<Setting>,
}

impl Assignment {
    /// `None` if the folder has no such file. `known` are the options of the commands that read it.
    pub fn in_folder(folder: &Path, known: &[clap::Arg]) -> Result<Option<Self>, Stop> {
        let path = folder.join(SETTINGS_FILE);
        if path.symlink_metadata().is_err() {
            return Ok(None);
        }
        let parsed = settings::read(&path).and_then(|text| Self::parse(&text, folder, known));
        Ok(Some(parsed.with_context(|| format!("cannot use {}", path.display()))?))
    }

    fn parse(text: &str, folder: &Path, known: &[clap::Arg]) -> anyhow::Result<Self> {
        let all = settings::parse(text)?;
        let rule = rule::of(&all)?;
        let options = Vec::from_iter(all.into_iter().filter(|it| it.table.is_empty()));
        options.iter().try_for_each(|setting| options::check(setting, known))?;
        Ok(Self { folder: folder.into(), rule, options })
    }

    pub fn without(mut self, keys: &[&str]) -> Self {
        self.options.retain(|setting| !keys.contains(&&*setting.key));
        self
    }

    /// The arguments of a command, from the words that were `typed` after its name and from this file.
    pub fn arguments<Arguments: clap::Args>(
        &self,
        typed: Vec<std::ffi::OsString>,
    ) -> Result<Arguments, Stop> {
        Ok(options::arguments(&self.options, &self.folder, typed).map_err(anyhow::Error::new)?)
    }
}

#[cfg(test)]
mod tests;
