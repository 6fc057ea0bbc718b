//! From the bytes of a file to its text.

use std::borrow::Cow;
use std::path::Path;

use encoding_rs::UTF_8;

pub(crate) struct Text<'a> {
    content: Cow<'a, str>,
    is_malformed: bool,
}

/// Reads UTF-8, or UTF-16 if a byte-order mark says so. What is neither becomes U+FFFD: in every format that can only
/// spoil a name or a comment, which is no reason to refuse a level.
pub(crate) fn decode(bytes: &[u8]) -> Text<'_> {
    let (content, _, is_malformed) = UTF_8.decode(bytes);
    Text { content, is_malformed }
}

impl Text<'_> {
    /// Some tools leave a second byte-order mark, or end a file with padding or Ctrl-Z.
    pub(crate) fn trimmed(&self) -> &str {
        self.content.trim_start_matches('\u{feff}').trim_end_matches(['\0', '\u{1a}'])
    }

    pub(crate) fn warning(&self, path: &Path) -> Option<String> {
        let path = path.display();
        self.is_malformed.then(|| format!("{path}: the text is not UTF-8, so names may be wrong; save it as UTF-8"))
    }
}
