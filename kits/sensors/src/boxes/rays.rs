//! The rays of platformer bodies. Each meets the tiles first, and then whatever is nearer.

use lockstride_engine::{Chunk, World};
use lockstride_modes::Zones;
use lockstride_physics_2d::TileGrid;
use lockstride_physics_2d::rect::{Rect, X, Y};
use lockstride_platformer::{FACING, KIND, raycast_with};
use lockstride_spatial::layers::QueryOptions;

use super::bodies::{Ignored, centres};
use super::movers::{FEW, Movers};
use super::tiles::Viewpoint;
use crate::code::Code;
use crate::fan::{Fan, Reading, Readings};
use crate::system::Sensors;

pub(super) fn cast(fan: &Fan, chunk: &Chunk, mut readings: Readings) {
    let grid = chunk.resource::<TileGrid>();
    // In a game with characters too, the zones are theirs.
    let zones = chunk
        .try_resource::<Zones>()
        .filter(|zones| !zones.is_empty() && !chunk.resource::<Sensors>().has_characters());
    let movers = Movers::of(chunk);
    let ignored = Ignored::of(chunk);
    let facings = &chunk[KIND][FACING][chunk.rows()];
    let needs_broad_phase = fan.meets_bodies || movers.len() > FEW;
    let mut near = [Rect { min: [0.0; 2], size: [0.0; 2] }; FEW];
    let mut ray = 0;
    for (index, centre) in centres(chunk).enumerate() {
        let ignores = ignored.by(index);
        let viewpoint = Viewpoint::new(ignores.map_or(grid, |ignores| grid.ignoring(&ignores)), fan, centre);
        let mirror = if fan.follows_facing && facings[index] < 0 { -1.0 } else { 1.0 };
        let mut options = QueryOptions::default();
        options.ignores = ignores.unwrap_or_default();
        options.characters = fan.meets_bodies;
        let mut near_count = 0;
        if !needs_broad_phase {
            let reach = Rect { min: centre.map(|number| number - fan.range), size: [2.0 * fan.range; 2] };
            movers.each_in(reach, &options.ignores, &mut |mover| {
                near[near_count] = mover;
                near_count += 1;
            });
        }

        for [along, across, _] in &fan.directions {
            let direction = [along * mirror, *across];
            let mut reading = viewpoint.cast(direction);
            if needs_broad_phase {
                meet_boxes(chunk, centre, direction, options, &mut reading);
            }
            for mover in &near[..near_count] {
                if let Some((t, _)) = mover.time_of_impact(centre, [direction[X] * fan.range, direction[Y] * fan.range])
                {
                    reading.offer(t * fan.range, Code::Mover as u8);
                }
            }
            if let Some(zones) = zones {
                fan.meet_zones(zones, [centre[X], -centre[Y], 0.0], [direction[X], -direction[Y], 0.0], &mut reading);
            }
            readings.set(ray, reading);
            ray += 1;
        }
    }
}

/// Shortens a ray to the first mover or body on it. It passes out of those that it starts in, and so out of its own.
fn meet_boxes(world: &World, origin: [f64; 2], direction: [f64; 2], options: QueryOptions, reading: &mut Reading) {
    if let Some(hit) = raycast_with(world, origin, direction.map(|part| part * reading.distance), options) {
        let is_body = world.locate(hit.entity).is_ok_and(|(table, _)| table.kind() == KIND);
        reading.offer(hit.t * reading.distance, if is_body { Code::Body } else { Code::Mover } as u8);
    }
}
