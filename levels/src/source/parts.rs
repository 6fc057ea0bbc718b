//! The limit on what a parser will allocate. A part of three bytes can take a hundred times that once it is parsed.

use std::path::Path;

use crate::Error;

pub(crate) const MAX_FILE_PARTS: u64 = 1 << 21;

/// The lists of an LDtk layer's artwork. They are most of a large project, and every reader skips them at no cost.
const UNREAD: [&[u8]; 2] = [b"autoLayerTiles", b"gridTiles"];

pub(crate) fn check(path: &Path, count: u64, parts: &str) -> Result<(), Error> {
    if count > MAX_FILE_PARTS {
        return Err(Error::in_file(path, format!("the file has more than the limit of {MAX_FILE_PARTS} {parts}")));
    }
    Ok(())
}

/// The number of objects, arrays, and strings in arrays.
pub(crate) fn in_json(text: &str) -> u64 {
    let mut count = 0;
    let mut unread_depth = 0_usize;
    let mut rest = text.as_bytes();
    let mut key = &b""[..];
    let mut previous = b' ';
    while let Some((&byte, after)) = rest.trim_ascii_start().split_first() {
        rest = after;
        match byte {
            b'"' => {
                let string;
                (string, rest) = split_string(rest);
                if rest.trim_ascii_start().starts_with(b":") {
                    key = string;
                } else if previous != b':' && unread_depth == 0 {
                    count += 1;
                }
            }
            b'{' | b'[' if unread_depth > 0 || (previous == b':' && UNREAD.contains(&key)) => unread_depth += 1,
            b'{' | b'[' => count += 1,
            b'}' | b']' => unread_depth = unread_depth.saturating_sub(1),
            _ => {}
        }
        previous = byte;
    }
    count
}

/// What comes before and after the quote that closes a string.
fn split_string(bytes: &[u8]) -> (&[u8], &[u8]) {
    let mut end = 0;
    while let Some(&byte) = bytes.get(end) {
        match byte {
            b'"' => return (&bytes[..end], &bytes[end + 1..]),
            b'\\' => end += 2,
            _ => end += 1,
        }
    }
    (bytes, &[])
}
