//! Names come from files, and some characters in one would split its line, drive a terminal or reorder what is shown.

/// Whether it is a control character, a line or paragraph separator, or one that sets the direction of text.
pub fn is_unprintable(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The text with an escape, such as `\n` or `\u{202e}`, in place of each such character.
pub fn printable(text: &str) -> String {
    let mut line = String::new();
    for c in text.chars() {
        if is_unprintable(c) { line.extend(c.escape_default()) } else { line.push(c) }
    }
    line
}
