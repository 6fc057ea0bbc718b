//! From the bytes of a file to its text.

use encoding_rs::UTF_8;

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
        let (text, _, is_malformed) = UTF_8.decode(bytes);
        // UTF-16 with no mark is valid UTF-8 too, and would be refused only for its syntax.
        let zero = text.bytes().take(2).position(|byte| byte == 0);
        let flaw = if is_malformed { text.find(char::REPLACEMENT_CHARACTER) } else { zero };
        let source = Self::of_text(name.into(), text.into_owned());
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
