//! From the bytes of a file to its text.

use std::borrow::Cow;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

pub(crate) struct Text<'a> {
    pub(crate) content: Cow<'a, str>,
    /// The bytes were not in the encoding they should have been in.
    guessed: bool,
}

// The mesh readers take the content alone.
#[cfg_attr(not(any(feature = "ldtk", feature = "tiled")), allow(dead_code))]
impl Text<'_> {
    /// Some tools leave a second byte-order mark, or end a file with padding or Ctrl-Z.
    pub(crate) fn trimmed(&self) -> &str {
        self.content.trim_start_matches('\u{feff}').trim_end_matches(['\0', '\u{1a}'])
    }

    pub(crate) fn warning(&self, path: &Path) -> Option<String> {
        self.guessed.then(|| format!("{}: the text is not UTF-8, so it is read as Windows-1252", path.display()))
    }
}

pub(crate) fn decode(bytes: &[u8]) -> Text<'_> {
    let expected = unmarked_utf16(bytes).or_else(|| declared(bytes)).unwrap_or(UTF_8);
    // A byte-order mark overrules `expected`.
    let (content, used, malformed) = expected.decode(bytes);
    if malformed && used == UTF_8 {
        // Most likely saved as "ANSI" on Windows. Only names can come out wrong, and the caller warns of that.
        let unmarked = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        return Text { content: WINDOWS_1252.decode_without_bom_handling(unmarked).0, guessed: true };
    }
    Text { content, guessed: false }
}

/// Every syntax starts with an ASCII character, so a zero beside it gives UTF-16 away.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    match bytes {
        [0, 1..=127, ..] => Some(UTF_16BE),
        [1..=127, 0, ..] => Some(UTF_16LE),
        _ => None,
    }
}

/// The encoding that an XML declaration names.
fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let declaration = bytes.trim_ascii_start().strip_prefix(b"<?xml")?.split(|&byte| byte == b'>').next()?;
    let (_, value) = str::from_utf8(declaration).ok()?.split_once("encoding")?;
    let label = value.split(['"', '\'']).nth(1)?;
    // If it could be read as ASCII it is not UTF-16, whatever it says. .NET writes such files.
    Encoding::for_label(label.as_bytes()).filter(|encoding| encoding.is_ascii_compatible())
}
