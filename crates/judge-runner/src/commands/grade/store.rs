//! What lasts in the folder of results: a record for each student, and the teacher's decisions.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::Context;
use firenet_classroom::decisions::{self, Decision};
use firenet_classroom::record::Record;
use firenet_classroom::table;
use firenet_toolchains::options::NamedFiles;

use super::migration::Migration;
use crate::output::{Output, cannot_write};
use crate::own_folder;
use crate::render::decision::{self, DECISIONS};
use crate::stop::{Stop, refuse};
use crate::writer::FileWriter;

const STORED: &str = "stored";

/// Nothing is written until `begin`, so a run that is refused leaves the folder as it was.
pub struct Store {
    out: PathBuf,
    lock: Option<File>,
    migration: Migration,
}

impl Store {
    pub fn open(out: &Path) -> Result<Self, Stop> {
        let lock = out.exists().then(|| own_folder::lock(out)).transpose()?;
        Ok(Self { out: out.into(), lock, migration: Migration::of(out)? })
    }

    /// By their submissions.
    pub fn records(&self) -> Result<BTreeMap<String, Record>, Stop> {
        let mut records = BTreeMap::new();
        for path in self.files()? {
            let cannot_use = || format!("cannot use {}", path.display());
            let record = Record::parse(&fs::read(&path).with_context(cannot_use)?);
            let record = record.with_context(cannot_use)?;
            if let Some(other) = records.insert(record.submission.clone(), record) {
                let name = other.submission;
                refuse!("{} is one of two records of {name}; remove one", path.display());
            }
        }
        for record in self.migration.records() {
            records.entry(record.submission.clone()).or_insert_with(|| record.clone());
        }
        Ok(records)
    }

    /// A hidden one is a draft that a killed run left, or a system's own.
    fn files(&self) -> Result<Vec<PathBuf>, Stop> {
        let folder = self.out.join(STORED);
        let found = match folder.read_dir() {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            found => found.and_then(|found| found.collect::<Result<Vec<_>, _>>()),
        };
        let found = found.with_context(|| format!("cannot read {}", folder.display()))?;
        let is_a_record = |name: &str| name.ends_with(".json") && !name.starts_with('.');
        let files = found.iter().filter(|it| is_a_record(&it.file_name().to_string_lossy()));
        Ok(files.map(|file| file.path()).collect())
    }

    /// By their submissions, each of which is one of these.
    pub fn decisions(
        &self,
        submissions: &BTreeSet<&str>,
    ) -> Result<BTreeMap<String, Decision>, Stop> {
        let path = self.out.join(DECISIONS);
        let cannot_use = || format!("cannot use {}", path.display());
        let saved = match path.symlink_metadata() {
            Ok(_) => table::read(&path).with_context(cannot_use)?,
            Err(_) => self.first_decisions()?,
        };
        let decisions = decisions::parse(&saved, submissions).with_context(cannot_use)?;
        for Decision { line, files, .. } in decisions.values() {
            if let Some(text) = files.as_ref().filter(|text| NamedFiles::parse(text).is_none()) {
                refuse!(
                    "{}: line {line} has `{text}` under `files`; expected the files that the program \
                     reads and writes, such as `in.txt:out.txt` or `in.txt:-`",
                    cannot_use()
                );
            }
        }
        let is_decided = |name| decisions.get(name).is_some_and(|it| it.score.is_some());
        let missing = self.migration.edited_cells().filter(|cell| !is_decided(cell.submission));
        let missing = missing.filter_map(|it| Some(format!("{} for {}", it.score?, it.submission)));
        let missing = Vec::from_iter(missing);
        if !missing.is_empty() {
            refuse!(
                "grades.csv has scores of yours that {} lacks; add them there, or move it away to \
                 have it written with them: {}",
                path.display(),
                missing.join(", ")
            );
        }
        Ok(decisions)
    }

    fn first_decisions(&self) -> Result<Vec<u8>, Stop> {
        Ok(decision::csv(self.migration.edited_cells())?)
    }

    /// Takes the folder for this run. A run that is killed here leaves one that opens the same again.
    pub fn begin(&mut self) -> Result<(), Stop> {
        if self.lock.is_none() {
            self.lock = Some(own_folder::lock(&self.out)?);
        }
        for record in self.migration.records().filter(|it| !self.path_of(it).exists()) {
            self.save(record)?;
        }
        if self.migration.edited_cells().next().is_some() {
            self.start_decisions()?;
        }
        self.migration.set_edited_files_aside(&self.out)
    }

    /// Writes `decisions.csv`, unless it is there.
    pub fn start_decisions(&self) -> Result<(), Stop> {
        let Ok(output) = Output::new_file(self.out.join(DECISIONS)) else { return Ok(()) };
        write(&output, &self.out, &self.first_decisions()?)
    }

    pub fn save(&self, record: &Record) -> Result<(), Stop> {
        let path = self.path_of(record);
        let json = record.json();
        if fs::read(&path).is_ok_and(|stored| stored == json) {
            return Ok(());
        }
        write(&Output::replacing(&path, &[])?, &self.out.join(STORED), &json)
    }

    fn path_of(&self, record: &Record) -> PathBuf {
        self.out.join(STORED).join(record.file_stem() + ".json")
    }
}

fn write(output: &Output, folder: &Path, bytes: &[u8]) -> Result<(), Stop> {
    // Several jobs may come here at once, which `FileWriter::make_folder` does not allow for.
    fs::create_dir_all(folder).with_context(|| cannot_write(folder))?;
    let mut writer = FileWriter::default();
    writer.draft(output, |out| out.write_all(bytes))?;
    writer.finish()
}
