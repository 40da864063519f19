//! The rule for scores that `firenet.toml` declares.

use anyhow::Result;
use firenet_classroom::scoring::Rule;
use firenet_text::regex;
use jiff::civil::DateTime;

use super::settings::Setting;
use crate::options::points;

pub fn of(settings: &[Setting]) -> Result<Rule> {
    let mut rule = Rule::USUAL;
    for setting in settings {
        match (&*setting.table, &*setting.key) {
            ("", "points") => rule.points = setting.parsed(points)?,
            ("", _) => {}
            ("score", "right-answers") => rule.right_answers = setting.parsed(share)?,
            ("score", "beyond-guessing") => rule.beyond_guessing = setting.parsed(share)?,
            ("score", _) => return Err(unknown(setting, "`right-answers` and `beyond-guessing`")),
            (_, "due") => rule.due = Some(setting.parsed(due)?),
            (_, "penalty") => rule.penalty = setting.parsed(penalty)?,
            _ => return Err(unknown(setting, "`due` and `penalty`")),
        }
    }
    let Rule { right_answers, beyond_guessing, .. } = rule;
    match settings.iter().rfind(|setting| setting.table == "score") {
        Some(last) if right_answers + beyond_guessing > 100 => Err(last.fault(&format!(
            "the shares, {right_answers} for `right-answers` and {beyond_guessing} for \
             `beyond-guessing`, come to more than 100"
        ))),
        _ => Ok(rule),
    }
}

fn unknown(setting: &Setting, keys: &str) -> anyhow::Error {
    setting.fault(&format!(
        "unknown key: [{}] has only {keys}, and options go above the first table",
        setting.table
    ))
}

fn share(text: &str) -> Result<usize, &'static str> {
    text.parse()
        .ok()
        .filter(|&share| share <= 100)
        .ok_or("expected a whole percentage, from 0 to 100")
}

/// A teacher who writes 0.1 means a tenth, and not a thousandth.
fn penalty(text: &str) -> Result<f64, &'static str> {
    let penalty = text.parse().ok().filter(|&it: &f64| it == 0.0 || (1.0..=100.0).contains(&it));
    penalty.ok_or("expected a percentage such as 10: either 0, or from 1 to 100")
}

/// A date alone means its last minute.
fn due(text: &str) -> Result<DateTime, &'static str> {
    let expected = "expected a date, or a time such as 2027-03-01T23:59:00, by the clock of the \
                    download and with no time zone";
    let form = regex!(r"^(\d{4}-\d\d-\d\d)([T ](\d\d:\d\d)(:\d\d)?)?$");
    let found = form.captures(text).ok_or(expected)?;
    let minute = found.get(3).map_or("23:59", |minute| minute.as_str());
    format!("{}T{minute}", &found[1]).parse().map_err(|_| expected)
}
