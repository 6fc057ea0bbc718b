//! A 2D level's shapes as few convex colliders. A grid has them cut at every cell, as no game on rapier2d would.

use lockstride::levels::Tile;
use lockstride::math;
use lockstride::physics::TileGrid;
use rapier2d::prelude::{ColliderBuilder, Vector};

/// Points, which stand for their convex hull.
type Piece = Vec<[f64; 2]>;

/// A gap or a dent of less than this is none. In tiles.
const SLOP: f64 = 1e-4;
const SAMPLES_A_TILE: f64 = 16.0;

pub(crate) fn stops(tile: Tile) -> bool {
    matches!(tile, Tile::Solid | Tile::OneWay)
}

/// The parts of shapes in each cell, column by column.
pub(crate) fn pieces(grid: &TileGrid) -> Vec<Piece> {
    let [left, top] = grid.origin();
    let [width, height] = grid.size().map(|cells| cells as i32);
    let cells = (left..left + width).flat_map(|x| (top..top + height).map(move |y| [x, y]));
    cells.flat_map(|cell| pieces_in(grid, cell)).collect()
}

/// Joins any two neighbours whose hull adds nothing to the level. It may reach into whole tiles, so a long slope is one piece.
pub(crate) fn joined(grid: &TileGrid, pieces: Vec<Piece>) -> Vec<Piece> {
    let mut done: Vec<Piece> = Vec::new();
    for mut piece in pieces {
        while let Some(index) =
            done.iter().position(|other| are_near(&piece, other) && is_filled(grid, &[&piece[..], other].concat()))
        {
            piece.extend(done.swap_remove(index));
        }
        done.push(piece);
    }
    done
}

/// The cheapest that fits: a cuboid, a segment or a polygon.
pub(crate) fn collider(piece: &Piece) -> ColliderBuilder {
    let [min, max] = bounds(piece);
    let center = [0, 1].map(|axis| (min[axis] + max[axis]) / 2.0);
    let local = |[x, y]: [f64; 2]| Vector::new((x - center[0]) as f32, (y - center[1]) as f32);
    let points = Vec::from_iter(piece.iter().copied().map(local));
    let furthest = |from: Vector| points.iter().copied().max_by(|a, b| a.distance(from).total_cmp(&b.distance(from)));
    let start = furthest(Vector::ZERO).expect("a piece has points");
    let end = furthest(start).expect("a piece has points");
    let has = |corner| points.iter().any(|point| point.distance(local(corner)) < SLOP as f32);
    let is_thin =
        points.iter().all(|point| (*point - start).perp_dot((end - start).normalize_or_zero()).abs() < SLOP as f32);
    let shape = if is_thin {
        ColliderBuilder::segment(start, end)
    } else if [min, max, [min[0], max[1]], [max[0], min[1]]].into_iter().all(has) {
        ColliderBuilder::cuboid(local(max).x, local(max).y)
    } else {
        ColliderBuilder::convex_hull(&points).expect("it has an area")
    };
    shape.translation(Vector::new(center[0] as f32, center[1] as f32))
}

fn pieces_in(grid: &TileGrid, [x, y]: [i32; 2]) -> impl Iterator<Item = Piece> {
    let parts = grid.parts(x, y).1.iter().filter(|part| stops(part.tile));
    parts.map(move |part| part.corners().map(|[across, down]| [f64::from(x) + across, f64::from(y) + down]).into())
}

fn bounds(piece: &[[f64; 2]]) -> [[f64; 2]; 2] {
    let along = |axis: usize| piece.iter().map(move |point| point[axis]);
    [[0, 1].map(|axis| along(axis).fold(f64::MAX, math::min)), [0, 1].map(|axis| along(axis).fold(f64::MIN, math::max))]
}

fn are_near(a: &Piece, b: &Piece) -> bool {
    let [[a_min, a_max], [b_min, b_max]] = [bounds(a), bounds(b)];
    (0..2).all(|axis| a_min[axis] < b_max[axis] + SLOP && b_min[axis] < a_max[axis] + SLOP)
}

/// Whether the level stops a body all over a hull, as found on many vertical lines.
fn is_filled(grid: &TileGrid, hull: &[[f64; 2]]) -> bool {
    let [[left, _], [right, _]] = bounds(hull);
    let samples = ((right - left) * SAMPLES_A_TILE) as u32 + 4;
    (0..samples).all(|sample| {
        let x = left + (right - left) * (f64::from(sample) + 0.5) / f64::from(samples);
        let Some([top, bottom]) = span(hull, x) else { return false };
        let column = x.floor() as i32;
        let mut spans = Vec::new();
        for row in (top - SLOP).floor() as i32..=(bottom + SLOP).floor() as i32 {
            spans.extend(stops(grid.parts(column, row).0).then_some([row, row + 1].map(f64::from)));
            spans.extend(pieces_in(grid, [column, row]).filter_map(|piece| span(&piece, x)));
        }
        spans.sort_by(|a, b| a[0].total_cmp(&b[0]));
        let deepen = |depth: Option<f64>, [from, to]: &[f64; 2]| {
            let reached = depth.unwrap_or(top);
            if *from < reached + SLOP && *to > reached - SLOP { Some(math::max(reached, *to)) } else { depth }
        };
        spans.iter().fold(None, deepen).is_some_and(|depth| depth > bottom - SLOP)
    })
}

/// The least and the greatest y of a hull on a vertical line.
fn span(hull: &[[f64; 2]], x: f64) -> Option<[f64; 2]> {
    let chords = hull.iter().filter(|a| a[0] <= x).flat_map(|a| hull.iter().filter(|b| b[0] > x).map(move |b| (a, b)));
    let crossings = chords.map(|(a, b)| [a[1] + (b[1] - a[1]) * (x - a[0]) / (b[0] - a[0]); 2]);
    crossings.reduce(|a, b| [math::min(a[0], b[0]), math::max(a[1], b[1])])
}
