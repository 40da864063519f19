//! What the search for a repair found.

use firenet_repair::edits::MOST_TOKENS;
use firenet_repair::patch::Hunk;
use firenet_repair::search::RepairSearch;
use firenet_repair::trying::Repair;
use firenet_text::printable::printable;
use indicatif::HumanCount;

use super::audience::Audience;
use super::style::{BAD, GOOD};
use super::text::{counted, one_line, wrapped};

/// Empty if there is nothing to say.
pub fn text(search: &RepairSearch, audience: Audience<'_>) -> String {
    let sentence = match search {
        RepairSearch::NotMade { is_possible: true } if matches!(audience, Audience::Owner) => {
            "`firenet judge --repair` looks for one small edit that makes it right.".to_owned()
        }
        RepairSearch::NotMade { .. } => return String::new(),
        RepairSearch::OtherLanguage => {
            "No repair was looked for: that takes source in C, C++, Python or Java.".to_owned()
        }
        RepairSearch::TooLong => format!(
            "No repair was looked for: the source has more than {} words and symbols.",
            HumanCount(MOST_TOKENS as u64)
        ),
        RepairSearch::CannotBeShown => {
            "No repair was looked for: it fails only sometimes, so an edit could pass by chance."
                .to_owned()
        }
        RepairSearch::NoneFound { tried, left, error } => {
            let more = HumanCount(*left as u64);
            let rest = match error {
                Some(error) => format!("The search stopped: {}.", one_line(&error.to_string())),
                None if *left > 0 => format!(
                    "The time{} ran out before {more} more.",
                    audience.advice(" (--budget)")
                ),
                None => String::new(),
            };
            format!("No repair was found among the {} tried. {rest}", counted(*tried, "edit"))
        }
        RepairSearch::Found(repair) => return found(repair),
    };
    format!("\n{}", wrapped(&sentence))
}

fn found(Repair { patch, boards_checked, is_exhaustive }: &Repair) -> String {
    let boards = counted(*boards_checked, "board");
    let extent =
        if *is_exhaustive { format!("all {boards}") } else { format!("the {boards} tried") };
    let file = one_line(&patch.file.to_string_lossy());
    let mut text = format!("\nOne edit makes it right on {extent},");
    for (index, hunk) in patch.hunks.iter().enumerate() {
        let joint = if index == 0 { " at" } else { "and at" };
        text += &format!("{joint} {file}:{}:\n{}", hunk.line, lines(hunk));
    }
    text
}

fn lines(hunk: &Hunk) -> String {
    let mut text = String::new();
    for line in &hunk.removed {
        text += &format!("{BAD}-{}{BAD:#}\n", printable(line.as_bytes()));
    }
    for line in &hunk.added {
        text += &format!("{GOOD}+{}{GOOD:#}\n", printable(line.as_bytes()));
    }
    if let Some(line) = &hunk.next {
        text += &format!(" {}\n", printable(line.as_bytes()));
    }
    text
}
