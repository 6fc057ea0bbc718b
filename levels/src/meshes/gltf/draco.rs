//! `KHR_draco_mesh_compression`, which compresses a primitive.
//!
//! The decoder limits faces and attributes, but not the tables that it builds from them. So the counts at the start of
//! a stream are read here first, and it is decoded only if those tables fit too.

use std::rc::Rc;

use draco_core::{DataType, DecodeLimits, DecoderBuffer, DracoError, ErrorKind, GeometryMetadata, Mesh, MeshDecoder};

use super::buffers::Bytes;
use super::component::Component;
use crate::meshes::limits::check_count;

/// The magic word, the one version that glTF allows, and the code of a triangle mesh.
const START: &[u8] = b"DRACO\x02\x02\x01";
const EDGEBREAKER: u8 = 1;
const HAS_METADATA: u16 = 1 << 15;
/// Three corners of four bytes.
const FACE_BYTES: u64 = 12;

#[derive(Clone)]
pub(super) struct Decoded {
    /// Three components each, with no gaps.
    pub(super) positions: Bytes,
    pub(super) component: Component,
    /// Of 32 bits, three for each triangle.
    pub(super) indices: Bytes,
    /// The bytes that were decoded, with those of the attributes that are of no use here.
    pub(super) cost: u64,
}

/// Decodes to at most `room` bytes. `id` is that of the attribute that holds the positions.
pub(super) fn decode(stream: &[u8], id: u32, room: u64) -> Result<Decoded, String> {
    let rest = stream.strip_prefix(START).ok_or("it does not hold a Draco mesh of version 2.2")?;
    let explained = |cause: DracoError| match cause.kind() {
        ErrorKind::LimitExceeded => too_large(room),
        _ => format!("its Draco stream cannot be decoded: {}", cause.message().escape_debug()),
    };
    let Counts { faces, corner_tables } = Counts::read(rest).map_err(explained)?;
    check_count(faces)?;
    let connectivity = faces * FACE_BYTES * corner_tables;
    let attribute_room = room.checked_sub(connectivity).ok_or_else(|| too_large(room))?;

    let limits = DecodeLimits::default().with_max_faces(faces).with_max_decoded_bytes(attribute_room);
    let mut mesh = Mesh::new();
    MeshDecoder::new().decode(&mut DecoderBuffer::new(stream).with_limits(limits), &mut mesh).map_err(explained)?;
    let point_bytes: u64 = (0..mesh.num_attributes()).map(|index| mesh.attribute(index).byte_stride() as u64).sum();
    extract(&mesh, id, connectivity + point_bytes * mesh.num_points() as u64)
}

fn too_large(room: u64) -> String {
    format!("its Draco stream decodes to more than the {room} bytes that the limit leaves room for")
}

struct Counts {
    faces: u64,
    /// One for the positions, and with Edgebreaker one for each attribute that may have seams.
    corner_tables: u64,
}

impl Counts {
    fn read(after_start: &[u8]) -> Result<Self, DracoError> {
        let mut buffer = DecoderBuffer::new(after_start);
        buffer.set_version(2, 2);
        let method = buffer.decode_u8()?;
        if buffer.decode_u16()? & HAS_METADATA != 0 {
            GeometryMetadata::decode(&mut buffer)?;
        }
        if method != EDGEBREAKER {
            return Ok(Self { faces: buffer.decode_varint()?, corner_tables: 1 });
        }
        let _traversal = buffer.decode_u8()?;
        let _vertices = buffer.decode_varint()?;
        Ok(Self { faces: buffer.decode_varint()?, corner_tables: 1 + u64::from(buffer.decode_u8()?) })
    }
}

fn extract(mesh: &Mesh, id: u32, cost: u64) -> Result<Decoded, String> {
    let attribute = mesh.attribute_by_unique_id(id).ok_or_else(|| format!("its Draco stream has no attribute {id}"))?;
    let component = match (attribute.num_components(), attribute.data_type()) {
        (3, DataType::Int8) => Component::I8,
        (3, DataType::Uint8) => Component::U8,
        (3, DataType::Int16) => Component::I16,
        (3, DataType::Uint16) => Component::U16,
        (3, DataType::Uint32) => Component::U32,
        (3, DataType::Float32) => Component::F32,
        (count, sort) => return Err(format!("its Draco attribute {id} is {count} x {sort:?}, which is no position")),
    };
    let corners = mesh.faces().as_flattened().iter();
    let indices = corners.flat_map(|point| attribute.mapped_index(*point).0.to_le_bytes()).collect();
    Ok(Decoded { positions: Rc::new(attribute.buffer().data().to_vec()), component, indices: Rc::new(indices), cost })
}
