//! Replays the command lines that were recorded from releases. Only ever add to the records.
//!
//! A record is a line of JSON. Wording, which largest placement is printed, and the values of time
//! and memory are not recorded.
//!
//! | Key | Meaning |
//! |---|---|
//! | `run` | The arguments, in `inputs/`. `$OUT` is an empty folder and `$FIRENET` the binary. |
//! | `stdin` | Standard input; none is empty |
//! | `status` | The exit status |
//! | `files` | Files in `$OUT` that, joined, stand for standard output below |
//! | `bytes`, `digest` | The output, or its 64-bit FNV-1a |
//! | `mentions` | Words that the output holds |
//! | `json` | A pattern for each line of the output; see [`fits`] |

use assert_cmd::Command;
use serde_json::Value;

use super::{binary, inputs};
use crate::PATIENCE;

#[test]
fn commands_that_read_boards() {
    replay(include_str!("reading.jsonl"));
}

#[test]
fn generated_bytes() {
    replay(include_str!("gen.jsonl"));
}

#[test]
#[cfg(target_os = "linux")]
fn verdicts() {
    replay(include_str!("judge.jsonl"));
}

#[test]
fn commands_for_setters() {
    replay(include_str!("setting.jsonl"));
}

fn replay(records: &str) {
    for line in records.lines().filter(|line| !line.starts_with("//")) {
        let record: Value = serde_json::from_str(line).unwrap();
        let (status, output, errors) = execute(&record);
        let digest = format!("{:016x}", digest(&output));
        for (key, expected) in record.as_object().unwrap() {
            let holds = match key.as_str() {
                "run" | "stdin" | "files" => true,
                "status" => *expected == Value::from(status),
                "bytes" => *expected == output,
                "digest" => *expected == digest,
                "mentions" => texts(expected).all(|word| output.contains(word)),
                "json" => {
                    let lines = output.lines().map(|line| serde_json::from_str(line).ok());
                    let lines: Option<Vec<Value>> = lines.collect();
                    lines.is_some_and(|lines| each_fits(expected.as_array().unwrap(), &lines))
                }
                _ => panic!("unknown key `{key}` in {line}"),
            };
            assert!(
                holds,
                "`{key}` is not as released in\n{line}\n\
                 The status is {status:?} and the digest {digest}.\n{output:.2000}\n{errors:.2000}"
            );
        }
    }
}

/// The exit status, the output and standard error.
fn execute(record: &Value) -> (Option<i32>, String, String) {
    let binary = binary();
    let folder = tempfile::tempdir().unwrap();
    let arguments = record["run"].as_str().unwrap().split_whitespace().map(|word| {
        word.replace("$OUT", folder.path().to_str().unwrap()).replace("$FIRENET", &binary)
    });
    let ended = Command::new(&binary)
        .args(arguments)
        .current_dir(inputs())
        .env_remove("CLICOLOR_FORCE")
        .write_stdin(record["stdin"].as_str().unwrap_or_default())
        .timeout(PATIENCE)
        .output()
        .unwrap();
    let read = |name| std::fs::read_to_string(folder.path().join(name)).unwrap_or_default();
    let output = match record.get("files") {
        Some(names) => texts(names).map(read).collect(),
        None => String::from_utf8(ended.stdout).unwrap(),
    };
    (ended.status.code(), output, String::from_utf8_lossy(&ended.stderr).into_owned())
}

fn texts(list: &Value) -> impl Iterator<Item = &str> {
    list.as_array().unwrap().iter().map(|text| text.as_str().unwrap())
}

/// An object may have more keys than its pattern. `"<integer>"` and the like stand for any value of
/// that type, and `{"<each>": PATTERN}` for a list of one or more that all fit. Anything else stands
/// for itself.
fn fits(pattern: &Value, actual: &Value) -> bool {
    match (pattern, actual) {
        (Value::Object(keys), Value::Array(items)) => keys
            .get("<each>")
            .is_some_and(|each| !items.is_empty() && items.iter().all(|item| fits(each, item))),
        (Value::Object(keys), _) => keys
            .iter()
            .all(|(key, pattern)| actual.get(key).is_some_and(|value| fits(pattern, value))),
        (Value::Array(patterns), Value::Array(items)) => each_fits(patterns, items),
        _ => match pattern.as_str() {
            Some("<integer>") => actual.is_u64(),
            Some("<number>") => actual.is_number(),
            Some("<string>") => actual.is_string(),
            Some("<boolean>") => actual.is_boolean(),
            Some("<list>") => actual.is_array(),
            Some(text) if cfg!(windows) => {
                actual.as_str().is_some_and(|it| it.replace('\\', "/") == text)
            }
            _ => pattern == actual,
        },
    }
}

fn each_fits(patterns: &[Value], items: &[Value]) -> bool {
    patterns.len() == items.len()
        && patterns.iter().zip(items).all(|(pattern, item)| fits(pattern, item))
}

fn digest(text: &str) -> u64 {
    let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    text.bytes().fold(0xcbf2_9ce4_8422_2325, mix)
}
