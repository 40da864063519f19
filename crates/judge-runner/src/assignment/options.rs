//! The keys of `firenet.toml` that are options. They go through the parser of the command line, so the
//! two cannot differ.

use std::error::Error;
use std::ffi::OsString;
use std::path::Path;

use anyhow::Result;
use clap::builder::Resettable;
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, Args, Command};

use super::settings::Setting;
use crate::input::is_standard_stream;

/// Each is needed before the file is found.
const ONLY_TYPED: [&str; 2] = ["out", "starter"];

/// The names of the values that are paths. In the file, they start from its folder.
const PATHS: [&str; 4] = ["PATH", "DIR", "CSV", "OUT"];

pub fn check(setting: &Setting, known: &[Arg]) -> Result<()> {
    if ONLY_TYPED.contains(&&*setting.key) {
        return Err(setting.fault("this can only be given on the command line"));
    }
    let Some(option) = known.iter().find(|option| is_for(setting, option)) else {
        return Err(setting.fault(
            "unknown key: expected a long option of `judge` or `grade`, such as `time-limit`",
        ));
    };
    match option.get_action() {
        ArgAction::SetTrue => {
            return setting
                .parsed(|text| text.parse::<bool>().map(drop).or(Err("expected true or false")));
        }
        ArgAction::Set => setting.parsed(|_| Ok(()))?,
        _ => {}
    }
    let alone = Arg::new("value").value_parser(option.get_value_parser().clone()).ignore_case(true);
    let parser = Command::new("").no_binary_name(true).arg(alone);
    for value in &setting.values {
        if let Err(error) = parser.clone().try_get_matches_from(["--", value]) {
            return Err(setting.fault(&format!("`{value}` will not do: {}", cause(&error, option))));
        }
    }
    Ok(())
}

fn cause(error: &clap::Error, option: &Arg) -> String {
    let choices = option.get_possible_values();
    let choices = Vec::from_iter(choices.iter().map(|choice| choice.get_name())).join(", ");
    match error.source() {
        Some(cause) => cause.to_string(),
        None if choices.is_empty() => error.kind().to_string(),
        None => format!("expected one of {choices}"),
    }
}

/// An option that was `typed` replaces the file's. One that only another command has is passed over.
pub fn arguments<Arguments: Args>(
    settings: &[Setting],
    folder: &Path,
    typed: Vec<OsString>,
) -> Result<Arguments, clap::Error> {
    // The file is for every run, so it may name a column when this one has no gradebook.
    let unbound =
        |option: Arg| option.requires(Resettable::Reset).conflicts_with(Resettable::Reset);
    let command = Arguments::augment_args(Command::new("").no_binary_name(true)).mut_args(unbound);
    let given = command.clone().try_get_matches_from(&typed)?;
    let mut all = Vec::new();
    for option in command.get_arguments() {
        let is_typed =
            given.value_source(option.get_id().as_str()) == Some(ValueSource::CommandLine);
        if let Some(setting) = settings.iter().find(|it| !is_typed && is_for(it, option)) {
            all.extend(setting.values.iter().filter_map(|it| word(option, setting, it, folder)));
        }
    }
    all.extend(typed);
    Arguments::from_arg_matches(&command.try_get_matches_from(all)?)
}

fn is_for(setting: &Setting, option: &Arg) -> bool {
    option.get_long() == Some(&setting.key)
}

/// `None` for a switch that is off.
fn word(option: &Arg, setting: &Setting, value: &str, folder: &Path) -> Option<OsString> {
    let key = &setting.key;
    if matches!(option.get_action(), ArgAction::SetTrue) {
        return (value == "true").then(|| format!("--{key}").into());
    }
    let names = option.get_value_names().unwrap_or_default();
    let is_a_path = names.iter().any(|name| PATHS.contains(&name.as_str()));
    let mut word = OsString::from(format!("--{key}="));
    if is_a_path && !is_standard_stream(value.as_ref()) {
        word.push(folder.join(value));
    } else {
        word.push(value);
    }
    Some(word)
}
