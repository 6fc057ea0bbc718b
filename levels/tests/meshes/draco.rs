//! Files that are compressed with Draco.

use draco_core::{
    DataType, EncoderBuffer, EncoderOptions, GeometryAttributeType, GeometryMetadata, Mesh, MeshEncoder, PointAttribute,
};
use proptest::prelude::*;
use proptest::sample::Index;
use serde_json::json;

use crate::support::*;

const EXTENSION: &str = "KHR_draco_mesh_compression";
/// Edgebreaker by valence, plain Edgebreaker, and sequential.
const SPEEDS: [i32; 3] = [0, 5, 10];

fn attribute(sort: GeometryAttributeType, data: DataType, bytes: &[u8]) -> PointAttribute {
    let mut attribute = PointAttribute::new();
    attribute.init(sort, 3, data, false, bytes.len() / 3 / data.byte_length());
    attribute.buffer_mut().write(0, bytes);
    attribute
}

/// A [`terrain`], whose attribute 0 is a colour.
fn mesh(side: u32, data: DataType) -> Mesh {
    let (corners, indices) = terrain(side);
    let small: Vec<u8> = corners.iter().map(|part| *part as u8).collect();
    let positions = if data == DataType::Uint8 { small.clone() } else { floats(&corners) };
    let mut mesh = Mesh::new();
    mesh.add_attribute(attribute(GeometryAttributeType::Color, DataType::Uint8, &small));
    mesh.add_attribute(attribute(GeometryAttributeType::Position, data, &positions));
    mesh.set_num_faces(indices.len() / 3);
    mesh.set_faces_from_flat_indices(&indices);
    mesh
}

fn encoded(mesh: Mesh, speed: i32) -> Vec<u8> {
    let mut options = EncoderOptions::new();
    options.set_compression_level(10 - speed);
    options.set_attribute_quantization(1, 18);
    let mut encoder = MeshEncoder::new();
    encoder.set_mesh(mesh);
    let mut stream = EncoderBuffer::new();
    encoder.encode(&options, &mut stream).unwrap();
    stream.data().to_vec()
}

fn holding(stream: &[u8]) -> Gltf {
    let mut gltf = Gltf::unit().with("/extensionsRequired", json!([EXTENSION]));
    gltf.json["accessors"][0].as_object_mut().unwrap().remove("bufferView");
    gltf.primitive()["extensions"] =
        json!({EXTENSION: {"bufferView": gltf.view(stream), "attributes": {"POSITION": 1}}});
    gltf
}

#[test]
fn every_method_gives_the_triangles_that_went_in() {
    for speed in SPEEDS {
        let mut described = mesh(40, DataType::Float32);
        described.set_metadata(Some(GeometryMetadata::default()));
        assert_is_terrain(&load(holding(&encoded(described, speed)).binary()), 40);
        assert_is_terrain(&load(holding(&encoded(mesh(3, DataType::Uint8), speed)).text()), 3);
    }
}

#[test]
fn quantised_positions_are_normalised_as_their_accessor_says() {
    let gltf = holding(&encoded(mesh(3, DataType::Uint8), 5)).with("/accessors/0/normalized", json!(true));
    assert_is_terrain(&load(gltf.with("/nodes/0/scale", json!([255, 255, 255])).text()), 3);
}

#[test]
fn a_short_stream_cannot_ask_for_much() {
    let four_million = [0x80, 0x80, 0x80, 0x02];
    let edgebreaker =
        |faces: &[u8], tables| [b"DRACO\x02\x02\x01\x01\0\0\0\x7f", faces, &[tables], faces, &[0; 40]].concat();
    // One face, very many points, and a position for each.
    let points =
        [&b"DRACO\x02\x02\x01\0\0\0\x01"[..], &four_million, &[1], &[0; 12], &[1, 1, 0, 9, 3, 0, 1], &[0; 40]].concat();
    for stream in [edgebreaker(&four_million, 0), edgebreaker(&[0x80, 0x80, 0x04], 255), points] {
        assert_refused(
            holding(&stream).binary(),
            &["primitive 0: bufferView 1: its Draco stream decodes to more than"],
        );
    }
    assert_refused(holding(&edgebreaker(&[0xff, 0xff, 0xff, 0x7f], 0)).binary(), &["limit of 16777216 triangles"]);
}

#[test]
fn a_stream_is_decoded_once_and_not_for_view_after_view() {
    let mut gltf = holding(&encoded(mesh(9, DataType::Float32), 5));
    let mut primitive = gltf.primitive().clone();
    gltf.json["meshes"][0]["primitives"] = vec![primitive.clone(); 20].into();
    assert_eq!(load(gltf.binary()).len(), 20 * 162);
    for index in 0..20 {
        primitive["extensions"][EXTENSION]["bufferView"] =
            gltf.push("bufferViews", gltf.json["bufferViews"][1].clone()).into();
        gltf.json["meshes"][0]["primitives"][index] = primitive.clone();
    }
    assert_refused(gltf.binary(), &["share the same bytes"]);
}

#[test]
fn damage_is_refused_with_its_place() {
    let stream = encoded(mesh(3, DataType::Float32), 5);
    for length in 0..stream.len() {
        assert_refused(
            holding(&stream[..length]).binary(),
            &["yard: node 0: mesh 0: primitive 0: bufferView 1: ", "Draco"],
        );
    }
    let mut gltf = holding(&stream);
    assert_any_number_is_safe(&gltf.text());
    gltf.primitive()["extensions"][EXTENSION]["attributes"]["POSITION"] = 7.into();
    assert_refused(gltf.binary(), &["has no attribute 7"]);
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn changed_bytes_give_a_mesh_or_a_message(
        speed in prop::sample::select(&SPEEDS[..]),
        changes in prop::collection::vec(any::<(Index, u8)>(), 1..4),
    ) {
        let mut stream = encoded(mesh(4, DataType::Float32), speed);
        changes.iter().for_each(|(place, byte)| *place.get_mut(&mut stream) = *byte);
        assert_sound(try_load(holding(&stream).binary()));
    }
}
