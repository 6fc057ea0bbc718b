//! Pieces: parts of the level that come and go while a game runs, such as doors and streamed chunks. They never move.

use std::ops::Range;

use lockstride_engine::{Faults, Setup, Value, World, columns};
use lockstride_levels::MAX_METRES;
use lockstride_schema::check;
use schemars::JsonSchema;
use serde::Deserialize;

use super::Positions;
use super::rotation::RotationKey;
use super::shapes::CheckedShape;
use super::sync::InstanceSync;
use super::tags::Overrides;
pub use super::tags::{LAYER, MATERIAL};
use crate::Frame;
use crate::geometry::Pose;
use lockstride_spatial::layers::LayerKey;
use lockstride_spatial::markers::PositionSchema;
use lockstride_spatial::materials::MaterialId;

/// The kind's name.
pub const KIND: &str = "piece";

columns! {
    fn columns();

    /// Where the origin of its shape is.
    pub const POSITION: [f64; 3] = "piece.position@1", unit = "m", read_only = true;
    /// Its turn about y, from +x toward -z.
    pub const YAW: f64 = "piece.yaw@1", unit = "rad", read_only = true;
    /// The x, y, z and w of the quaternion that turns it after its yaw.
    pub const ROTATION: [f64; 4] = "piece.rotation@1", defaults = [0.0, 0.0, 0.0, 1.0], read_only = true;
    /// 0 until its first step.
    const IS_SETTLED: u8 = "piece.settled@1", read_only = true;
    /// The number of its shape.
    const SHAPE: u32 = "piece.shape@1", read_only = true;
}

const INSTANCES: InstanceSync = InstanceSync {
    kind: KIND,
    shape: SHAPE,
    poses: |table, row| [Pose::new(table[POSITION][row], table[YAW][row], Frame::new(table[ROTATION][row])); 2],
    instances: |geometry| &mut geometry.pieces,
};

/// A part of the level that can be removed.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Keys {
    /// For a box about `position`: its sides, in metres.
    #[serde(deserialize_with = "check::length::<MAX_METRES, _, _>")]
    size: Option<[f64; 3]>,
    /// For any other shape: the name of one of the level's `meshes`, or `boxes`, `heightFields` and `triangles`.
    mesh: Value,
    material: MaterialId,
    layer: LayerKey,
    /// Where the origin of its shape is. The default is the level's origin.
    #[serde(rename = "position")]
    #[schemars(with = "Option<PositionSchema<[f64; 3]>>")]
    _position: Value,
    /// Its turn about y, in radians from +x toward -z.
    yaw: f64,
    rotation: RotationKey,
}

pub(super) fn setup(setup: &mut Setup) {
    setup.kind(KIND);
    setup.columns(KIND, columns());
    setup.spawner(KIND, read);
    Positions::setup(setup, KIND);
    INSTANCES.setup(setup);
}

/// Says whether any is new in this step.
pub(super) fn advance(world: &mut World) -> bool {
    INSTANCES.add_new_rows(world);
    let settled = &mut world[KIND][IS_SETTLED];
    let has_arrivals = settled.contains(&0);
    if has_arrivals {
        settled.fill(1);
    }
    has_arrivals
}

fn read(world: &World, keys: &Value) -> Result<impl FnOnce(&mut World, Range<usize>) + use<>, Faults> {
    let Keys { size, mesh, material, layer, yaw, rotation, .. } = keys.read()?;
    let positions = Positions::read(world, keys)?;
    let shape = CheckedShape::read(world, keys, size, &mesh)?;
    let overrides = Overrides::read(world, &material, &layer)?;
    let rotation = rotation.read()?.unwrap_or_default().rotation();
    Ok(move |world: &mut World, rows: Range<usize>| {
        let shape = shape.store(world, rows.len());
        overrides.fill(world, KIND, rows.clone());
        let table = &mut world[KIND];
        positions.fill(&mut table[POSITION][rows.clone()]);
        table[YAW][rows.clone()].fill(yaw);
        table[ROTATION][rows.clone()].fill(rotation);
        table[SHAPE][rows].fill(shape);
        INSTANCES.add_new_rows(world);
    })
}
