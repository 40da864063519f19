//! A guess at which branches of C's and Pascal's conditionals an online judge would compile.
//!
//! No header or flag is consulted. So the guess serves hints and notes, and removes nothing from
//! what is compiled.

use super::code::Code;

/// Enough to tell `if ! defined ( NAME )` from any longer condition.
const DIRECTIVE_TOKENS: usize = 7;

#[derive(Clone, Copy, PartialEq)]
enum Branch {
    Taken,
    Skipped,
    /// Its tokens are kept, and so are those of the other branch.
    Unknown,
}

impl Code<'_> {
    /// Without the branches that seem to be compiled only at home, such as `#ifdef LOCAL`.
    pub fn for_the_judge(self) -> Self {
        let mut state = Conditionals { defined: vec!["ONLINE_JUDGE"], open: Vec::new() };
        let mut tokens = Vec::new();
        for (index, token) in self.tokens.iter().enumerate() {
            if !state.is_skipping() {
                tokens.push(*token);
            }
            let starts_directive = token.text == "{$" || (token.text == "#" && token.starts_line);
            if starts_directive {
                let line = self.tokens[index + 1..].iter().take_while(|next| !next.starts_line);
                let words: Vec<_> = line.take(DIRECTIVE_TOKENS).map(|next| next.text).collect();
                state.obey(&words);
            }
        }
        Self { tokens }
    }
}

struct Conditionals<'a> {
    defined: Vec<&'a str>,
    /// The current branch of each conditional that has not ended, the innermost last.
    open: Vec<Branch>,
}

impl<'a> Conditionals<'a> {
    fn is_skipping(&self) -> bool {
        self.open.last() == Some(&Branch::Skipped)
    }

    fn obey(&mut self, directive: &[&'a str]) {
        let [name, arguments @ ..] = directive else { return };
        let name = name.to_lowercase();
        match &*name {
            "define" if !self.is_skipping() => self.defined.extend(arguments.first()),
            "if" | "ifdef" | "ifndef" if self.is_skipping() => self.open.push(Branch::Skipped),
            "if" | "ifdef" | "ifndef" => self.open.push(self.first_branch(&name, arguments)),
            "else" | "elif" => match &mut self.open[..] {
                // Within a branch that is skipped, everything is.
                [] | [.., Branch::Skipped, _] => {}
                [.., innermost] => *innermost = innermost.opposite(),
            },
            "endif" => {
                self.open.pop();
            }
            _ => {}
        }
    }

    fn first_branch(&self, directive: &str, condition: &[&str]) -> Branch {
        let mut condition = condition.to_vec();
        condition.retain(|word| !["(", ")"].contains(word));
        match (directive, &condition[..]) {
            ("if", ["0"]) => Branch::Skipped,
            ("ifdef", [name, ..]) | ("if", ["defined", name]) => self.if_defined(name),
            ("ifndef", [name, ..]) | ("if", ["!", "defined", name]) => {
                self.if_defined(name).opposite()
            }
            _ => Branch::Unknown,
        }
    }

    fn if_defined(&self, name: &str) -> Branch {
        // A name such as `__GNUC__` may be the compiler's.
        if name.starts_with("__") {
            Branch::Unknown
        } else if self.defined.contains(&name) {
            Branch::Taken
        } else {
            Branch::Skipped
        }
    }
}

impl Branch {
    fn opposite(self) -> Self {
        match self {
            Self::Taken => Self::Skipped,
            Self::Skipped => Self::Taken,
            Self::Unknown => Self::Unknown,
        }
    }
}
