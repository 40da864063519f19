//! Opening version 1 of the folder of results. Every row becomes a record, a score that the teacher
//! edited becomes a decision, and each file that they edited is kept whole.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Context;
use firenet_classroom::record::Record;
use firenet_classroom::table;
use firenet_classroom::version_1::{self, OldRow};
use firenet_text::decode::decoded;

use super::results::{FEEDBACK, GRADES, OF_THE_CLASS};
use crate::output::{Output, cannot_write, folder_of};
use crate::own_folder::Checksums;
use crate::render::decision::EditedCell;
use crate::render::message;
use crate::render::text::some_of;
use crate::stop::{Stop, refuse};

const EDITED: &str = "edited";

/// For any other folder, it has nothing to do.
#[derive(Default)]
pub struct Migration {
    rows: Vec<OldRow>,
    /// Within the folder. The grades come first: once they are moved, no row is read again, so none is
    /// read without its feedback.
    edited: Vec<PathBuf>,
}

impl Migration {
    pub fn of(out: &Path) -> Result<Self, Stop> {
        let checksums = Checksums::of(out)?;
        if checksums.version != Some(1) {
            return Ok(Self::default());
        }
        let mut names = Vec::from_iter(OF_THE_CLASS.map(PathBuf::from));
        let feedback = out.join(FEEDBACK).read_dir().into_iter().flatten().flatten();
        names.extend(feedback.map(|file| Path::new(FEEDBACK).join(file.file_name())));
        names.retain(|name| out.join(name).is_file() && !checksums.has_file(&out.join(name)));
        for name in &names {
            Output::new_file(out.join(EDITED).join(name))?;
        }
        Ok(Self { rows: rows(out, &checksums)?, edited: names })
    }

    pub fn records(&self) -> impl Iterator<Item = &Record> {
        self.rows.iter().map(|row| &row.record)
    }

    /// What `decisions.csv` must keep.
    pub fn edited_cells(&self) -> impl Iterator<Item = EditedCell<'_>> {
        let rows =
            self.rows.iter().filter(|it| it.edited_score.is_some() || it.other_entry.is_some());
        rows.map(|row| EditedCell {
            submission: &row.record.submission,
            score: row.edited_score,
            other_entry: row.other_entry.as_deref(),
        })
    }

    /// Tells the teacher so, if there are any.
    pub fn set_edited_files_aside(&self, out: &Path) -> Result<(), Stop> {
        for name in &self.edited {
            let place = out.join(EDITED).join(name);
            let moved = fs::create_dir_all(folder_of(&place))
                .and_then(|()| fs::rename(out.join(name), &place));
            moved.with_context(|| cannot_write(&place))?;
        }
        if !self.edited.is_empty() {
            message::note(&format!(
                "an earlier version wrote this folder, and the files that you changed since are kept \
                 in {}: {}. Scores that you changed in grades.csv are now rows of decisions.csv; put \
                 any other change that is to last there too",
                out.join(EDITED).display(),
                some_of(self.edited.iter().map(|name| name.to_string_lossy()))
            ));
        }
        for EditedCell { submission, other_entry, .. } in self.edited_cells() {
            if let Some(entry) = other_entry {
                message::warning(&format!(
                    "you had `{entry}` as the score of {submission}, which is no number; give one in \
                     decisions.csv, or what is measured will count"
                ));
            }
        }
        Ok(())
    }
}

fn rows(out: &Path, checksums: &Checksums) -> Result<Vec<OldRow>, Stop> {
    let path = out.join(GRADES);
    if !path.exists() {
        return Ok(Vec::new());
    }
    let cannot_use = || format!("cannot use {}, which an earlier version wrote", path.display());
    let feedback = |submission: &str| {
        let name = Some(format!("{submission}.txt")).filter(|it| Path::new(it).iter().count() == 1);
        let bytes = name.and_then(|name| fs::read(out.join(FEEDBACK).join(name)).ok());
        String::from_utf8_lossy(&decoded(&bytes.unwrap_or_default())).into_owned()
    };
    let grades = table::read(&path).with_context(cannot_use)?;
    match version_1::rows(&grades, !checksums.has(&grades), &feedback).with_context(cannot_use)? {
        Some(rows) => Ok(rows),
        None => refuse!("{}: it has lost its heading `submission` or `verdict`", cannot_use()),
    }
}
