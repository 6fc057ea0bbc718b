//! From the text of an OBJ file to its statements.

use std::borrow::Cow;
use std::path::Path;

use crate::Error;

/// Statements that end in a name. A backslash there belongs to the name, and does not continue the line.
const NAMING: [&str; 4] = ["o", "g", "usemtl", "mtllib"];

pub(super) struct Statement<'a> {
    pub(super) line: usize,
    pub(super) keyword: &'a str,
    pub(super) rest: &'a str,
    /// The file ends in it, with no line break.
    pub(super) is_unfinished: bool,
}

pub(super) fn for_each_statement(
    path: &Path,
    text: &str,
    mut take: impl FnMut(Statement<'_>) -> Result<(), String>,
) -> Result<(), Error> {
    let lines = text.split('\n').flat_map(|line| line.trim_end_matches('\r').split('\r'));
    // Files that were joined end to end have byte-order marks in the middle.
    let lines = lines.map(|line| uncommented(line.trim_start_matches('\u{feff}')).trim());
    let mut lines = lines.zip(1..).peekable();
    while let Some((first, line)) = lines.next() {
        let mut whole = Cow::Borrowed(first);
        let may_continue = first.ends_with('\\') && !is_naming(first);
        while may_continue && whole.ends_with('\\') {
            whole.to_mut().pop();
            whole.to_mut().extend([" ", lines.next().map_or("", |(next, _)| next)]);
        }
        let (keyword, rest) = split(&whole);
        take(Statement { line, keyword, rest, is_unfinished: lines.peek().is_none() })
            .map_err(|cause| Error::File { path: path.into(), place: format!(":{line}"), cause })?;
    }
    Ok(())
}

/// Old Windows programs print what is not a number as `1.#INF` or `-1.#IND`, which must not pass for 1 and a comment.
fn uncommented(line: &str) -> &str {
    let Some((statement, rest)) = line.split_once('#') else { return line };
    if is_naming(statement) {
        // A name such as `Group#2` is whole.
        return line.split_once(" #").map_or(line, |(statement, _)| statement);
    }
    let is_number = statement.ends_with("1.") && ["IN", "QNAN", "SNAN"].iter().any(|name| rest.starts_with(name));
    if is_number { line } else { statement }
}

fn is_naming(statement: &str) -> bool {
    statement.trim_start().split_once(char::is_whitespace).is_some_and(|(keyword, _)| NAMING.contains(&keyword))
}

fn split(statement: &str) -> (&str, &str) {
    statement.trim_start().split_once(char::is_whitespace).unwrap_or((statement, ""))
}
