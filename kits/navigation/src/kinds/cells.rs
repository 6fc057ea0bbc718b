//! The heights at which the cells and the movers of a 2D level are in the way of a box, point by point.

use lockstride_engine::math;
use lockstride_levels::{Tile, Trapezoid};
use lockstride_physics_2d::TileGrid;

use crate::area::Area;
use crate::body::Agent;
use crate::graph::{CLEARANCE, Footing, SIDE, Span};

/// A box that is flush with something does not reach into it. In tiles.
const SKIN: f64 = 1e-6;
/// How far a path keeps from hazards, in tiles.
const HAZARD_MARGIN: f64 = 0.1;

/// A mover that is parked.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Block {
    pub(super) position: [f64; 2],
    pub(super) size: [f64; 2],
    pub(super) sort: u8,
    pub(super) material: u8,
    pub(super) layer: u64,
}

/// `blocks` come with the class of tile that each acts as.
pub(super) fn from_the_side(grid: &TileGrid, blocks: &[(Block, Tile)], agent: &Agent, area: Area) -> Vec<Span> {
    let mut spans = Vec::new();
    let [_, first_row] = grid.origin();
    let rows = first_row..first_row + grid.size()[1] as i32;
    let reach = agent.radius + HAZARD_MARGIN;
    for point in (0..SIDE as u16).filter(|_| area.min.y == 0.0) {
        let x = area.min.x + f64::from(point) * agent.cell;
        if !is_within(grid, 0, x, agent.radius) {
            continue;
        }
        let mut add = |corner: [f64; 2], part: &Trapezoid| spans.extend(span(point, x, corner, part, agent));
        for column in (x - reach).floor() as i32..=(x + reach).floor() as i32 {
            for row in rows.clone().filter(|_| is_within(grid, 0, f64::from(column) + 0.5, 0.0)) {
                let corner = [column, row].map(f64::from);
                let (tile, shapes) = grid.parts(column, row);
                let is_under_a_rung = || grid.tile(column, row - 1) == Tile::Ladder;
                if tile != Tile::Empty && !(tile == Tile::Ladder && is_under_a_rung()) {
                    let mut whole = Trapezoid::whole(tile);
                    whole.material = grid.material(column, row);
                    add(corner, &whole);
                }
                shapes.iter().filter(|it| it.tile != Tile::Ladder || it.is_exposed).for_each(|part| add(corner, part));
            }
        }
        for (block, tile) in blocks {
            let mut part = Trapezoid::whole(*tile);
            [part.right, part.bottom.y] = block.size;
            part.material = block.material;
            add(block.position, &part);
        }
    }
    spans
}

/// Every point has one floor, or none.
pub(super) fn from_above(grid: &TileGrid, blocks: &[(Block, Tile)], agent: &Agent, area: Area) -> Vec<Span> {
    let half = agent.size.map(|side| side / 2.0 - SKIN);
    let floor = |point: usize| {
        let middle = [area.min.x + (point % SIDE) as f64 * agent.cell, area.min.y + (point / SIDE) as f64 * agent.cell];
        let meets = |classes: &[Tile], margin: f64| {
            let corner = [0, 1].map(|axis| middle[axis] - half[axis] - margin);
            grid.overlap(corner, half.map(|half| 2.0 * (half + margin)), classes).next().is_some()
        };
        let is_in = |Block { position, size, .. }: &Block| {
            (0..2).all(|axis| (position[axis] + size[axis] / 2.0 - middle[axis]).abs() < size[axis] / 2.0 + half[axis])
        };
        let is_free = (0..2).all(|axis| is_within(grid, axis, middle[axis], half[axis]))
            && !meets(&[Tile::Solid, Tile::OneWay], 0.0)
            && !meets(&[Tile::Hazard], HAZARD_MARGIN)
            && !blocks.iter().any(|(block, _)| is_in(block));
        let material = grid.material(middle[0].floor() as i32, middle[1].floor() as i32);
        is_free.then_some(Span {
            point: point as u16,
            bottom: -1.0,
            footing: Footing::Firm,
            material,
            ..Span::default()
        })
    };
    (0..SIDE * SIDE).filter_map(floor).collect()
}

/// Whether all within `reach` of a place is in the level, on one axis.
fn is_within(grid: &TileGrid, axis: usize, place: f64, reach: f64) -> bool {
    let from_origin = place - f64::from(grid.origin()[axis]);
    grid.is_open() || from_origin - reach >= -SKIN && from_origin + reach <= f64::from(grid.size()[axis]) + SKIN
}

/// For a box whose middle is at `x`, and a part whose own axes start at a `corner`.
fn span(point: u16, x: f64, corner: [f64; 2], part: &Trapezoid, agent: &Agent) -> Option<Span> {
    let reach = agent.radius + if part.tile == Tile::Hazard { HAZARD_MARGIN } else { -SKIN };
    let middle = x - corner[0];
    let ends = [math::max(middle - reach, part.left), math::min(middle + reach, part.right)];
    (ends[0] < ends[1]).then_some(())?;
    let [tops, bottoms] =
        [part.top, part.bottom].map(|edge| ends.map(|end| -(corner[1] + edge.y + edge.slope * (end - part.left))));
    let top = math::max(tops[0], tops[1]);
    let is_one_way = matches!(part.tile, Tile::OneWay | Tile::Ladder);
    let footing = match part.tile {
        Tile::Hazard => Footing::Hazard,
        Tile::Solid | Tile::OneWay | Tile::Ladder if part.top.slope.abs() > agent.max_slope => Footing::Steep,
        Tile::Solid | Tile::OneWay | Tile::Ladder => {
            // A point of the lattice must count even on a post that is thinner than a cell.
            let margin = agent.cell / 2.0;
            if (part.left - margin..=part.right + margin).contains(&middle) { Footing::Firm } else { Footing::Edge }
        }
        _ => return None,
    };
    let bottom = if is_one_way { top - 2.0 * CLEARANCE } else { math::min(bottoms[0], bottoms[1]) - agent.height };
    let aside = ((math::clamp(middle, part.left, part.right) - middle).abs() / agent.radius) as f32;
    Some(Span { point, bottom, top, support: top, aside, footing, material: part.material, is_one_way })
}
