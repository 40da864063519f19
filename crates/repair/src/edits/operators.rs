//! One operator for another, and changes to conditions.

use firenet_toolchains::language::Style;

use super::collector::{Collector, Cost};
use super::outline::Outline;

/// Either of each two may be meant where the other stands.
const EXCHANGES: &[(&str, &str, Cost)] = &[
    ("<", "<=", 1),
    (">", ">=", 1),
    ("min", "max", 1),
    ("==", "!=", 2),
    ("&&", "||", 2),
    ("and", "or", 2),
    ("any", "all", 2),
    ("next", "nextLine", 2),
    ("++", "--", 2),
    ("<", ">", 3),
    ("<=", ">=", 3),
    ("+", "-", 3),
    ("+=", "-=", 3),
    ("/", "%", 3),
    ("//", "%", 3),
    ("&", "|", 3),
    ("&", "&&", 3),
    ("|", "^", 4),
    ("|=", "&=", 4),
    ("<<", ">>", 5),
    ("+", "*", 5),
    ("<", ">=", 6),
    (">", "<=", 6),
    ("==", ">=", 7),
    ("==", "<=", 7),
    ("==", ">", 8),
    ("!=", "<", 8),
    ("!=", ">", 8),
];

pub fn add(edits: &mut Collector<'_>) {
    let outline = edits.outline;
    for index in outline.indices() {
        if outline.is_bracket_of_a_type(index) || is_about_a_stream(outline, index) {
            continue;
        }
        for &(one, other, cost) in EXCHANGES {
            if outline.at(index) == one {
                edits.replace(index, other, cost);
            } else if outline.at(index) == other {
                edits.replace(index, one, cost);
            }
        }
        match outline.at(index) {
            "=" | "==" | "+=" | "|=" => assignment(edits, index),
            "++" | "--" => step_within_an_expression(edits, index),
            "!" | "not" | "~" => edits.replace_all(index..index + 2, outline.after(index), 3),
            "&&" | "||" | "and" | "or" => without_an_operand(edits, index),
            "&" | "|" | "^" => bracketed_before_a_comparison(edits, index),
            "/" if outline.style == Style::Python => edits.replace(index, "//", 1),
            "if" | "elif" => negated_condition(edits, index),
            _ => {}
        }
    }
}

fn is_about_a_stream(outline: &Outline<'_>, index: usize) -> bool {
    let is_a_stream = |earlier| ["cin", "cout"].contains(&outline.at(earlier));
    let start = outline.statement_of(index).map_or(index, |statement| statement.tokens.start);
    ["<<", ">>"].contains(&outline.at(index)) && (start..index).any(is_a_stream)
}

fn assignment(edits: &mut Collector<'_>, index: usize) {
    let outline = edits.outline;
    let is_a_condition = ["if", "while", "return"].contains(&outline.keyword_of(index));
    let is_simple = outline.statement_of(index).is_some_and(|statement| statement.is_simple());
    let is_a_statement = is_simple && !is_a_condition && outline.bracket_around(index).is_none();
    match outline.at(index) {
        "=" if is_a_condition => edits.replace(index, "==", 1),
        "==" if is_a_statement => edits.replace(index, "=", 1),
        "=" if is_a_statement && !outline.is_declared(index - 1) => {
            edits.replace(index, "+=", 5);
            edits.replace(index, "|=", 7);
        }
        "+=" | "|=" => edits.replace(index, "=", 4),
        _ => {}
    }
}

/// `dfs(k, ++count)` changes the caller's variable too, and `dfs(k++)` passes the old value.
fn step_within_an_expression(edits: &mut Collector<'_>, index: usize) {
    let outline = edits.outline;
    if outline.bracket_around(index).is_none() || outline.keyword_of(index) == "for" {
        return;
    }
    let sign = &outline.at(index)[..1];
    if outline.is_variable(index + 1) {
        edits.replace_all(index..index + 2, format!("{} {sign} 1", outline.after(index)), 1);
    } else if outline.is_variable(index - 1) {
        edits.replace_all(index - 1..index + 1, format!("{} {sign} 1", outline.before(index)), 1);
    }
}

/// What ends an operand of `&&` or its like.
const ENDS_OF_A_CONDITION: [&str; 14] =
    ["&&", "||", "and", "or", ";", ":", "?", ",", "=", "if", "elif", "else", "while", "return"];

/// `mask & bit != 0` compares first, and so is `mask & (bit != 0)`.
fn bracketed_before_a_comparison(edits: &mut Collector<'_>, index: usize) {
    let outline = edits.outline;
    let [left, right] = outline.operands(index, &ENDS_OF_A_CONDITION);
    let mut later = outline.outermost(right);
    if let Some(comparison) = later.find(|&it| ["==", "!=", ">"].contains(&outline.at(it))) {
        let operation = left.start..comparison;
        edits.replace_all(operation.clone(), format!("({})", outline.source(operation)), 1);
    }
}

/// Drops what stands on one side of an `&&` or its like.
fn without_an_operand(edits: &mut Collector<'_>, index: usize) {
    let outline = edits.outline;
    let [left, right] = outline.operands(index, &ENDS_OF_A_CONDITION);
    let both = left.start..right.end;
    edits.replace_all(both.clone(), outline.source(left), 5);
    edits.replace_all(both, outline.source(right), 5);
}

fn negated_condition(edits: &mut Collector<'_>, index: usize) {
    let outline = edits.outline;
    let Some(statement) = outline.statement_of(index).filter(|it| it.tokens.start == index) else {
        return;
    };
    let is_python = outline.style == Style::Python;
    // Without the brackets, or the colon.
    let condition = index + if is_python { 1 } else { 2 }..statement.end_of_head - 1;
    let not = if is_python { "not " } else { "!" };
    // A longer condition is negated by the edits of its operators.
    let is_one_term =
        outline.outermost(condition.clone()).skip(1).all(|it| outline.partner(it).is_some());
    if is_one_term && outline.is_name(condition.start) {
        edits.replace(condition.start, format!("{not}{}", outline.at(condition.start)), 3);
    }
}
