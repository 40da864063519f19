//! Files as one zip. It holds no times, so the same files give the same bytes.

use std::io::{self, Cursor, Write};

use firenet_problem::named_file::NamedFile;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

pub fn zipped(files: &[NamedFile]) -> io::Result<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for file in files {
        archive.start_file_from_path(&file.path, SimpleFileOptions::default())?;
        archive.write_all(&file.bytes)?;
    }
    Ok(archive.finish()?.into_inner())
}
