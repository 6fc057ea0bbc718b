//! `EXT_meshopt_compression` and `KHR_meshopt_compression`, which compress a buffer view.

use meshoptimizer_rs::{Error, Workspace, codec};

use super::raw::Meshopt;
use crate::source::excerpt;

/// Decodes to at most `room` bytes.
pub(super) fn decode(stream: &[u8], layout: &Meshopt, room: u64) -> Result<Vec<u8>, String> {
    let length = u64::from(layout.count.0) * u64::from(layout.byte_stride.0);
    if length > room {
        return Err(format!("its meshopt stream decodes to {length} bytes, and the limit leaves room for {room}"));
    }
    let count = layout.count.index();
    let stride = layout.byte_stride.index();
    let workspace = &mut Workspace::default();
    let damaged = |cause: Error| format!("its meshopt stream cannot be decoded: {cause}");

    let decoded = match &*layout.mode {
        "ATTRIBUTES" => codec::decode_vertex_buffer(count, stride, stream, workspace),
        "TRIANGLES" => codec::decode_index_buffer(count, stride, stream, workspace),
        "INDICES" => codec::decode_index_sequence(count, stride, stream, workspace),
        other => return Err(format!("{} is not a meshopt mode", excerpt(other))),
    };
    let mut bytes = decoded.map_err(damaged)?;
    let filtered = match layout.filter.as_deref().unwrap_or("NONE") {
        "NONE" => Ok(()),
        "OCTAHEDRAL" => codec::decode_filter_oct(&mut bytes, count, stride, workspace),
        "QUATERNION" => codec::decode_filter_quat(&mut bytes, count, stride, workspace),
        "EXPONENTIAL" => codec::decode_filter_exp(&mut bytes, count, stride, workspace),
        "COLOR" => codec::decode_filter_color(&mut bytes, count, stride, workspace),
        other => return Err(format!("{} is not a meshopt filter", excerpt(other))),
    };
    filtered.map(|()| bytes).map_err(damaged)
}
