//! `firenet init`.

mod handout;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::Args;
use firenet_classroom::scoring::Rule;
use firenet_classroom::work::{SETTINGS_FILE, STATEMENT_FILE, is_instructions};
use firenet_parser::Framing;
use firenet_problem::named_file::NamedFile;
use firenet_toolchains::options::BuildOptions;
use firenet_toolchains::starter::Starter;

use crate::assignment::{Assignment, COPY_OF_STARTER};
use crate::judging::JudgingArguments;
use crate::options::{Problem, points, problem_parser};
use crate::output::{Output, cannot_write};
use crate::own_folder::{Checksums, FolderKind, OwnFolder};
use crate::render::message;
use crate::stop::{Stop, refuse};
use crate::writer::write_files;
use handout::{Language, Terms};

#[derive(Args)]
pub struct Arguments {
    /// The folder to write the handout into
    #[arg(value_name = "DIR")]
    pub folder: PathBuf,
    /// How boards and answers are written, and whose limits apply; see `firenet formats`
    #[arg(long, value_name = "F", default_value = "firenet", ignore_case = true, value_parser = problem_parser())]
    format: Problem,
    /// Write a starter in this language; may be repeated [default: all four]
    #[arg(long, ignore_case = true)]
    language: Vec<Language>,
    /// The score for AC [default: what the gradebook says, or 100 if there is none]
    #[arg(long, value_name = "N", value_parser = points)]
    points: Option<f64>,
    /// After you have edited the handout: bring its statement and its hidden copy of the starters up to date
    #[arg(long, conflicts_with_all = ["format", "language", "points"])]
    pub update: bool,
}

pub fn run(arguments: &Arguments) -> Result<(), Stop> {
    let Arguments { folder, format, language, points, .. } = arguments;
    let rule = Rule { points: points.unwrap_or(Rule::USUAL.points), ..Rule::USUAL };
    let terms = Terms { problem: format, time_limit: None, memory_limit: None, rule };
    let statement = statement(&terms)?;
    let mut files = handout::sample_and_starters(format.format, language);
    files.extend(copies(files.iter().map(|file| (&*file.path, &*file.bytes))));
    files.push(handout::settings(format, *points));

    let own = OwnFolder::claim(folder.clone(), FolderKind::PLAIN, &[STATEMENT_FILE], &[])?;
    write_files(folder, &files, Output::new_file)?;
    own.write(vec![statement])?;
    let name = shlex::try_quote(&folder.to_string_lossy()).unwrap_or_default().into_owned();
    message::note(&format!(
        "wrote a handout to {name}; if you edit its {SETTINGS_FILE} or a starter, run \
         `firenet init --update {name}` before you hand it out"
    ));
    Ok(())
}

/// `assignment` is the one in the folder.
pub fn update(folder: &Path, assignment: Option<Assignment>) -> Result<(), Stop> {
    let Some(assignment) = assignment else {
        refuse!("{} has no {SETTINGS_FILE}, so it is no handout to update", folder.display());
    };
    let declared: JudgingArguments = assignment.arguments(Vec::new())?;
    let statement = statement(&Terms {
        problem: &declared.format,
        time_limit: declared.time_limit,
        memory_limit: declared.memory_limit,
        rule: assignment.rule,
    })?;
    let build = BuildOptions { starter: Some(folder.into()), ..declared.build_options() };
    let starter = Starter::of(&build).map_err(anyhow::Error::new)?;
    let files = starter.iter().flat_map(Starter::files);
    let copies = copies(files.filter(|(path, _)| !is_instructions(path)));

    let no_names: [&str; 0] = [];
    OwnFolder::claim(folder.into(), FolderKind::PLAIN, &no_names, &[])?
        .write_beside_changes(vec![statement])?;
    let earlier = folder.join(COPY_OF_STARTER);
    if earlier.exists() {
        fs::remove_dir_all(&earlier).with_context(|| cannot_write(&earlier))?;
    }
    write_files(folder, &copies, Output::new_file)?;
    message::note(&if Checksums::of(folder)?.has_file(&folder.join(STATEMENT_FILE)) {
        format!("{} is ready to be handed out", folder.display())
    } else {
        "copy any new limit, rule or date into your statement, and remove the new one".into()
    });
    Ok(())
}

fn statement(terms: &Terms<'_>) -> Result<NamedFile, Stop> {
    let format = terms.problem.format;
    if format.framing == Framing::BlankLines {
        refuse!("the {} format has no statement; `firenet formats` lists the others", format.name);
    }
    Ok(NamedFile::new(STATEMENT_FILE, handout::statement(terms)?))
}

/// Each of the `files` is a path within the handout, and its bytes.
fn copies<'a>(files: impl Iterator<Item = (&'a Path, &'a [u8])>) -> Vec<NamedFile> {
    files
        .map(|(path, bytes)| NamedFile::new(Path::new(COPY_OF_STARTER).join(path), bytes))
        .collect()
}
