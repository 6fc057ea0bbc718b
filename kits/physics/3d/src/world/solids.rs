//! Boxes, height fields and loose triangles as a file gives them, and the triangles that they stand for.

use std::ops::Range;

use glam::DVec3;
use lockstride_engine::{Fault, Faults, Value};
use lockstride_levels::{MAX_METRES, Triangle};
use lockstride_schema::check;
use lockstride_spatial::layers::{Layer, LayerKey};
use lockstride_spatial::materials::MaterialId;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer};

use crate::shape::Tag;

/// A box, in metres.
#[derive(Deserialize, JsonSchema)]
#[serde(try_from = "BoxKeys")]
#[schemars(with = "BoxKeys")]
pub(super) struct Block(BoxKeys);

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct BoxKeys {
    /// The least corner, before it is turned.
    #[serde(deserialize_with = "metres")]
    min: [f64; 3],
    /// The greatest corner.
    #[serde(deserialize_with = "metres")]
    max: [f64; 3],
    /// Radians about its centre: about x, then about y, then about z.
    #[serde(default)]
    rotation: [f64; 3],
    #[serde(default)]
    material: MaterialId,
    #[serde(default)]
    layer: LayerKey,
}

/// A grid of heights.
#[derive(Deserialize, JsonSchema)]
#[serde(try_from = "FieldKeys")]
#[schemars(with = "FieldKeys")]
pub(super) struct HeightField(FieldKeys);

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct FieldKeys {
    /// Where the first sample is if its height is 0.
    #[serde(default, deserialize_with = "metres")]
    origin: [f64; 3],
    /// From one sample to the next, along x and along z. The default is a metre.
    #[serde(default, deserialize_with = "check::length::<MAX_METRES, _, _>")]
    spacing: Option<[f64; 2]>,
    /// A row of samples along x for each z. A `null` leaves a hole.
    #[serde(deserialize_with = "metres")]
    heights: Vec<Vec<Option<f64>>>,
    #[serde(default)]
    material: MaterialId,
    #[serde(default)]
    layer: LayerKey,
}

/// Three corners, or an object with those as `corners`, a `material` and a `layer`.
#[derive(Deserialize, JsonSchema)]
#[serde(transparent)]
pub(super) struct LooseTriangle(#[schemars(schema_with = "corners_or_keys")] Value);

#[derive(Deserialize, JsonSchema)]
#[serde(transparent)]
struct Corners(#[serde(deserialize_with = "metres")] Triangle);

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct TriangleKeys {
    /// In metres.
    corners: Corners,
    #[serde(default)]
    material: MaterialId,
    #[serde(default)]
    layer: LayerKey,
}

fn corners_or_keys(generator: &mut SchemaGenerator) -> Schema {
    json_schema!({ "anyOf": [Triangle::json_schema(generator), TriangleKeys::json_schema(generator)] })
}

/// Triangles and their tags.
#[derive(Default)]
pub(super) struct Soup {
    pub(super) triangles: Vec<Triangle>,
    /// Those past its end have the default, so it is empty if all do.
    pub(super) tags: Vec<Tag>,
    /// Which of the triangles were written one by one.
    pub(super) loose: Range<usize>,
    /// The names of its layers, for the game to intern.
    pub(super) layers: Vec<String>,
}

/// The number of the material that a key names, if it is there.
pub(super) type Numbering<'a> = &'a mut dyn FnMut(&MaterialId) -> Result<Option<u8>, Fault>;

pub(super) fn metres<'de, D: Deserializer<'de>, T: Deserialize<'de> + check::Numbers>(from: D) -> Result<T, D::Error> {
    check::within::<{ -MAX_METRES }, MAX_METRES, _, _>(from)
}

impl Soup {
    /// The tag that two keys give, which is `base` as far as they are left out.
    pub(super) fn tag(
        &mut self,
        base: Tag,
        material: &MaterialId,
        layer: &LayerKey,
        number: Numbering,
    ) -> Result<Tag, Fault> {
        let layer = layer.name()?;
        self.layers.extend(layer.map(String::from));
        Ok(Tag { material: number(material)?.unwrap_or(base.material), layer: layer.map_or(base.layer, Layer::new) })
    }

    /// The triangles of the boxes come first.
    pub(super) fn add_solids(
        &mut self,
        (boxes, fields, loose): (&[Block], &[HeightField], &[LooseTriangle]),
        base: Tag,
        number: Numbering,
    ) -> Result<(), Faults> {
        for block @ Block(keys) in boxes {
            let tag = self.tag(base, &keys.material, &keys.layer, number)?;
            self.add(&mut block.triangles(), tag);
        }
        for field @ HeightField(keys) in fields {
            let tag = self.tag(base, &keys.material, &keys.layer, number)?;
            self.add(&mut field.triangles(), tag);
        }
        self.loose = self.triangles.len()..self.triangles.len() + loose.len();
        for triangle in loose {
            let TriangleKeys { corners: Corners(corners), material, layer } = triangle.read()?;
            let tag = self.tag(base, &material, &layer, number)?;
            self.add(&mut [upward(corners)].into_iter(), tag);
        }
        Ok(())
    }

    pub(super) fn add(&mut self, triangles: &mut dyn Iterator<Item = Triangle>, tag: Tag) {
        let start = self.triangles.len();
        self.triangles.extend(triangles);
        self.set_tags(start..self.triangles.len(), tag);
    }

    /// For some triangles past all that have tags so far.
    pub(super) fn set_tags(&mut self, triangles: Range<usize>, tag: Tag) {
        if tag != Tag::default() {
            self.tags.resize(triangles.start, Tag::default());
            self.tags.resize(triangles.end, tag);
        }
    }
}

impl LooseTriangle {
    fn read(&self) -> Result<TriangleKeys, Faults> {
        match self.0.as_object() {
            Some(_) => self.0.read(),
            None => Ok(TriangleKeys {
                corners: self.0.read()?,
                material: MaterialId::default(),
                layer: LayerKey::default(),
            }),
        }
    }
}

/// Nobody winds a loose triangle by hand with care, and `scatter` looks for the ones that face up.
fn upward([a, b, c]: Triangle) -> Triangle {
    let [ab, ac] = [b, c].map(|corner| DVec3::from(corner) - DVec3::from(a));
    if ab.cross(ac).y < 0.0 { [a, c, b] } else { [a, b, c] }
}

impl TryFrom<BoxKeys> for Block {
    type Error = String;

    fn try_from(keys: BoxKeys) -> Result<Self, String> {
        match (0..3).find(|axis| keys.min[*axis] > keys.max[*axis]) {
            Some(axis) => Err(format!("`min` is greater than `max` in {}", ["x", "y", "z"][axis])),
            None => Ok(Self(keys)),
        }
    }
}

impl Block {
    pub(super) const TRIANGLES: usize = 12;

    pub(super) fn centered(size: [f64; 3]) -> Self {
        Self(BoxKeys {
            min: size.map(|side| -side / 2.0),
            max: size.map(|side| side / 2.0),
            rotation: [0.0; 3],
            material: MaterialId::default(),
            layer: LayerKey::default(),
        })
    }

    pub(super) fn triangles(&self) -> impl Iterator<Item = Triangle> {
        /// Bits 0, 1 and 2 of a corner say whether it is at the greatest x, y and z.
        const FACES: [[usize; 4]; 6] =
            [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
        let BoxKeys { min, max, rotation, .. } = self.0;
        let corners: [[f64; 3]; 8] = std::array::from_fn(|corner| {
            let mut point = [0, 1, 2].map(|axis| if corner >> axis & 1 == 1 { max[axis] } else { min[axis] });
            for axis in (0..3).filter(|axis| rotation[*axis] != 0.0) {
                let (sin, cos) = libm::sincos(rotation[axis]);
                let u = (axis + 1) % 3;
                let v = (axis + 2) % 3;
                let [center_u, center_v] = [u, v].map(|axis| min[axis].midpoint(max[axis]));
                let du = point[u] - center_u;
                let dv = point[v] - center_v;
                point[u] = center_u + du * cos - dv * sin;
                point[v] = center_v + du * sin + dv * cos;
            }
            point
        });
        FACES.into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]).map(move |face| face.map(|at| corners[at]))
    }
}

impl TryFrom<FieldKeys> for HeightField {
    type Error = String;

    fn try_from(keys: FieldKeys) -> Result<Self, String> {
        let width = keys.heights.first().map_or(0, Vec::len);
        match keys.heights.iter().position(|row| row.len() != width) {
            Some(row) => {
                Err(format!("`heights[{row}]` has {} samples, and the first row {width}", keys.heights[row].len()))
            }
            None if width < 2 || keys.heights.len() < 2 => Err("`heights` needs at least 2 rows of 2 samples".into()),
            None => Ok(Self(keys)),
        }
    }
}

impl HeightField {
    fn triangles(&self) -> impl Iterator<Item = Triangle> {
        let FieldKeys { origin: [x0, y0, z0], spacing, ref heights, .. } = self.0;
        let [dx, dz] = spacing.unwrap_or([1.0; 2]);
        let sample = move |(x, z): (usize, usize)| Some([x0 + dx * x as f64, y0 + heights[z][x]?, z0 + dz * z as f64]);
        let cells = (1..heights.len()).flat_map(move |z| (1..heights[0].len()).map(move |x| (x, z)));
        let halves =
            cells.flat_map(|(x, z)| [[(x - 1, z - 1), (x - 1, z), (x, z)], [(x - 1, z - 1), (x, z), (x, z - 1)]]);
        halves.filter_map(move |[a, b, c]| Some([sample(a)?, sample(b)?, sample(c)?]))
    }
}
