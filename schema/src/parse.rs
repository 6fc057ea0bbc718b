//! From JSON with comments to values that know their places.

use std::collections::BTreeSet;
use std::ops::Range;
use std::str::FromStr;

use jsonc_parser::common::Ranged;
use jsonc_parser::errors::{ParseError, ParseErrorKind};
use jsonc_parser::tokens::Token;
use jsonc_parser::{CollectOptions, ParseOptions, ParseStringErrorKind, Scanner, ScannerOptions, ast};
use lockstride_floats::StandardFloats;

use crate::origin::{Origin, tokens};
use crate::suggest::shortened;
use crate::value::Data;
use crate::{Fault, Source, Value};

/// The deepest nesting of lists and objects.
const MAX_DEPTH: usize = 64;
/// The most values in one document. Each takes some 150 bytes while it is parsed.
const MAX_VALUES: usize = 8_000_000;

const OPTIONS: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_trailing_commas: true,
    allow_loose_object_property_names: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

/// The first character after any comments.
pub(crate) fn opening(text: &str) -> Option<char> {
    let mut scanner = Scanner::new(text, &ScannerOptions::default());
    while let Ok(Some(Token::CommentLine(_) | Token::CommentBlock(_))) = scanner.scan() {}
    text.get(scanner.token_start()..)?.chars().next()
}

/// Whether a text starts as one of a format does, or as Markdown around it, and has one of its keys as a word.
/// Otherwise it is some other file, which no fault may quote.
pub(crate) fn resembles(text: &str, openings: &[char], keys: &[&str]) -> bool {
    opening(text).is_some_and(|first| first == '`' || openings.contains(&first))
        && text.split(|c: char| !c.is_ascii_alphanumeric()).any(|word| keys.contains(&word))
}

impl Value {
    /// Parses JSON. Comments and trailing commas are fine.
    ///
    /// # Errors
    /// Bad syntax, a key used twice, a number too large for an `f64`, or a document that is empty or past the limits.
    pub fn from_source(source: &Source) -> Result<Value, Fault> {
        let _floats = StandardFloats::enter();
        let value = Document { source, span: 0..source.text().len() }.parse()?;
        value.ok_or_else(|| Fault::in_file(source.name(), "the file is empty"))
    }
}

impl FromStr for Value {
    type Err = Fault;

    fn from_str(json: &str) -> Result<Self, Fault> {
        Self::from_source(&Source::new("JSON", json)?)
    }
}

/// The part of a source that holds one value.
pub(crate) struct Document<'a> {
    pub(crate) source: &'a Source,
    pub(crate) span: Range<usize>,
}

impl Document<'_> {
    /// `None` if there is nothing but space and comments.
    pub(crate) fn parse(&self) -> Result<Option<Value>, Fault> {
        let text = &self.source.text()[self.span.clone()];
        self.check_limits(text)?;
        let parsed = jsonc_parser::parse_to_ast(text, &CollectOptions::default(), &OPTIONS)
            .map_err(|error| self.fault(error.range().start, syntax_message(text, &error)))?;
        parsed.value.map(|value| self.convert(value.start(), value)).transpose()
    }

    fn check_limits(&self, text: &str) -> Result<(), Fault> {
        let mut depth = 0_usize;
        let mut values = 0;
        for (start, token) in tokens(text) {
            match token {
                Token::OpenBrace | Token::OpenBracket => {
                    depth += 1;
                    values += 1;
                }
                Token::CloseBrace | Token::CloseBracket => depth = depth.saturating_sub(1),
                Token::Comma => values += 1,
                _ => {}
            }
            if depth > MAX_DEPTH {
                return Err(self.fault(start, format!("lists and objects nest more than {MAX_DEPTH} deep")));
            }
            if values > MAX_VALUES {
                return Err(self.fault(start, format!("the file holds more than {MAX_VALUES} values")));
            }
        }
        Ok(())
    }

    fn convert(&self, offset: usize, node: ast::Value) -> Result<Value, Fault> {
        let origin = self.origin(offset);
        let data = match node {
            ast::Value::NullKeyword(_) => Data::Null,
            ast::Value::BooleanLit(literal) => Data::Bool(literal.value),
            ast::Value::StringLit(literal) => Data::Text(literal.value.into()),
            ast::Value::NumberLit(literal) => number(literal.value)
                .ok_or_else(|| Fault::at(&origin, format!("the number {} is too large", shortened(literal.value))))?,
            ast::Value::Array(array) => {
                let items = array.elements.into_iter().map(|item| self.convert(item.start(), item));
                Data::List(items.collect::<Result<_, _>>()?)
            }
            ast::Value::Object(object) => self.members(object)?,
        };
        Ok(Value { data, origin: Some(origin) })
    }

    fn members(&self, object: ast::Object) -> Result<Data, Fault> {
        let mut seen = BTreeSet::new();
        if let Some(repeat) = object.properties.iter().find(|member| !seen.insert(member.name.as_str())) {
            return Err(Fault::at(&self.origin(repeat.range.start), "this key is used twice".to_owned()));
        }
        let members = (object.properties.into_iter())
            .map(|member| Ok((member.name.into_string(), self.convert(member.range.start, member.value)?)));
        Ok(Data::Object(members.collect::<Result<_, _>>()?))
    }

    fn origin(&self, offset: usize) -> Origin {
        let document = self.span.start as u32;
        Origin { source: self.source.clone(), document, offset: document + offset as u32 }
    }

    fn fault(&self, offset: usize, message: String) -> Fault {
        Fault::in_text(self.source, self.span.start + offset, message)
    }
}

/// The parser does not say which token it did not expect, and a curly quote looks much like a straight one.
fn syntax_message(text: &str, error: &ParseError) -> String {
    let rest = text.get(error.range().start..).unwrap_or_default();
    let word = rest.split(|glyph: char| glyph.is_ascii_whitespace() || ",:]}".contains(glyph)).next();
    match (error.kind(), word) {
        (ParseErrorKind::UnexpectedToken | ParseErrorKind::UnexpectedWord, Some(word)) if !word.is_empty() => {
            let word: String = shortened(word).chars().flat_map(char::escape_debug).collect();
            format!("not valid JSON: unexpected `{word}`")
        }
        (
            ParseErrorKind::String(ParseStringErrorKind::InvalidEscape | ParseStringErrorKind::ExpectedFourHexDigits),
            _,
        ) => r"not valid JSON: a backslash starts an escape; write `\\` for the backslash itself, or `/` in a path"
            .into(),
        (kind, _) => format!("not valid JSON: {kind}"),
    }
}

fn number(text: &str) -> Option<Data> {
    match text.parse::<u64>() {
        Ok(integer) => Some(Value::from(integer).data),
        Err(_) => text.parse::<f64>().ok().filter(|number| number.is_finite()).map(Data::Number),
    }
}
