//! What `firenet.toml` may say, for a command with an option of each kind.

use std::path::{Path, PathBuf};

use clap::{Args, Command};

use super::Assignment;
use crate::options::points;

#[derive(Args, Debug, Default, PartialEq)]
struct Options {
    #[arg(long, value_parser = points)]
    points: Option<f64>,
    #[arg(long, value_parser = ["a", "b"])]
    format: Option<String>,
    #[arg(long, value_name = "DIR")]
    include: Vec<PathBuf>,
    #[arg(long, allow_hyphen_values = true, requires = "strict")]
    flag: Vec<String>,
    #[arg(long)]
    strict: bool,
}

fn parse(text: &str) -> Result<Assignment, String> {
    let known = Vec::from_iter(Options::augment_args(Command::new("")).get_arguments().cloned());
    Assignment::parse(text, Path::new("handout"), &known).map_err(|error| error.to_string())
}

fn options(text: &str, typed: &str) -> Options {
    parse(text).unwrap().arguments(typed.split_whitespace().map(Into::into).collect()).unwrap()
}

#[test]
fn a_key_is_an_option_and_a_flag_overrides_it() {
    let text = "points = 20\ninclude = ['a', 'b']\nflag = '-O0'\nstrict = false\nformat = 'a'";
    let declared = Options {
        points: Some(20.0),
        format: Some("a".into()),
        include: ["a", "b"].map(|name| Path::new("handout").join(name)).into(),
        flag: vec!["-O0".into()],
        strict: false,
    };
    assert_eq!(options(text, ""), declared);
    let typed = Options { points: Some(7.5), include: vec!["c".into()], strict: true, ..declared };
    assert_eq!(options(text, "--points 7.5 --include c --strict"), typed);
    assert_eq!(options("strict = true", ""), Options { strict: true, ..Options::default() });
}

#[test]
fn the_tables_give_the_rule() {
    let text = "points = 20\n[score]\nright-answers = 30\n[late]\npenalty = 12.5\n";
    let rule = parse(text).unwrap().rule;
    assert_eq!((rule.points, rule.right_answers, rule.beyond_guessing), (20.0, 30, 70));
    assert_eq!((rule.penalty, rule.due), (12.5, None));
    for due in ["2027-03-01", "2027-03-01T23:59:30", "2027-03-01 23:59", "'2027-03-01 23:59'"] {
        let rule = parse(&format!("late.due = {due}")).unwrap().rule;
        assert_eq!(rule.due, Some(jiff::civil::datetime(2027, 3, 1, 23, 59, 0, 0)), "{due}");
    }
}

#[test]
fn each_fault_names_its_line() {
    for (second_line, expected) in [
        ("piont = 20", "`piont`: unknown key"),
        ("points = 0", "from 1 to"),
        ("points = [1, 2]", "one value"),
        ("points = 20 20", "is not TOML"),
        ("format = 'c'", "one of a, b"),
        ("strict = 1", "true or false"),
        ("out = 'grades'", "on the command line"),
        ("version = 2", "a later one"),
        ("[lateness]", "only [score] and [late]"),
        ("late.points = 20", "above the first table"),
        ("late.penalty = 0.1", "a percentage"),
        ("late.due = 2027-03-01T23:59:00Z", "no time zone"),
        ("late.due = '2027-02-30'", "expected a date"),
        ("score.right-answers = 0.2", "a whole percentage"),
        ("score.right-answers = 31", "more than 100"),
    ] {
        let said = parse(&format!("# A comment\r\n{second_line}\r\n")).err().expect(second_line);
        assert!(said.starts_with("line 2") && said.contains(expected), "{said}");
    }
}
