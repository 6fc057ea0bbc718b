//! Buffer views. One that is compressed is decoded once, when geometry first needs it.

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use super::buffers::{Buffers, Bytes, MAX_BUFFER_BYTES};
use super::raw::{self, Whole};
use super::{draco, meshopt};

/// Streams may decode to this many bytes, and to `MAX_RATIO` more for each of their own. A plain grid takes next to no
/// room in a stream, so no ratio alone would do.
const FREE_BYTES: u64 = 1 << 25;
const MAX_RATIO: u64 = 1 << 10;
/// How many times over the buffers may be decoded, by views that share their bytes.
const MAX_OVERLAP: u64 = 4;

#[derive(Clone)]
pub(super) struct View {
    pub(super) buffer: Bytes,
    pub(super) range: Range<usize>,
    /// Zero for elements with no gaps.
    pub(super) stride: usize,
}

pub(super) struct Views<'a> {
    declared: &'a [raw::View],
    buffers: Buffers<'a>,
    meshopt: BTreeMap<u32, Bytes>,
    /// By the view, and the id of the positions in it.
    draco: BTreeMap<[u32; 2], draco::Decoded>,
    stream_bytes: u64,
    decoded_bytes: u64,
}

impl<'a> Views<'a> {
    pub(super) fn new(declared: &'a [raw::View], buffers: Buffers<'a>) -> Self {
        Self { declared, buffers, meshopt: BTreeMap::new(), draco: BTreeMap::new(), stream_bytes: 0, decoded_bytes: 0 }
    }

    pub(super) fn get(&mut self, index: Whole) -> Result<View, String> {
        let view = index.of(self.declared, "bufferView")?;
        let stride = view.byte_stride.index();
        let Some(stream) = view.extensions.as_ref().and_then(|extensions| extensions.meshopt.as_ref()) else {
            let buffer = self.buffers.get(view.buffer)?;
            let range = inside(&buffer, view.byte_offset, view.byte_length).map_err(at(index))?;
            return Ok(View { buffer, range, stride });
        };
        if !self.meshopt.contains_key(&index.0) {
            let decoded = self.decode_meshopt(stream).map_err(at(index))?;
            self.meshopt.insert(index.0, Rc::new(decoded));
        }
        let buffer = self.meshopt[&index.0].clone();
        Ok(View { range: 0..buffer.len(), buffer, stride })
    }

    pub(super) fn draco(&mut self, stream: &raw::Draco) -> Result<draco::Decoded, String> {
        let id = stream.attributes.position.ok_or("its Draco attributes have no POSITION")?.0;
        let key = [stream.buffer_view.0, id];
        if !self.draco.contains_key(&key) {
            let View { buffer, range, .. } = self.get(stream.buffer_view)?;
            let decoded = self.admit(range.len()).and_then(|room| draco::decode(&buffer[range], id, room));
            let decoded = decoded.map_err(at(stream.buffer_view))?;
            self.decoded_bytes += decoded.cost;
            self.draco.insert(key, decoded);
        }
        Ok(self.draco[&key].clone())
    }

    fn decode_meshopt(&mut self, stream: &raw::Meshopt) -> Result<Vec<u8>, String> {
        let buffer = self.buffers.get(stream.buffer)?;
        let range = inside(&buffer, stream.byte_offset, stream.byte_length)?;
        let room = self.admit(range.len())?;
        let decoded = meshopt::decode(&buffer[range], stream, room)?;
        self.decoded_bytes += decoded.len() as u64;
        Ok(decoded)
    }

    /// Counts a stream, and returns the most bytes that it may decode to.
    fn admit(&mut self, stream_bytes: usize) -> Result<u64, String> {
        self.stream_bytes += stream_bytes as u64;
        if self.stream_bytes > MAX_OVERLAP * self.buffers.total() {
            return Err("too many compressed views share the same bytes".into());
        }
        let earned = FREE_BYTES + MAX_RATIO * self.stream_bytes;
        Ok(earned.min(MAX_BUFFER_BYTES - self.buffers.total()).saturating_sub(self.decoded_bytes))
    }
}

fn inside(buffer: &[u8], offset: Whole, length: Whole) -> Result<Range<usize>, String> {
    match u64::from(offset.0) + u64::from(length.0) {
        end if end > buffer.len() as u64 => Err(format!("it ends at byte {end}, and its buffer has {}", buffer.len())),
        end => Ok(offset.index()..end as usize),
    }
}

fn at(view: Whole) -> impl Fn(String) -> String {
    move |cause| format!("bufferView {}: {cause}", view.0)
}
