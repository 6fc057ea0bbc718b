//! The frame of saves and replays: a magic number, a version, and checksummed blocks. docs/file-formats.md has the layout.

use lockstride_schema::Fault;
use twox_hash::XxHash3_64;

/// The version of both formats that this release writes.
const VERSION: u32 = 1;
const START: usize = 12;
const WORD: usize = 8;

/// A kind of file.
#[derive(Clone, Copy)]
pub(crate) struct Format {
    magic: &'static [u8; 8],
    noun: &'static str,
}

pub(crate) const SAVE: Format = Format { magic: b"LSTRSAVE", noun: "save" };
pub(crate) const REPLAY: Format = Format { magic: b"LSTRPLAY", noun: "replay" };

pub(crate) struct Writer {
    /// Written, and not yet taken away.
    pub(crate) bytes: Vec<u8>,
    blocks: u64,
}

impl Writer {
    pub(crate) fn new(format: Format) -> Self {
        Self { bytes: [&format.magic[..], &VERSION.to_le_bytes()].concat(), blocks: 0 }
    }

    pub(crate) fn push(&mut self, payload: &[u8]) {
        let length = (payload.len() as u64).to_le_bytes();
        for part in [&length, payload] {
            self.bytes.extend_from_slice(part);
            self.bytes.extend_from_slice(&checksum(self.blocks, part));
        }
        self.blocks += 1;
    }
}

/// The seed makes a block that is out of its place fail.
fn checksum(block: u64, bytes: &[u8]) -> [u8; WORD] {
    XxHash3_64::oneshot_with_seed(block, bytes).to_le_bytes()
}

/// The whole blocks of a file.
pub(crate) struct Blocks<'a> {
    /// Each with where it starts in the file.
    pub(crate) payloads: Vec<(usize, &'a [u8])>,
    /// Whether the start of one more follows them.
    pub(crate) is_cut: bool,
}

impl Format {
    pub(crate) fn read<'a>(self, name: &str, bytes: &'a [u8]) -> Result<Blocks<'a>, Fault> {
        self.check_start(bytes).map_err(|cause| Fault::in_file(name, cause))?;
        // After a crash, a file can be longer than what reached the disk, with zeros for the rest.
        let written = bytes.iter().rposition(|byte| *byte != 0).map_or(0, |last| last + 1);
        let mut payloads = Vec::new();
        let mut at = START;
        while at < bytes.len() {
            let checked = |start: usize, length: usize| {
                let end = start.saturating_add(length).saturating_add(WORD);
                let (part, sum) = bytes.get(start..end).ok_or(end)?.split_at(length);
                if checksum(payloads.len() as u64, part) == sum { Ok(part) } else { Err(end) }
            };
            let length = checked(at, WORD).map(|length| usize::try_from(bytemuck::pod_read_unaligned::<u64>(length)));
            match length.and_then(|length| checked(at + 2 * WORD, length.unwrap_or(usize::MAX))) {
                Ok(payload) => {
                    payloads.push((at, payload));
                    at += payload.len() + 3 * WORD;
                }
                Err(end) if end > written => return Ok(Blocks { payloads, is_cut: true }),
                Err(_) => return Err(self.damage(name, format!("the block at byte {at} fails its checksum"))),
            }
        }
        Ok(Blocks { payloads, is_cut: false })
    }

    pub(crate) fn damage(self, name: &str, cause: impl std::fmt::Display) -> Fault {
        Fault::in_file(name, format!("the {} is damaged: {cause}", self.noun))
    }

    fn check_start(self, bytes: &[u8]) -> Result<(), String> {
        let noun = self.noun;
        if bytes.is_empty() {
            return Err("the file is empty".into());
        }
        match [SAVE, REPLAY].iter().find(|format| bytes.starts_with(format.magic)) {
            Some(found) if found.noun == noun => {}
            Some(found) => return Err(format!("this is a {}, not a {noun}", found.noun)),
            None => return Err(format!("this is not a Lockstride {noun}")),
        }
        match bytes.get(WORD..START).map(bytemuck::pod_read_unaligned::<u32>) {
            Some(VERSION) => Ok(()),
            Some(other) => Err(format!("the {noun} is in format {other}, and this release reads format {VERSION}")),
            None => Err(format!("the {noun} is cut off")),
        }
    }
}
