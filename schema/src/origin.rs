//! The place of a value in its file.

use std::fmt::Write;

use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};

use crate::Source;
use crate::suggest::shortened;

/// Where a value, or the key of a member, starts.
#[derive(Clone)]
pub(crate) struct Origin {
    pub(crate) source: Source,
    /// Where its document starts: a script holds one on each line.
    pub(crate) document: u32,
    pub(crate) offset: u32,
}

impl Origin {
    /// Found by scanning again, so that values need not carry what only a fault wants.
    pub(crate) fn path(&self) -> String {
        enum Step {
            Index(usize),
            Key(Option<String>),
        }
        let target = (self.offset - self.document) as usize;
        let mut steps = Vec::new();
        for (start, token) in tokens(&self.source.text()[self.document as usize..]) {
            match (token, steps.last_mut()) {
                (Token::String(key), Some(Step::Key(slot @ None))) if start <= target => *slot = Some(shortened(&key)),
                _ if start >= target => break,
                (Token::OpenBrace, _) => steps.push(Step::Key(None)),
                (Token::OpenBracket, _) => steps.push(Step::Index(0)),
                (Token::CloseBrace | Token::CloseBracket, _) => drop(steps.pop()),
                (Token::Comma, Some(Step::Index(index))) => *index += 1,
                (Token::Comma, Some(Step::Key(key))) => *key = None,
                _ => {}
            }
        }
        let mut path = String::new();
        for step in steps {
            let _ = match step {
                Step::Index(index) => write!(path, "[{index}]"),
                Step::Key(key) => write!(path, "{}{}", if path.is_empty() { "" } else { "." }, key.unwrap_or_default()),
            };
        }
        path
    }
}

/// The tokens and their offsets, up to the first bad one.
pub(crate) fn tokens(text: &str) -> impl Iterator<Item = (usize, Token<'_>)> {
    let mut scanner = Scanner::new(text, &ScannerOptions::default());
    std::iter::from_fn(move || scanner.scan().ok().flatten().map(|token| (scanner.token_start(), token)))
}
