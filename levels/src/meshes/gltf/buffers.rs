//! The bytes behind a document. A buffer is fetched when geometry first needs it, so one of images may be missing.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;
use percent_encoding::percent_decode_str;

use super::raw::{self, Whole};
use crate::Error;
use crate::meshes::Files;
use crate::source::{self, beside, excerpt, folded};

/// The most bytes in all the buffers that hold geometry.
pub(super) const MAX_BUFFER_BYTES: u64 = 1 << 30;

pub(super) type Bytes = Rc<Vec<u8>>;

pub(super) struct Buffers<'a> {
    path: &'a Path,
    files: Files<'a>,
    declared: &'a [raw::Buffer],
    /// The binary chunk of a GLB.
    stored: Option<&'a [u8]>,
    by_index: BTreeMap<u32, Bytes>,
    by_path: BTreeMap<PathBuf, Bytes>,
    total: u64,
}

impl<'a> Buffers<'a> {
    pub(super) fn new(path: &'a Path, files: Files<'a>, declared: &'a [raw::Buffer], stored: Option<&'a [u8]>) -> Self {
        Self { path, files, declared, stored, by_index: BTreeMap::new(), by_path: BTreeMap::new(), total: 0 }
    }

    pub(super) fn get(&mut self, index: Whole) -> Result<Bytes, String> {
        if let Some(bytes) = self.by_index.get(&index.0) {
            return Ok(bytes.clone());
        }
        let buffer = index.of(self.declared, "buffer")?;
        let bytes = self.load(buffer, index).map_err(|cause| format!("buffer {}: {cause}", index.0))?;
        self.by_index.insert(index.0, bytes.clone());
        Ok(bytes)
    }

    /// The bytes of all that have been fetched.
    pub(super) fn total(&self) -> u64 {
        self.total
    }

    fn load(&mut self, buffer: &raw::Buffer, index: Whole) -> Result<Bytes, String> {
        let bytes = match buffer.uri.as_deref().map(|uri| (uri, scheme(uri))) {
            None => {
                let stored = self.stored.filter(|_| index.0 == 0).ok_or("it has no uri, and is not stored in a GLB")?;
                self.keep(stored.to_vec())?
            }
            Some((uri, None)) => self.file(uri)?,
            Some((uri, Some(scheme))) if scheme.eq_ignore_ascii_case("data") => self.keep(embedded(uri)?)?,
            Some((uri, Some(_))) => return Err(format!("{} is neither a path nor a data URI", excerpt(uri))),
        };
        if bytes.len() < buffer.byte_length.index() {
            let what = buffer.uri.as_deref().map_or("the binary chunk".into(), excerpt);
            return Err(format!("{what} is cut short: it has {} of {} bytes", bytes.len(), buffer.byte_length.0));
        }
        Ok(bytes)
    }

    fn file(&mut self, uri: &str) -> Result<Bytes, String> {
        let decoded = percent_decode_str(uri).decode_utf8_lossy();
        let path = beside(self.path, &decoded);
        if let Some(bytes) = self.by_path.get(&folded(&path)) {
            return Ok(bytes.clone());
        }
        // Not every exporter escapes a percent sign in a name.
        let as_written = || (decoded != uri).then(|| self.fetch(&beside(self.path, uri)).ok()).flatten();
        let found = self.fetch(&path).or_else(|error| as_written().ok_or(error));
        let bytes = self.keep(found.map_err(|error| error.to_string())?)?;
        self.by_path.insert(folded(&path), bytes.clone());
        Ok(bytes)
    }

    /// Any bytes at all can pass for triangles, so only its place tells a buffer from a private file.
    fn fetch(&self, path: &Path) -> Result<Vec<u8>, Error> {
        let read = |path: &Path| match (self.files.may_be_buffer)(path) {
            true => (self.files.read)(path),
            false => Err(io::Error::other("a buffer must lie under the folder of its model or of the game file")),
        };
        source::fetch(&read, path).map(|(_, bytes)| bytes)
    }

    fn keep(&mut self, bytes: Vec<u8>) -> Result<Bytes, String> {
        self.total += bytes.len() as u64;
        if self.total > MAX_BUFFER_BYTES {
            return Err(format!("the buffers together are larger than the limit of {MAX_BUFFER_BYTES} bytes"));
        }
        Ok(Rc::new(bytes))
    }
}

/// One letter is a Windows drive, and no scheme.
fn scheme(uri: &str) -> Option<&str> {
    let (scheme, _) = uri.split_once(':')?;
    (scheme.len() > 1 && scheme.bytes().all(|byte| byte.is_ascii_alphabetic())).then_some(scheme)
}

fn embedded(uri: &str) -> Result<Vec<u8>, String> {
    let (kind, data) = uri.split_once(',').ok_or("the data URI has no comma before its data")?;
    let mut bytes: Vec<u8> = percent_decode_str(data).collect();
    if !kind.rsplit(';').next().is_some_and(|last| last.eq_ignore_ascii_case("base64")) {
        return Ok(bytes);
    }
    bytes.retain(|byte| !byte.is_ascii_whitespace());
    STANDARD_PAD_INDIFFERENT.decode(bytes).map_err(|cause| format!("the data URI is not base64: {cause}"))
}
