//! Platforms: boxes and meshes that move and turn, whatever is in their way. They carry, push and crush.
//!
//! To drive one, write its [`POSITION`], [`YAW`] or [`ROTATION`] before a step, or give it a [`VELOCITY`], a [`SPIN`] or an
//! [`ANGULAR_VELOCITY`]. One with `waypoints` takes its position from its [route](lockstride_spatial::routes).

use std::ops::Range;

use glam::DVec3;
use lockstride_engine::{Context, Entity, Error, Faults, Setup, StandardFloats, Table, Value, World, columns, query};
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
use crate::geometry::{Instance, Pose};
use crate::{Frame, Geometry};
use lockstride_spatial::layers::LayerKey;
use lockstride_spatial::markers::PositionSchema;
use lockstride_spatial::materials::MaterialId;
use lockstride_spatial::routes::{self, Followers, Loop, Route, WaitSchema, WaypointSchema};

/// The kind's name.
pub const KIND: &str = "platform";

const MAX_SPEED: i64 = 1_000_000;

columns! {
    fn columns();

    /// Where the origin of its shape is: for a box, its centre.
    pub const POSITION: [f64; 3] = "platform.position@1", unit = "m", range = [-MAX_METRES as f64, MAX_METRES as f64];
    /// Its turn about its own y, from +x toward -z.
    pub const YAW: f64 = "platform.yaw@1", unit = "rad";
    /// The x, y, z and w of the quaternion that turns it after its yaw. A step makes it of length 1.
    pub const ROTATION: [f64; 4] = "platform.rotation@1", defaults = [0.0, 0.0, 0.0, 1.0],
        range = [-MAX_SPEED as f64, MAX_SPEED as f64];
    /// Added to the position in every step.
    pub const VELOCITY: [f64; 3] = "platform.velocity@1", unit = "m/s", range = [-MAX_SPEED as f64, MAX_SPEED as f64];
    /// Added to the yaw in every step.
    pub const SPIN: f64 = "platform.spin@1", unit = "rad/s", range = [-MAX_SPEED as f64, MAX_SPEED as f64];
    /// Turns the rotation in every step, about the world's axes.
    pub const ANGULAR_VELOCITY: [f64; 3] = "platform.angular_velocity@1", unit = "rad/s",
        range = [-MAX_SPEED as f64, MAX_SPEED as f64];
    /// Its position and yaw during the last step, and during the one before.
    const POSES: [[f64; 4]; 2] = "platform.poses@1", read_only = true;
    /// Its rotation during those two.
    const ROTATIONS: [[f64; 4]; 2] = "platform.rotations@1", read_only = true;
    /// 0 if its next step starts from wherever it is then, as after a spawn or a teleport.
    const IS_UNDER_WAY: u8 = "platform.under_way@1", read_only = true;
    /// The number of its shape.
    const SHAPE: u32 = "platform.shape@1", read_only = true;
}

query! {
    /// What a step reads and writes.
    struct Drive in Drives {
        position: [f64; 3] = POSITION,
        yaw: f64 = YAW,
        rotation: [f64; 4] = ROTATION,
        velocity: [f64; 3] = VELOCITY,
        spin: f64 = SPIN,
        angular_velocity: [f64; 3] = ANGULAR_VELOCITY,
        poses: [[f64; 4]; 2] = POSES,
        rotations: [[f64; 4]; 2] = ROTATIONS,
        is_under_way: u8 = IS_UNDER_WAY,
    }
}

const INSTANCES: InstanceSync = InstanceSync {
    kind: KIND,
    shape: SHAPE,
    poses: |table, row| {
        [0, 1].map(|step| {
            let [x, y, z, yaw] = table[POSES][row][step];
            Pose::new([x, y, z], yaw, Frame::new(table[ROTATIONS][row][step]))
        })
    },
    instances: |geometry| &mut geometry.platforms,
};

const ROUTES: Followers<3> = Followers::new(KIND, POSITION, IS_UNDER_WAY);

/// A box or a mesh that moves.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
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
    /// In metres a second.
    #[serde(deserialize_with = "check::within::<{ -MAX_SPEED }, MAX_SPEED, _, _>")]
    velocity: [f64; 3],
    /// About its own y, in radians a second.
    #[serde(deserialize_with = "check::within::<{ -MAX_SPEED }, MAX_SPEED, _, _>")]
    spin: f64,
    /// About the world's axes, in radians a second.
    #[serde(deserialize_with = "check::within::<{ -MAX_SPEED }, MAX_SPEED, _, _>")]
    angular_velocity: [f64; 3],
    /// The points or markers that its origin runs through by itself, in place of `position` and `velocity`.
    #[serde(rename = "waypoints")]
    #[schemars(with = "Option<Vec<WaypointSchema<[f64; 3]>>>")]
    _waypoints: Value,
    /// Along the `waypoints`, in metres a second. The default is 1. Corners that it passes within a tick are cut.
    #[serde(rename = "speed")]
    #[schemars(with = "Option<f64>")]
    _speed: Value,
    /// The seconds that it rests at each of the `waypoints`. With none, a body has no time to board.
    #[serde(rename = "wait")]
    #[schemars(with = "Option<WaitSchema>")]
    _wait: Value,
    /// What follows the last of the `waypoints`. With none, it stays there.
    #[serde(rename = "loop")]
    #[schemars(with = "Option<Loop>")]
    _loop: Value,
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

/// The least and the greatest corner of the box around each platform, in row order.
pub fn bounds(world: &World) -> impl Iterator<Item = [[f64; 3]; 2]> {
    world.resource::<Geometry>().platforms.list().iter().map(Instance::corners)
}

/// Whether a platform has been spawned or teleported, and has not made a step since.
///
/// # Errors
/// [`Error::Stale`] if it is gone, and [`Error::Unknown`] if it is not a platform.
pub fn is_teleported(world: &World, platform: Entity) -> Result<bool, Error> {
    Ok(world.get(platform, IS_UNDER_WAY)? == 0)
}

/// Whether the one in a row stood still in the last step, and will in the next.
pub(super) fn is_parked(table: &Table, row: usize) -> bool {
    let drive = Drives::read(table, row);
    let [x, y, z] = drive.position;
    let is_driven = drive.velocity != [0.0; 3] || drive.spin != 0.0 || drive.angular_velocity != [0.0; 3];
    let is_in_place = drive.poses == [[x, y, z, drive.yaw]; 2] && drive.rotations == [drive.rotation; 2];
    is_in_place && !is_driven && !routes::is_on_route(table, row)
}

pub(super) fn setup(setup: &mut Setup) {
    setup.kind(KIND);
    setup.columns(KIND, columns());
    setup.spawner(KIND, read);
    Positions::setup(setup, KIND);
    setup.entity_service("physics.world.teleport", KIND, teleport);
    setup.entity_service("platform.restart", KIND, restart);
    ROUTES.setup(setup);
    INSTANCES.setup(setup);
}

fn read(world: &World, keys: &Value) -> Result<impl FnOnce(&mut World, Range<usize>) + use<>, Faults> {
    let Keys { size, mesh, material, layer, yaw, rotation, velocity, spin, angular_velocity, .. } = keys.read()?;
    let positions = Positions::read(world, keys)?;
    let routes = Route::read(world, keys, MAX_METRES as f64, Some([0.0; 3]))?;
    if !routes.is_empty() && velocity != [0.0; 3] {
        return Err(keys.at("velocity").fault("a platform with `waypoints` has a `speed`, and no `velocity`").into());
    }
    let shape = CheckedShape::read(world, keys, size, &mesh)?;
    let overrides = Overrides::read(world, &material, &layer)?;
    let rotation = rotation.read()?.unwrap_or_default().rotation();
    Ok(move |world: &mut World, rows: Range<usize>| {
        let shape = shape.store(world, rows.len());
        overrides.fill(world, KIND, rows.clone());
        positions.fill(&mut world[KIND][POSITION][rows.clone()]);
        ROUTES.start(world, &routes, rows.clone());
        let table = &mut world[KIND];
        table[YAW][rows.clone()].fill(yaw);
        table[ROTATION][rows.clone()].fill(rotation);
        table[VELOCITY][rows.clone()].fill(velocity);
        table[SPIN][rows.clone()].fill(spin);
        table[ANGULAR_VELOCITY][rows.clone()].fill(angular_velocity);
        table[ROTATIONS][rows.clone()].fill([rotation; 2]);
        for row in rows.clone() {
            let [x, y, z] = table[POSITION][row];
            table[POSES][row] = [[x, y, z, yaw]; 2];
        }
        table[SHAPE][rows].fill(shape);
        INSTANCES.add_new_rows(world);
    })
}

/// Puts a platform somewhere from the next step on, without sweeping through what lies between or taking its riders.
fn teleport(
    cx: &mut Context,
    platform: Entity,
    (position, yaw, rotation): (Value, Option<f64>, Option<RotationKey>),
) -> Result<(), Error> {
    ROUTES.check_teleport(cx, platform)?;
    let rotation = rotation.unwrap_or_default().read();
    let rotation = rotation.map_err(|fault| Error::Invalid(format!("argument 3, the rotation: {fault}")))?;
    *cx.get_mut(platform, POSITION)? = Positions::read_argument(cx, &position)?;
    *cx.get_mut(platform, YAW)? = yaw.unwrap_or(cx.get(platform, YAW)?);
    if let Some(rotation) = rotation {
        *cx.get_mut(platform, ROTATION)? = rotation.rotation();
    }
    *cx.get_mut(platform, IS_UNDER_WAY)? = 0;
    Ok(())
}

/// Teleports a platform to the start of its route, if it has one.
fn restart(cx: &mut Context, platform: Entity, (): ()) -> Result<(), Error> {
    if let Some(start) = ROUTES.rewind(cx, platform)? {
        *cx.get_mut(platform, POSITION)? = start;
        *cx.get_mut(platform, IS_UNDER_WAY)? = 0;
    }
    Ok(())
}

/// Writes the positions of those with routes, as a host would. A route overrides a written velocity too.
pub(super) fn follow_routes(cx: &mut Context) {
    if ROUTES.advance(cx) {
        let table = &mut cx[KIND];
        for row in 0..table.len() {
            if routes::is_on_route(table, row) {
                table[VELOCITY][row] = [0.0; 3];
            }
        }
    }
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
        let drives = world[KIND].query(Drives::query());
        geometry.platforms.update(|instances| {
            let mut has_changed = false;
            for (row, instance) in instances.iter_mut().enumerate() {
                let position = DVec3::from(drives.position[row]);
                let yaw = drives.yaw[row];
                let rotation = Frame::new(drives.rotation[row]);
                let is_under_way = std::mem::replace(&mut drives.is_under_way[row], 1) == 1;
                let before = if is_under_way { instance.pose } else { Pose::new(position.into(), yaw, rotation) };
                let pose = Pose::new(
                    (position + DVec3::from(drives.velocity[row]) * dt).into(),
                    yaw + drives.spin[row] * dt,
                    rotation.spun(DVec3::from(drives.angular_velocity[row]) * dt),
                );
                drives.position[row] = pose.position.into();
                drives.yaw[row] = pose.yaw;
                drives.rotation[row] = pose.rotation.rotation();
                drives.poses[row] = [&pose, &before].map(|pose| pose.position.extend(pose.yaw).into());
                drives.rotations[row] = [&pose, &before].map(|pose| pose.rotation.rotation());
                has_changed |= instance.pose != pose || instance.before != before;
                instance.pose = pose;
                instance.before = before;
            }
            has_changed
        });
    });
    has_arrivals
}
