//! A 3D level from above, with x to the right and z down.

use lockstride::modes::character;
use lockstride::physics::{Geometry, platform};
use lockstride::{Entity, World};

use super::area::Area;
use super::canvas::{Canvas, MAX_SIDE, Rgba};
use super::relief::{Heights, Relief};
use super::view::View;

/// The side of the square that marks a body, in metres.
const MARK: f64 = 0.6;
/// With fewer pixels for a metre than this, a doorway cannot be made out.
const LEGIBLE_SCALE: f64 = 4.0;
/// How much is shown around the bodies in a cropped picture, in metres.
const SURROUNDINGS: f64 = 32.0;
/// From the lowest surface to the highest. Pale, so that the paths stand out.
const TINTS: [[f32; 3]; 4] =
    [[176.0, 202.0, 204.0], [220.0, 228.0, 200.0], [236.0, 214.0, 166.0], [204.0, 146.0, 116.0]];
/// Heights that differ by less than this, in metres, do not take the whole range of tints.
const LEAST_RANGE: f32 = 4.0;
const CEILING_OPACITY: f32 = 0.25;

pub(super) struct TopView;

impl TopView {
    pub(super) fn of(world: &World) -> Option<Self> {
        world.try_resource::<Geometry>().map(|_| Self)
    }
}

impl View for TopView {
    fn kinds(&self) -> &[&str] {
        &[character::KIND, platform::KIND]
    }

    fn outline(&self, world: &World, body: Entity) -> Option<Area> {
        let position = match world.locate(body).ok()?.0.kind() {
            character::KIND => world.get(body, character::POSITION),
            platform::KIND => world.get(body, platform::POSITION),
            _ => return None,
        };
        let [x, _, z] = position.ok()?;
        Some(Area::new([x, z], [0.0; 2]).grown(MARK / 2.0))
    }

    fn dot_radius(&self) -> f64 {
        MARK / 4.0
    }

    fn frame(&self, world: &World, bodies: Option<Area>, named: Option<Area>) -> Area {
        let bounds = world.try_resource::<Geometry>().and_then(Geometry::bounds);
        frame(bounds.map(|[min, max]| Area { min: [min[0], min[2]], max: [max[0], max[2]] }), bodies, named)
    }

    fn paint_level(&self, world: &World, canvas: &mut Canvas) {
        let Some(geometry) = world.try_resource::<Geometry>() else { return };
        let relief = Relief::new(|| geometry.triangles(), canvas.area(), canvas.pixel_side());
        let range = relief.floors.range().or_else(|| relief.ceilings.range()).unwrap_or_default();
        canvas.shade(|pixel| colour(&relief, relief.cell_at(pixel.centre()), range));
    }
}

/// The first of these that can be made out: everything, where the bodies were, and where the named ones were.
fn frame(level: Option<Area>, bodies: Option<Area>, named: Option<Area>) -> Area {
    let Some(level) = level else { return bodies.unwrap_or(Area::new([0.0; 2], [0.0; 2])).grown(8.0) };
    // One body that falls off for good must not shrink the level to a dot.
    let reach = level.grown((level.longest_side() / 4.0).max(8.0));
    let whole = bodies.map_or(level, |bodies| level.union(bodies.within(reach))).grown(1.0);
    let crops = [bodies, named].into_iter().flatten().map(|area| area.within(whole).grown(SURROUNDINGS).within(whole));
    let is_legible = |area: &Area| area.longest_side() * LEGIBLE_SCALE <= MAX_SIDE;
    [whole].into_iter().chain(crops.clone()).find(is_legible).or(crops.clone().next_back()).unwrap_or(whole)
}

fn colour(relief: &Relief, cell: [usize; 2], range: [f32; 2]) -> Option<Rgba> {
    let lit = |heights: &Heights| {
        let height = heights.get(cell)?;
        let light = light(heights, cell, height, relief.cell as f32);
        Some((height, tint(height, range).map(|part| part * light)))
    };
    let [r, g, b] = match (lit(&relief.floors), lit(&relief.ceilings)) {
        (Some((floor, under)), Some((ceiling, over))) if ceiling > floor + 0.01 => mix(under, over, CEILING_OPACITY),
        (floor, ceiling) => floor.or(ceiling)?.1,
    };
    Some([r as u8, g as u8, b as u8, 255])
}

fn tint(height: f32, [low, high]: [f32; 2]) -> [f32; 3] {
    let range = (high - low).max(LEAST_RANGE);
    // A flat level takes the second tint, and not the first, which reads as water.
    let start = low - (range - (high - low)) / 3.0;
    let place = ((height - start) / range).clamp(0.0, 1.0) * (TINTS.len() - 1) as f32;
    let below = (place as usize).min(TINTS.len() - 2);
    mix(TINTS[below], TINTS[below + 1], place - below as f32)
}

/// Slopes are lit from the top left, and the foot of a step or a wall is dark.
fn light(heights: &Heights, [column, row]: [usize; 2], height: f32, cell: f32) -> f32 {
    let around = [[column.wrapping_sub(1), row], [column, row.wrapping_sub(1)], [column + 1, row], [column, row + 1]];
    let [left, top, right, bottom] = around.map(|next| heights.get(next).map_or(0.0, |next| (next - height) / cell));
    if [left, top, right, bottom].iter().any(|&slope| slope > 2.0) {
        return 0.55;
    }
    1.0 + 0.06 * (right + bottom - left - top).clamp(-3.0, 1.0)
}

fn mix(from: [f32; 3], to: [f32; 3], part: f32) -> [f32; 3] {
    [0, 1, 2].map(|channel| from[channel] + (to[channel] - from[channel]) * part)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wide_floor_is_cropped_to_the_bodies_or_failing_that_to_the_named_ones() {
        let square = |side: f64| Area::new([-side / 2.0; 2], [side; 2]);
        let framed =
            |level, bodies, named: Option<f64>| frame(Some(square(level)), Some(square(bodies)), named.map(square));
        assert_eq!(framed(200.0, 10.0, Some(2.0)), square(202.0));
        assert_eq!(framed(2000.0, 100.0, Some(2.0)), square(164.0));
        assert_eq!(framed(2000.0, 1900.0, Some(2.0)), square(66.0));
        assert_eq!(framed(2000.0, 1900.0, None), square(1964.0));
        assert_eq!(framed(200.0, 1e9, None), square(302.0));
    }
}
