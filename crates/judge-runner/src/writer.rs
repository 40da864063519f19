//! The one way to write files. Each is drafted under another name, and none takes its place until all
//! are whole. So Ctrl-C or a full disk leaves things as they were.

use std::fs::{self, File, Permissions};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use firenet_problem::named_file::NamedFile;
use tempfile::TempPath;

use crate::output::{Output, cannot_write, folder_of};
use crate::stop::Stop;
use crate::world::world;

/// Dropping it removes the drafts, and the folders that were made for them.
#[derive(Default)]
pub struct FileWriter {
    drafts: Vec<Draft>,
    made_folders: Vec<PathBuf>,
}

struct Draft {
    file: TempPath,
    place: PathBuf,
    may_replace: bool,
}

pub fn write_one(
    output: &Output,
    contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Stop> {
    let has_a_draft = matches!(output, Output::NewFile(_) | Output::ExistingFile(..));
    let _until_it_is_whole = has_a_draft.then(|| world().catch_interrupts()).transpose()?;
    let mut writer = FileWriter::default();
    writer.draft(output, contents)?;
    writer.finish()
}

/// Writes files by their paths within a folder. `output` refuses a path that may not be written.
pub fn write_files(
    folder: &Path,
    files: &[NamedFile],
    output: impl Fn(PathBuf) -> Result<Output, Stop>,
) -> Result<(), Stop> {
    let outputs = files.iter().map(|file| output(folder.join(&file.path)));
    let outputs = outputs.collect::<Result<Vec<_>, _>>()?;
    let _until_all_are_whole = world().catch_interrupts()?;
    let mut writer = FileWriter::default();
    for (output, file) in outputs.iter().zip(files) {
        writer.make_folder(folder_of(&folder.join(&file.path)))?;
        writer.draft(output, |out| out.write_all(&file.bytes))?;
    }
    writer.finish()
}

impl FileWriter {
    /// Makes a folder and those above it, where they are missing.
    pub fn make_folder(&mut self, folder: &Path) -> Result<(), Stop> {
        let from_the_top = Vec::from_iter(folder.ancestors()).into_iter().rev();
        for above in from_the_top.filter(|it| !it.join(".").is_dir()) {
            fs::create_dir(above).with_context(|| cannot_write(folder))?;
            self.made_folders.push(above.into());
        }
        Ok(())
    }

    /// Standard output and other streams have no draft, and are written at once.
    pub fn draft(
        &mut self,
        output: &Output,
        contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Stop> {
        let fill = |sink: &mut dyn Write| {
            let mut sink = BufWriter::with_capacity(1 << 16, sink);
            contents(&mut sink)?;
            sink.flush()
        };
        let (place, written) = match output {
            Output::Standard => return Ok(fill(&mut io::stdout().lock())?),
            Output::Stream(place) => {
                (place, File::create(place).and_then(|mut stream| fill(&mut stream)))
            }
            Output::NewFile(place) => (place, self.add_draft(place, None, fill)),
            Output::ExistingFile(place, permissions) => {
                (place, self.add_draft(place, Some(permissions), fill))
            }
        };
        Ok(written.with_context(|| cannot_write(place))?)
    }

    /// `replaced` has the permissions of the file that is at the place already.
    fn add_draft(
        &mut self,
        place: &Path,
        replaced: Option<&Permissions>,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        // It gets the permissions of any new file, where a temporary one would be private.
        let beside = folder_of(place).join(".");
        let mut file = tempfile::Builder::new().make_in(beside, |draft| File::create_new(draft))?;
        fill(file.as_file_mut())?;
        if let Some(permissions) = replaced {
            file.as_file().set_permissions(permissions.clone())?;
        }
        self.drafts.push(Draft {
            file: file.into_temp_path(),
            place: place.into(),
            may_replace: replaced.is_some(),
        });
        Ok(())
    }

    /// Where the latest draft can be read.
    pub fn last_draft(&self) -> Option<&Path> {
        Some(&self.drafts.last()?.file)
    }

    /// Moves the drafts to their places, in order.
    pub fn finish(mut self) -> Result<(), Stop> {
        let mut new_files = Vec::new();
        for Draft { file, place, may_replace } in self.drafts.drain(..) {
            world().before_a_write();
            let moved =
                if may_replace { file.persist(&place) } else { file.persist_noclobber(&place) };
            if let Err(failed) = moved {
                new_files.iter().for_each(|new| drop(fs::remove_file(new)));
                return Err(anyhow::Error::new(failed.error).context(cannot_write(&place)).into());
            }
            new_files.extend((!may_replace).then_some(place));
        }
        self.made_folders.clear();
        Ok(())
    }
}

impl Drop for FileWriter {
    fn drop(&mut self) {
        self.drafts.clear();
        for folder in self.made_folders.iter().rev() {
            let _ = fs::remove_dir(folder);
        }
    }
}
