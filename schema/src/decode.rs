//! From the bytes of a file to its text, by the standard library. `encoding_rs` would link every legacy encoding's tables
//! into every program, for the sake of a byte-order mark.

use crate::{Fault, Source};

impl Source {
    /// Decodes UTF-8, or UTF-16 if a byte-order mark says so.
    ///
    /// # Errors
    /// If the bytes are neither, or more than [`Self::MAX_BYTES`].
    pub fn new(name: impl Into<String>, bytes: impl AsRef<[u8]>) -> Result<Self, Fault> {
        let bytes = bytes.as_ref();
        if bytes.len() > Self::MAX_BYTES {
            return Err(Fault::in_file(name, format!("the file is larger than {} MiB", Self::MAX_BYTES >> 20)));
        }
        let decoded = match bytes {
            [0xfe, 0xff, rest @ ..] => from_utf16(rest, u16::from_be_bytes),
            [0xff, 0xfe, rest @ ..] => from_utf16(rest, u16::from_le_bytes),
            [0xef, 0xbb, 0xbf, rest @ ..] | rest => {
                String::from_utf8(rest.into()).map_err(|_| String::from_utf8_lossy(rest).into())
            }
        };
        let is_malformed = decoded.is_err();
        let (Ok(text) | Err(text)) = decoded;
        // UTF-16 with no mark is valid UTF-8 too, and would be refused only for its syntax.
        let zero = text.bytes().take(2).position(|byte| byte == 0);
        let flaw = if is_malformed { text.find(char::REPLACEMENT_CHARACTER) } else { zero };
        let source = Self::of_text(name.into(), text);
        match flaw {
            Some(offset) => Err(Fault::in_text(
                &source,
                offset,
                "this is not UTF-8, or UTF-16 with a byte-order mark; save it as UTF-8",
            )),
            None => Ok(source),
        }
    }
}

/// The error is the text with U+FFFD for what is malformed.
fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, String> {
    let (pairs, odd) = bytes.as_chunks();
    // An odd byte at the end is as malformed as half a surrogate pair.
    let units = Vec::from_iter(pairs.iter().map(|pair| unit(*pair)).chain(odd.first().map(|_| 0xd800)));
    String::from_utf16(&units).map_err(|_| String::from_utf16_lossy(&units))
}
