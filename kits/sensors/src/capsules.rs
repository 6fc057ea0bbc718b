//! The rays of characters.

use lockstride_character::character::{FRAME, HEIGHT, IGNORES, KIND, POSITION, YAW};
use lockstride_engine::{Chunk, Entity, World};
use lockstride_modes::Zones;
use lockstride_physics_3d::{Frame, WorldQuery, platform};
use lockstride_spatial::layers::{Ignores, QueryOptions};

use crate::code::Code;
use crate::fan::{Fan, Readings};
use crate::system::Kind;

pub(crate) const CAPSULES: Kind = Kind { name: KIND, unit: "m", rays_a_chunk: 256, cast, look: None };

fn cast(fan: &Fan, chunk: &Chunk, mut readings: Readings) {
    let table = &chunk[KIND];
    let zones = chunk.resource::<Zones>();
    let mut ray = 0;
    for (row, entity) in chunk.rows().zip(chunk.entities()) {
        let frame = Frame::new(table.if_awake(FRAME).get(row).copied().unwrap_or_default());
        let feet = table[POSITION][row];
        let half_height = f64::from(table[HEIGHT][row]) / 2.0;
        let centre = [0, 1, 2].map(|axis| feet[axis] + frame.up()[axis] * half_height);
        let [x, z] = if fan.follows_facing { ahead(table[YAW][row]) } else { [1.0, 0.0] };

        let mut options = QueryOptions::default();
        options.ignores = table.if_awake(IGNORES).get(row).map_or(Ignores::NONE, |bits| Ignores::from_bits(*bits));
        options.characters = fan.meets_bodies;
        let query = WorldQuery::new(chunk, options).except(*entity);
        for [along, across, up] in &fan.directions {
            let direction = frame.to_world([along * x + across * z, *up, along * z - across * x]);
            let mut reading = fan.miss();
            if let Some(hit) = query.raycast(centre, direction, fan.range) {
                reading.offer(hit.distance, code_of(chunk, hit.entity) as u8);
            }
            fan.meet_zones(zones, centre, direction, &mut reading);
            readings.set(ray, reading);
            ray += 1;
        }
    }
}

/// The x and z of the way that a character faces.
fn ahead(yaw: f32) -> [f64; 2] {
    let (sin, cos) = libm::sincos(yaw.into());
    [-sin, -cos]
}

fn code_of(world: &World, entity: Entity) -> Code {
    if entity == Entity::NONE {
        return Code::Solid;
    }
    match world.locate(entity).map(|(table, _)| table.kind()) {
        Ok(KIND) => Code::Body,
        Ok(platform::KIND) => Code::Mover,
        _ => Code::Solid,
    }
}
