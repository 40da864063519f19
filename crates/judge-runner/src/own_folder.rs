//! A folder of outputs that a command may write again. People add marks and remarks to such files,
//! so one is replaced only while its checksum shows that it is as Firenet left it.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Context;

use crate::output::{Output, ReportKind};
use crate::stop::{Outcome, refuse};

/// This line, and then the CRC-32 of each file that was written, one a line.
const CHECKSUMS: ReportKind =
    ReportKind { name: "list of checksums", extension: None, start: "firenet checksums 1\n" };
const CHECKSUMS_FILE: &str = ".firenet";

pub struct OwnFolder {
    pub path: PathBuf,
    inputs: Vec<PathBuf>,
}

impl OwnFolder {
    /// Refuses at once if a file of one of these names could not be written.
    pub fn claim(path: PathBuf, names: &[impl AsRef<Path>], inputs: &[PathBuf]) -> Outcome<Self> {
        let folder = Self { path, inputs: inputs.into() };
        let checksums = folder.checksums()?.1;
        names.iter().try_for_each(|name| folder.output(name.as_ref(), &checksums).map(drop))?;
        Ok(folder)
    }

    /// Writes each file, or removes an earlier one where it has no contents.
    pub fn write(&self, files: &[(impl AsRef<Path>, Option<impl AsRef<[u8]>>)]) -> Outcome {
        let (list, mut checksums) = self.checksums()?;
        let outputs = files.iter().map(|(name, _)| self.output(name.as_ref(), &checksums));
        let outputs = outputs.collect::<Outcome<Vec<_>>>()?;
        checksums
            .extend(files.iter().filter_map(|(_, bytes)| Some(checksum(bytes.as_ref()?.as_ref()))));
        let failed = || format!("cannot write {}", self.path.display());
        fs::create_dir_all(&self.path).with_context(failed)?;
        list.write(|out| {
            writeln!(out, "{}{}", CHECKSUMS.start, Vec::from_iter(checksums).join("\n"))
        })?;
        for (output, (name, bytes)) in outputs.iter().zip(files) {
            let path = self.path.join(name);
            fs::create_dir_all(path.parent().unwrap_or(&self.path)).with_context(failed)?;
            match bytes {
                Some(bytes) => output.write(|out| out.write_all(bytes.as_ref()))?,
                None if path.is_file() => fs::remove_file(path).with_context(failed)?,
                None => {}
            }
        }
        Ok(())
    }

    fn checksums(&self) -> Outcome<(Output, BTreeSet<String>)> {
        let path = self.path.join(CHECKSUMS_FILE);
        let output = Output::report(&path, CHECKSUMS, &self.inputs)?;
        Ok((
            output,
            fs::read_to_string(path)
                .unwrap_or_default()
                .lines()
                .skip(1)
                .map(String::from)
                .collect(),
        ))
    }

    fn output(&self, name: &Path, checksums: &BTreeSet<String>) -> Outcome<Output> {
        let path = self.path.join(name);
        if path.is_file()
            && !fs::read(&path).is_ok_and(|bytes| checksums.contains(&checksum(&bytes)))
        {
            refuse!(
                "will not overwrite {}, which Firenet did not write, or which has been changed since; choose another folder",
                path.display()
            );
        }
        Output::report(&path, ReportKind { start: "", ..CHECKSUMS }, &self.inputs)
    }
}

fn checksum(bytes: &[u8]) -> String {
    format!("{:08x}", crc32fast::hash(bytes))
}
