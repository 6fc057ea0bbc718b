//! From the bytes of a file to its text.

use crate::{Fault, Source};

impl Source {
    /// Decodes UTF-8 or UTF-16, with or without a byte-order mark.
    ///
    /// # Errors
    /// If the bytes are neither, or more than [`Self::MAX_BYTES`].
    pub fn new(name: impl Into<String>, bytes: impl AsRef<[u8]>) -> Result<Self, Fault> {
        let name = name.into();
        let bytes = bytes.as_ref();
        if bytes.len() > Self::MAX_BYTES {
            return Err(Fault::in_file(name, format!("the file is larger than {} MiB", Self::MAX_BYTES >> 20)));
        }
        let (text, is_whole) = decode(bytes);
        let source = Self::of_text(name, text);
        if is_whole {
            Ok(source)
        } else {
            Err(Fault::in_text(&source, source.text().len(), "this is not UTF-8 or UTF-16; save it as UTF-8"))
        }
    }
}

/// The text up to the first bad byte, and whether that is all. A decoder for every encoding would add its tables to each
/// page that loads a game.
///
/// JSON starts with an ASCII character, so a zero beside it gives UTF-16 away even with no byte-order mark.
fn decode(bytes: &[u8]) -> (String, bool) {
    match bytes {
        [0xfe, 0xff, rest @ ..] | rest @ [0, 1..=255, ..] => decode_utf16(rest, u16::from_be_bytes),
        [0xff, 0xfe, rest @ ..] | rest @ [1..=255, 0, ..] => decode_utf16(rest, u16::from_le_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => {
            let text = rest.utf8_chunks().next().map_or("", |chunk| chunk.valid());
            (text.into(), text.len() == rest.len())
        }
    }
}

fn decode_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> (String, bool) {
    let units = bytes.as_chunks().0.iter().map(|pair| unit(*pair));
    let text: String = char::decode_utf16(units).map_while(Result::ok).collect();
    let is_whole = 2 * text.encode_utf16().count() == bytes.len();
    (text, is_whole)
}
