//! Where statements begin and end, and which are inside which.

use std::ops::Range;

use firenet_toolchains::language::Style;

use super::outline::Outline;
use super::statement::Statement;

/// Statements that are nested deeper are taken as a part of the one around them.
const MOST_DEPTH: usize = 50;

/// The parts of one statement.
struct Parts {
    end_of_head: usize,
    /// Without its braces.
    body: Range<usize>,
    has_block: bool,
    end: usize,
}

impl Parts {
    fn ending_at(end: usize) -> Self {
        Self { end_of_head: end, body: end..end, has_block: false, end }
    }
}

pub fn find_statements(outline: &Outline<'_>) -> Vec<Statement> {
    let mut finder = Finder { outline, statements: Vec::new() };
    finder.add_all(outline.indices(), None, 0);
    finder.statements
}

struct Finder<'a> {
    outline: &'a Outline<'a>,
    statements: Vec<Statement>,
}

impl Finder<'_> {
    fn add_all(&mut self, mut tokens: Range<usize>, parent: Option<usize>, depth: usize) {
        while !tokens.is_empty() && depth < MOST_DEPTH {
            let parts = match self.outline.style {
                Style::Python => self.by_indentation(tokens.clone()),
                _ => self.by_braces(tokens.clone(), depth),
            };
            let number = self.statements.len();
            self.statements.push(Statement {
                tokens: tokens.start..parts.end,
                end_of_head: parts.end_of_head,
                has_block: parts.has_block,
                name: self.name_of_function(tokens.start, &parts),
                parent,
                children: Vec::new(),
            });
            if let Some(parent) = parent {
                self.statements[parent].children.push(number);
            }
            self.add_all(parts.body, Some(number), depth + 1);
            tokens.start = parts.end;
        }
    }

    fn name_of_function(&self, start: usize, parts: &Parts) -> Option<usize> {
        let outline = self.outline;
        if outline.style == Style::Python {
            return (outline.at(start) == "def").then_some(start + 1);
        }
        let open = outline.outermost(start..parts.end_of_head).find(|&it| outline.at(it) == "(")?;
        (parts.has_block && outline.is_name(open - 1)).then_some(open - 1)
    }

    /// The first statement among these tokens, in C, C++ or Java.
    fn by_braces(&self, tokens: Range<usize>, depth: usize) -> Parts {
        let outline = self.outline;
        let start = tokens.start;
        let end_of_head = match outline.at(start) {
            "#" => return Parts::ending_at(self.end_of_line(tokens)),
            "if" | "for" | "while" | "switch" => outline.skip(start + 1),
            "else" | "do" => start + 1,
            _ => match self.semicolon_or_body(tokens.clone()) {
                Some(brace) if outline.at(brace) == "{" => brace,
                Some(semicolon) => return Parts::ending_at(semicolon + 1),
                None => tokens.end,
            },
        };
        if end_of_head >= tokens.end || depth >= MOST_DEPTH {
            return Parts::ending_at(tokens.end);
        }
        if outline.at(end_of_head) == "{" {
            let end = outline.skip(end_of_head).min(tokens.end);
            return Parts { end_of_head, body: end_of_head + 1..end - 1, has_block: true, end };
        }
        let end = self.by_braces(end_of_head..tokens.end, depth + 1).end;
        Parts { end_of_head, body: end_of_head..end, has_block: false, end }
    }

    /// After a `=`, braces hold an initialiser or a lambda, and no body.
    fn semicolon_or_body(&self, tokens: Range<usize>) -> Option<usize> {
        let mut has_assigned = false;
        for index in self.outline.outermost(tokens) {
            match self.outline.at(index) {
                ";" => return Some(index),
                "{" if !has_assigned => return Some(index),
                "=" | "return" => has_assigned = true,
                _ => {}
            }
        }
        None
    }

    /// The first statement among these tokens, in Python.
    fn by_indentation(&self, tokens: Range<usize>) -> Parts {
        const HEADS: [&str; 11] = [
            "if", "elif", "else", "for", "while", "def", "class", "try", "except", "finally",
            "with",
        ];
        let outline = self.outline;
        let start = tokens.start;
        let end_of_line = self.end_of_line(tokens.clone());
        let after = |symbol: &str| {
            let found = outline.outermost(start..end_of_line).find(|&it| outline.at(it) == symbol);
            found.map_or(end_of_line, |index| index + 1)
        };
        if !HEADS.contains(&outline.at(start)) {
            return Parts::ending_at(after(";"));
        }
        let end_of_head = after(":");
        let has_block = end_of_head == end_of_line;
        let is_deeper = |index| outline.indentation(index).len() > outline.indentation(start).len();
        let mut end = end_of_line;
        while has_block && end < tokens.end && is_deeper(end) {
            end = self.end_of_line(end..tokens.end);
        }
        Parts { end_of_head, body: end_of_head..end, has_block, end }
    }

    /// A line goes on for as long as a bracket is open.
    fn end_of_line(&self, tokens: Range<usize>) -> usize {
        let mut later = self.outline.outermost(tokens.clone()).skip(1);
        later.find(|&index| self.outline.tokens[index].starts_line).unwrap_or(tokens.end)
    }
}
