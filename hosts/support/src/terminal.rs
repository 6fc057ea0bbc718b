//! Text from a stranger's files, made safe to print: it cannot split a line, drive a terminal or reorder what is shown.

pub use lockstride_schema::{is_unprintable, printable};

/// The same JSON, with escapes for the unprintable characters that JSON lets a string hold as they are.
pub fn printable_json(json: String) -> String {
    let is_raw = |c: char| c > '~' && is_unprintable(c);
    if !json.contains(is_raw) {
        return json;
    }
    let mut escaped = String::new();
    for c in json.chars() {
        if is_raw(c) { escaped += &format!("\\u{:04x}", u32::from(c)) } else { escaped.push(c) }
    }
    escaped
}
