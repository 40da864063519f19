//! `firenet package`.

use std::path::PathBuf;

use clap::Args;

use crate::options::FormatArgument;
use crate::output::write_new_files;
use crate::render::message;
use crate::render::text::counted;
use crate::stop::{Outcome, refuse};

#[derive(Args)]
pub struct Arguments {
    /// The folder to write; its name is the problem's short name
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    #[command(flatten)]
    format: FormatArgument,
}

pub fn run(Arguments { folder, format: FormatArgument { format } }: &Arguments) -> Outcome {
    let Some(files) = firenet_judge::package(format) else {
        refuse!("the {} format has no statement; `firenet formats` lists the others", format.name);
    };
    write_new_files(folder, &files)?;
    message::note(&format!(
        "wrote a package of {} to {}",
        counted(files.len(), "file"),
        folder.display()
    ));
    let name = folder.file_name().unwrap_or_default().as_encoded_bytes();
    if !name.iter().all(|letter| letter.is_ascii_lowercase() || letter.is_ascii_digit()) {
        message::warning("a package's folder must be named with a to z and 0 to 9 only; rename it");
    }
    Ok(())
}
