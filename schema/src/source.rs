use std::sync::{Arc, OnceLock};

use crate::Fault;

/// The text of one file, with the name that faults call it by. Clones share the text.
#[derive(Clone, Debug)]
pub struct Source(Arc<Named>);

#[derive(Debug)]
struct Named {
    name: String,
    text: String,
    /// Where each line after the first starts. Few loads need it.
    line_starts: OnceLock<Vec<u32>>,
}

impl Source {
    /// The size of the largest game file, mod or script.
    pub const MAX_BYTES: usize = 64 << 20;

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
        let source = Self(Arc::new(Named { name, text, line_starts: OnceLock::new() }));
        if is_whole {
            Ok(source)
        } else {
            Err(Fault::in_text(&source, source.text().len(), "this is not UTF-8 or UTF-16; save it as UTF-8"))
        }
    }

    /// The file's name or path.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    pub(crate) fn text(&self) -> &str {
        &self.0.text
    }

    /// The line and column of a byte offset, both counted from 1.
    pub(crate) fn line_and_column(&self, offset: usize) -> (usize, usize) {
        let offset = self.text().floor_char_boundary(offset);
        let earlier = self.line_starts_up_to(offset);
        let line_start = earlier.last().map_or(0, |start| *start as usize);
        (earlier.len() + 1, self.text()[line_start..offset].chars().count() + 1)
    }

    /// The line alone, whose cost does not grow with its length.
    pub(crate) fn line(&self, offset: usize) -> usize {
        self.line_starts_up_to(offset).len() + 1
    }

    fn line_starts_up_to(&self, offset: usize) -> &[u32] {
        let starts = self.0.line_starts.get_or_init(|| line_starts(self.text()));
        &starts[..starts.partition_point(|start| *start as usize <= offset)]
    }
}

fn line_starts(text: &str) -> Vec<u32> {
    let ends = text.match_indices(['\n', '\r']).filter(|(end, _)| !text[*end..].starts_with("\r\n"));
    ends.map(|(end, _)| end as u32 + 1).collect()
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
