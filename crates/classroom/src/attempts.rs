//! Which of a student's attempts is the last, and when it was made.

use std::collections::BTreeSet;

use firenet_text::regex;
use jiff::civil::DateTime;

/// Only moments with the same words can be compared.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Moment {
    words: String,
    numbers: Vec<u64>,
}

impl Moment {
    /// If its numbers are a year, a month, a day, an hour, a minute and perhaps a second.
    pub(crate) fn time(&self) -> Option<DateTime> {
        let [year @ 2000..=9999, ref rest @ ..] = self.numbers[..] else { return None };
        let rest: Vec<i8> = rest.iter().map(|&it| it.try_into().ok()).collect::<Option<_>>()?;
        let (&[month, day, hour, minute], second @ ([] | [_])) = rest.split_first_chunk()? else {
            return None;
        };
        let second = second.first().copied().unwrap_or(0);
        DateTime::new(year as i16, month, day, hour, minute, second, 0).ok()
    }
}

/// Reads what a layout calls the attempt.
pub(crate) type Order = fn(&str) -> Option<Moment>;

/// As in `3`, `v3` or `2026-03-01-10-00-00`.
pub(crate) fn by_numbers(attempt: &str) -> Option<Moment> {
    let number = regex!(r"\d+");
    let numbers = number.find_iter(attempt).map(|it| it.as_str().parse().ok());
    Some(Moment {
        words: number.replace_all(attempt, "0").into(),
        numbers: numbers.collect::<Option<_>>()?,
    })
}

/// As in `Mar 1, 2026 900 AM`.
pub(crate) fn by_english_time(attempt: &str) -> Option<Moment> {
    const MONTHS: [&str; 12] =
        ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
    let form = regex!(
        r"^(?<month>\w+) (?<day>\d+), (?<year>\d+) (?<hour>\d\d?)\D?(?<minute>\d\d).(?<half>[AP])M$"
    );
    let found = form.captures(attempt)?;
    let number = |name: &str| found[name].parse::<u64>().ok();
    let month = MONTHS.iter().position(|month| found["month"].starts_with(month))?;
    let hour = number("hour")? % 12 + if &found["half"] == "P" { 12 } else { 0 };
    let numbers = vec![number("year")?, month as u64 + 1, number("day")?, hour, number("minute")?];
    Some(Moment { words: String::new(), numbers })
}

/// `None` if their names do not tell.
pub(crate) fn last<'a>(attempts: &BTreeSet<&'a str>, order: Order) -> Option<&'a str> {
    if attempts.len() == 1 {
        return attempts.first().copied();
    }
    let moments = attempts.iter().map(|&attempt| Some((order(attempt)?, attempt)));
    let mut moments: Vec<_> = moments.collect::<Option<_>>()?;
    moments.sort();
    let (latest, attempt) = moments.pop()?;
    let is_earlier = |other: &Moment| other.words == latest.words && *other < latest;
    moments.iter().all(|(other, _)| is_earlier(other)).then_some(attempt)
}
