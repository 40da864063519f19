//! The questions that languages ask of a file's tokens.

use super::lexer::{Kind, Syntax, Token};

/// Source without its spaces and comments.
pub struct Code<'a> {
    pub tokens: Vec<Token<'a>>,
}

impl<'a> Code<'a> {
    pub fn new(source: &'a str, syntax: &Syntax) -> Self {
        Self { tokens: syntax.tokens(source) }
    }

    /// Whether these tokens come one after another. A literal has its quotes, so it is no word.
    pub fn has(&self, texts: &[&str]) -> bool {
        self.tokens.windows(texts.len()).any(|tokens| Token::are(tokens, texts))
    }

    pub fn lines(&self) -> impl Iterator<Item = &[Token<'a>]> {
        self.tokens.chunk_by(|_, next| !next.starts_line)
    }

    /// The tokens that are within no pair of these brackets, with the outermost brackets.
    pub fn outside(mut self, open: &str, close: &str) -> Self {
        let mut depth = 0_usize;
        self.tokens.retain(|token| {
            depth = depth.saturating_sub(usize::from(token.text == close));
            let is_outside = depth == 0;
            depth += usize::from(token.text == open);
            is_outside
        });
        self
    }

    /// Without the branches of C's and Pascal's conditionals that look to be compiled only at home,
    /// such as `#ifdef LOCAL`. No header or flag is consulted, so nothing is built by this.
    pub fn for_the_judge(self) -> Self {
        let mut defined = vec!["ONLINE_JUDGE"];
        // For each open conditional, whether its current branch is taken, if that is known.
        let mut branches: Vec<Option<bool>> = Vec::new();
        let mut tokens = Vec::new();
        for (index, token) in self.tokens.iter().enumerate() {
            let is_skipped = branches.last() == Some(&Some(false));
            if token.text == "{$" || token.text == "#" && token.starts_line {
                let line = self.tokens[index + 1..].iter().take_while(|next| !next.starts_line);
                let words: Vec<_> = line.take(DIRECTIVE_TOKENS).map(|next| next.text).collect();
                match (&*words.first().unwrap_or(&"").to_lowercase(), words.get(1)) {
                    ("define", Some(name)) if !is_skipped => defined.push(name),
                    ("if" | "ifdef" | "ifndef", _) if is_skipped => branches.push(Some(false)),
                    ("if" | "ifdef" | "ifndef", _) => branches.push(is_taken(&words, &defined)),
                    ("else" | "elif", _) => turn_to_the_other_branch(&mut branches),
                    ("endif", _) => drop(branches.pop()),
                    _ => {}
                }
            }
            if !is_skipped {
                tokens.push(*token);
            }
        }
        Self { tokens }
    }
}

/// Enough to tell `if ! defined ( NAME )` from any longer condition.
const DIRECTIVE_TOKENS: usize = 7;

fn is_taken(directive: &[&str], defined: &[&str]) -> Option<bool> {
    // A name such as `__GNUC__` may be the compiler's.
    let is_defined = |name: &str| (!name.starts_with("__")).then(|| defined.contains(&name));
    let words: Vec<_> = directive.iter().copied().filter(|word| !"()".contains(word)).collect();
    match (&*words[0].to_lowercase(), &words[1..]) {
        ("if", ["0"]) => Some(false),
        ("ifdef", [name, ..]) | ("if", ["defined", name]) => is_defined(name),
        ("ifndef", [name, ..]) | ("if", ["!", "defined", name]) => Some(!is_defined(name)?),
        _ => None,
    }
}

fn turn_to_the_other_branch(branches: &mut [Option<bool>]) {
    match branches {
        [.., Some(false), _] => {}
        [.., Some(is_taken)] => *is_taken = !*is_taken,
        _ => {}
    }
}

impl<'a> Token<'a> {
    /// Whether the tokens begin with these.
    pub fn are(tokens: &[Self], texts: &[&str]) -> bool {
        tokens.iter().take(texts.len()).map(|token| token.text).eq(texts.iter().copied())
    }

    /// What stands between a literal's quotes.
    pub fn quoted(&self) -> Option<&'a str> {
        (self.kind == Kind::Literal).then(|| self.text.trim_matches(['"', '\'', '`']))
    }
}
