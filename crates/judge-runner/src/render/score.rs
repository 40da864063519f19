//! How a measured score came about, for a student.

use firenet_classroom::record::Boards;
use firenet_classroom::scoring::Rule;
use firenet_problem::verdict::Verdict;

use super::text::{counted, wrapped};

pub fn headline(score: Option<f64>, rule: &Rule) -> String {
    match score {
        Some(score) => format!("Score: {score} of {}.\n", rule.points),
        None => "There is no score yet.\n".to_owned(),
    }
}

/// It follows the report, whose `verdict` is this code.
pub fn reckoning(verdict: &str, boards: Boards, rule: &Rule) -> String {
    if boards.is_accepted {
        return "AC earns full marks.\n".to_owned();
    }
    if verdict == Verdict::CompileError.code() {
        return "A program that does not compile answers no board, so it earns nothing.\n"
            .to_owned();
    }
    let mut text = "Without AC, a program earns partial credit, on a sample of boards that is the \
                    same for everyone. There, the answers count even among other words, and even if \
                    the program ends badly."
        .to_owned();
    let earned = format!("{} of {}", rule.points_for(boards), rule.points);
    let for_right = rule.for_right_answers(boards);
    let for_beyond = rule.for_those_beyond_guessing(boards);
    let in_all = for_right + for_beyond;
    let Boards { right, out_of, by_guessing, not_reached, has_pairs, .. } = boards;
    // A count would then seem to say that the program is right, and the verdict wrong.
    if right == out_of {
        return wrapped(&format!(
            "{text} The fault above costs nothing on that sample, so this program earns the most \
             that one with a fault can: {in_all}%, which is {earned}."
        ));
    }
    text += &format!(
        " Of its {}, this program is credited with {right}, and a guess would be right on \
         {by_guessing}.",
        counted(out_of, "board")
    );
    if has_pairs {
        text += " Where its output could not be matched to a file's boards, each was given again as \
                 the second board of a file, and only that answer counts.";
    }
    if not_reached > 0 {
        text += &format!(" After its time-outs, {not_reached} of them were not tried.");
    }
    let beyond = match out_of - by_guessing {
        0 => "none".to_owned(),
        most => format!("{}/{most}", right.saturating_sub(by_guessing)),
    };
    let Rule { right_answers, beyond_guessing, .. } = rule;
    let mut text = wrapped(&text);
    text +=
        &format!("    For right answers: {right}/{out_of} of {right_answers}% is {for_right}%\n");
    text +=
        &format!("    For those beyond a guess: {beyond} of {beyond_guessing}% is {for_beyond}%\n");
    text + &format!("    Together: {in_all}%, which is {earned}\n")
}

/// What `judge` ends with. The last line is the score.
pub fn before_handing_in(verdict: &str, boards: Option<Boards>, rule: &Rule) -> String {
    let Some(boards) = boards else { return "Its score could not be measured.\n".to_owned() };
    let mut text = reckoning(verdict, boards, rule);
    if rule.penalty > 0.0 {
        text += &format!("Each late day would cost {}% of full marks.\n", rule.penalty);
    }
    text + &headline(Some(rule.points_for(boards)), rule)
}
