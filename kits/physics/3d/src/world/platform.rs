//! Platforms: boxes and meshes that move and turn about y, whatever is in their way. They carry, push and crush.
//!
//! To drive one, write its [`POSITION`] or [`YAW`] before a step, or give it a [`VELOCITY`] or a [`SPIN`].

use std::ops::Range;

use glam::DVec3;
use lockstride_engine::{Context, Entity, Error, Faults, Setup, StandardFloats, Value, World, columns};
use lockstride_levels::MAX_METRES;
use lockstride_schema::check;
use schemars::JsonSchema;
use serde::Deserialize;

use super::Positions;
use super::material;
pub use super::material::MATERIAL;
use super::shapes::CheckedShape;
use super::sync::InstanceSync;
use crate::Geometry;
use crate::geometry::Pose;
use lockstride_spatial::markers::PositionSchema;
use lockstride_spatial::materials::MaterialId;

/// The kind's name.
pub const KIND: &str = "platform";

const MAX_SPEED: i64 = 1_000_000;

columns! {
    fn columns();

    /// Where the origin of its shape is: for a box, its centre.
    pub const POSITION: [f64; 3] = "platform.position@1", unit = "m", range = [-MAX_METRES as f64, MAX_METRES as f64];
    /// Its turn about y, from +x toward -z.
    pub const YAW: f64 = "platform.yaw@1", unit = "rad";
    /// Added to the position in every step.
    pub const VELOCITY: [f64; 3] = "platform.velocity@1", unit = "m/s", range = [-MAX_SPEED as f64, MAX_SPEED as f64];
    /// Added to the yaw in every step.
    pub const SPIN: f64 = "platform.spin@1", unit = "rad/s", range = [-MAX_SPEED as f64, MAX_SPEED as f64];
    /// Its position and yaw during the last step, and during the one before.
    const POSES: [[f64; 4]; 2] = "platform.poses@1", read_only = true;
    /// 0 if its next step starts from wherever it is then, as after a spawn or a teleport.
    const IS_UNDER_WAY: u8 = "platform.under_way@1", read_only = true;
    /// The number of its shape.
    const SHAPE: u32 = "platform.shape@1", read_only = true;
}

const INSTANCES: InstanceSync = InstanceSync {
    kind: KIND,
    shape: SHAPE,
    poses: |table, row| table[POSES][row].map(|[x, y, z, yaw]| Pose::new([x, y, z], yaw)),
    instances: |geometry| &mut geometry.platforms,
};

/// A box or a mesh that moves.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Keys {
    /// For a box about `position`: its sides, in metres.
    #[serde(deserialize_with = "check::length::<MAX_METRES, _, _>")]
    size: Option<[f64; 3]>,
    /// For any other shape: the name of one of the level's `meshes`, or `boxes`, `heightFields` and `triangles`.
    mesh: Value,
    material: MaterialId,
    /// Where the origin of its shape is. The default is the level's origin.
    #[serde(rename = "position")]
    #[schemars(with = "Option<PositionSchema<[f64; 3]>>")]
    _position: Value,
    /// Its turn about y, in radians from +x toward -z.
    yaw: f64,
    /// In metres a second.
    #[serde(deserialize_with = "check::within::<{ -MAX_SPEED }, MAX_SPEED, _, _>")]
    velocity: [f64; 3],
    /// In radians a second.
    #[serde(deserialize_with = "check::within::<{ -MAX_SPEED }, MAX_SPEED, _, _>")]
    spin: f64,
}

/// How fast a point of a platform moved in the last step. It is zero for anything that is not a platform.
pub fn velocity_at(world: &World, platform: Entity, point: [f64; 3]) -> [f64; 3] {
    let _floats = StandardFloats::enter();
    let row = world.locate(platform).ok().filter(|(table, _)| table.kind() == KIND).map(|(_, row)| row);
    let Some(platform) = row.and_then(|row| world.resource::<Geometry>().platforms.list().get(row)) else {
        return [0.0; 3];
    };
    ((platform.carry(point.into()) - DVec3::from(point)) * world.tick_rate()).into()
}

/// Whether a platform has been spawned or teleported, and has not made a step since.
///
/// # Errors
/// [`Error::Stale`] if it is gone, and [`Error::Unknown`] if it is not a platform.
pub fn is_teleported(world: &World, platform: Entity) -> Result<bool, Error> {
    Ok(world.get(platform, IS_UNDER_WAY)? == 0)
}

pub(super) fn setup(setup: &mut Setup) {
    setup.kind(KIND);
    setup.columns(KIND, columns());
    setup.spawner(KIND, read);
    Positions::setup(setup, KIND);
    setup.entity_service("physics.world.teleport", KIND, teleport);
    INSTANCES.setup(setup);
}

fn read(world: &World, keys: &Value) -> Result<impl FnOnce(&mut World, Range<usize>) + use<>, Faults> {
    let Keys { size, mesh, material, yaw, velocity, spin, .. } = keys.read()?;
    let positions = Positions::read(world, keys)?;
    let shape = CheckedShape::read(world, keys, size, &mesh)?;
    let material = material.index(world.resource())?;
    Ok(move |world: &mut World, rows: Range<usize>| {
        let shape = shape.store(world, rows.len());
        let table = &mut world[KIND];
        positions.fill(&mut table[POSITION][rows.clone()]);
        table[YAW][rows.clone()].fill(yaw);
        table[VELOCITY][rows.clone()].fill(velocity);
        table[SPIN][rows.clone()].fill(spin);
        for row in rows.clone() {
            let [x, y, z] = table[POSITION][row];
            table[POSES][row] = [[x, y, z, yaw]; 2];
        }
        material::fill(table, rows.clone(), material);
        table[SHAPE][rows].fill(shape);
        INSTANCES.add_new_rows(world);
    })
}

/// Puts a platform somewhere from the next step on, without sweeping through what lies between or taking its riders.
fn teleport(cx: &mut Context, platform: Entity, (position, yaw): (Value, Option<f64>)) -> Result<(), Error> {
    *cx.get_mut(platform, POSITION)? = Positions::read_argument(cx, &position)?;
    *cx.get_mut(platform, YAW)? = yaw.unwrap_or(cx.get(platform, YAW)?);
    *cx.get_mut(platform, IS_UNDER_WAY)? = 0;
    Ok(())
}

/// Says whether any was spawned or teleported for this step.
pub(super) fn advance(world: &mut World) -> bool {
    if world[KIND].is_empty() {
        return false;
    }
    let has_arrivals = world[KIND][IS_UNDER_WAY].contains(&0);
    INSTANCES.add_new_rows(world);
    world.with_resource(|world, geometry: &mut Geometry| {
        let dt = world.dt();
        geometry.tick_rate = world.tick_rate();
        let (positions, yaws, velocities, spins, poses, under_way) =
            world[KIND].query((POSITION, YAW, VELOCITY, SPIN, POSES, IS_UNDER_WAY));
        geometry.platforms.update(|instances| {
            let mut has_changed = false;
            for (row, instance) in instances.iter_mut().enumerate() {
                let old = (instance.pose, instance.before);
                let is_under_way = std::mem::replace(&mut under_way[row], 1) == 1;
                instance.before = if is_under_way { instance.pose } else { Pose::new(positions[row], yaws[row]) };
                positions[row] = (DVec3::from(positions[row]) + DVec3::from(velocities[row]) * dt).into();
                yaws[row] += spins[row] * dt;
                instance.pose = Pose::new(positions[row], yaws[row]);
                poses[row] = [instance.pose, instance.before].map(|pose| pose.position.extend(pose.yaw).into());
                has_changed |= old != (instance.pose, instance.before);
            }
            has_changed
        });
    });
    has_arrivals
}
