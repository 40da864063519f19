//! Edits that add a forgotten statement. One kind resets a variable at the start of a loop's body,
//! such as `seen` before each search. The other undoes a step after a recursive call, such as taking
//! a blockhouse away again.

use std::collections::BTreeSet;

use firenet_board::Cell;
use firenet_parser::Format;
use firenet_toolchains::language::Style;

use super::collector::{Change, Collector};
use super::outline::Outline;

/// The recursive call must be among this many statements after the step that is to be undone.
const STEPS_TO_THE_CALL: usize = 3;

pub fn add(edits: &mut Collector<'_>, format: &Format) {
    let outline = edits.outline;
    for number in 0..outline.statements.len() {
        if outline.is_loop(number) && has_work_inside(outline, number) {
            resets_in_loop(edits, number);
        }
        undoing_in_block(edits, number, format);
    }
}

/// Whether a loop holds another, or calls one of the file's functions.
fn has_work_inside(outline: &Outline<'_>, number: usize) -> bool {
    let names = outline.statements.iter().filter_map(|statement| statement.name);
    let functions: Vec<_> = names.map(|name| outline.at(name)).collect();
    let statement = &outline.statements[number];
    let mut body = (statement.end_of_head..statement.tokens.end).map(|index| outline.at(index));
    body.any(|word| ["for", "while"].contains(&word) || functions.contains(&word))
}

/// Tries a reset of each variable that outlives one pass of the loop. Deeper loops cost more.
fn resets_in_loop(edits: &mut Collector<'_>, number: usize) {
    let outline = edits.outline;
    let tokens = outline.statements[number].tokens.clone();
    let depth = outline.statements_around(tokens.start).filter(|&it| outline.is_loop(it)).count();
    let function = outline.function_around(tokens.start);
    let mut outside = BTreeSet::new();
    for index in outline.indices().filter(|it| outline.is_variable(*it) && !tokens.contains(it)) {
        let its_function = outline.function_around(index);
        if its_function.is_none() || (its_function == function && index < tokens.start) {
            outside.insert(outline.at(index));
        }
    }
    for name in outside.into_iter().filter(|name| is_ever_changed(outline, name)) {
        for (order, reset) in (0..).zip(resets_of(outline, name)) {
            let mut changes = outline.put_first_in(number, &reset);
            if reset.starts_with("memset") && !changes.is_empty() {
                changes.extend(header_for_memset(outline));
            }
            edits.add(changes, 2 + depth as u32 + order.min(2));
        }
    }
}

/// Whether a variable is changed anywhere but in its declaration or in the head of a `for`.
fn is_ever_changed(outline: &Outline<'_>, name: &str) -> bool {
    let is_changed = |index: usize| {
        let next = outline.at(outline.after_subscripts(index));
        ["=", "+=", "|=", "++", "."].contains(&next) || outline.before(index) == "++"
    };
    let mut uses = outline.indices().filter(|&index| outline.at(index) == name);
    uses.any(|index| {
        is_changed(index) && !outline.is_declared(index) && outline.keyword_of(index) != "for"
    })
}

/// The statements that might reset a variable, the likeliest first.
fn resets_of(outline: &Outline<'_>, name: &str) -> Vec<String> {
    let variable = outline.variables[name];
    let mut resets = Vec::from_iter(first_value(outline, name).map(|it| format!("{name} = {it}")));
    let filled = |fill: fn(&str, &str) -> String, values: &[&str]| -> Vec<String> {
        values.iter().map(|value| fill(name, value)).collect()
    };
    resets.extend(match (outline.style, variable.subscripts) {
        (_, 0) if variable.has_members => vec![format!("{name}.clear()")],
        (_, 0) => vec![format!("{name} = 0")],
        (Style::Python, _) => Vec::new(),
        (Style::Cpp, _) if variable.has_members => vec![
            format!("for (auto &each : {name}) each.clear()"),
            format!("fill({name}.begin(), {name}.end(), 0)"),
        ],
        (Style::C | Style::Cpp, _) => {
            filled(|name, value| format!("memset({name}, {value}, sizeof({name}))"), &["0", "-1"])
        }
        (Style::Java, 1) => filled(
            |name, value| format!("java.util.Arrays.fill({name}, {value})"),
            &["0", "false", "-1"],
        ),
        (Style::Java, _) => Vec::new(),
    });
    resets.dedup();
    resets.iter().map(|reset| outline.as_statement(reset)).collect()
}

/// The source of the first value that is assigned to a variable, such as `0` in `best = 0`.
fn first_value<'a>(outline: &Outline<'a>, name: &str) -> Option<&'a str> {
    let is_assigned = |&index: &usize| outline.at(index) == name && outline.after(index) == "=";
    let index = outline.indices().find(is_assigned)?;
    let [_, value] = outline.operands(index + 1, &[",", ";"]);
    outline.statement_of(index)?.is_simple().then(|| outline.source(value))
}

/// The `#include` that `memset` needs, unless the source has one.
fn header_for_memset(outline: &Outline<'_>) -> Option<Change> {
    let is_declared =
        ["string.h", "cstring", "bits/stdc++.h"].iter().any(|it| outline.text.contains(it));
    (!is_declared)
        .then(|| Change { bytes: 0..0, text: format!("#include <string.h>{}", outline.line_end()) })
}

/// After each recursive call in a block, tries the opposite of each simple statement shortly before
/// that call.
fn undoing_in_block(edits: &mut Collector<'_>, block: usize, format: &Format) {
    let outline = edits.outline;
    let children = &outline.statements[block].children;
    for (place, &step) in children.iter().enumerate() {
        for &later in children[place + 1..].iter().take(STEPS_TO_THE_CALL) {
            if outline.statements[step].is_simple() && is_recursive(outline, later) {
                for undoing in undoings(outline, step, format) {
                    edits.add(outline.put_after(later, &undoing), 2);
                }
            }
        }
    }
}

/// Whether a statement names the function around it.
fn is_recursive(outline: &Outline<'_>, number: usize) -> bool {
    let mut tokens = outline.statements[number].tokens.clone();
    let function = outline.function_around(tokens.start);
    let name = function.and_then(|function| outline.statements[function].name);
    name.is_some_and(|name| tokens.any(|index| outline.at(index) == outline.at(name)))
}

/// Copies of a statement, each with one token turned into its opposite: `used[k] = 1` gives
/// `used[k] = 0`, and `city[r][c] = 'O'` gives `city[r][c] = '.'`.
fn undoings(outline: &Outline<'_>, step: usize, format: &Format) -> Vec<String> {
    let tokens = outline.statements[step].tokens.clone();
    let whole = outline.bytes(tokens.clone());
    let open = format.symbol(Cell::Open).unwrap_or('.');
    let mut undoings = Vec::new();
    for index in tokens {
        let opposites = match outline.at(index) {
            "1" | "2" => vec!["0".to_owned(), "-1".to_owned()],
            "true" => vec!["false".to_owned()],
            "True" => vec!["False".to_owned()],
            "++" => vec!["--".to_owned()],
            "+=" => vec!["-=".to_owned()],
            "|=" => vec!["^=".to_owned()],
            "add" | "append" => vec!["remove".to_owned()],
            text if text.starts_with(['\'', '"']) => vec![format!("{0}{open}{0}", &text[..1])],
            _ => continue,
        };
        let bytes = outline.bytes(index..index + 1);
        let before = &outline.text[whole.start..bytes.start];
        let after = &outline.text[bytes.end..whole.end];
        undoings.extend(opposites.iter().map(|opposite| format!("{before}{opposite}{after}")));
    }
    undoings
}
