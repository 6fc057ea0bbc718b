//! Playfields and their crafts.

use std::f64::consts::TAU;

use lockstride::arena::{Barriers, Bounds, Depth, Edge, Playfield, Rooms, Rule, Well, Wrap, craft};
use lockstride::{Entity, World};

use super::area::{Area, Point};
use super::canvas::{Canvas, Rgba};
use super::view::View;

const FLOOR: Rgba = [252, 252, 250, 255];
const SOLID: Rgba = [58, 62, 72, 255];
const FAINT: Rgba = [170, 174, 182, 255];
const DANGER: Rgba = [200, 40, 50, 255];
const GOLD: Rgba = [230, 159, 0, 255];
const GREEN: Rgba = [60, 160, 90, 255];
const VIOLET: Rgba = [130, 80, 190, 255];
/// The side of a cell of a map of rooms.
const CELL: f64 = 40.0;

pub(super) struct ArenaView {
    /// Half of each side of the smallest arena that wraps on that axis. A longer step is taken for a wrap.
    longest_step: Point,
    /// A craft that straddles a seam of one is drawn on both sides.
    wraps: Vec<Wrap>,
}

impl ArenaView {
    pub(super) fn of(world: &World) -> Option<Self> {
        world.table(craft::KIND).ok()?;
        let longest_step = [(0, [Edge::Left, Edge::Right]), (1, [Edge::Top, Edge::Bottom])].map(|(axis, edges)| {
            let all = Playfield::all(world).filter_map(|field| rectangle(&field));
            let wrapping = all.filter(|bounds| edges.iter().any(|edge| bounds.rule(*edge) == Rule::Wrap));
            wrapping.map(|bounds| bounds.size()[axis] / 2.0).fold(f64::INFINITY, f64::min)
        });
        let wraps = Playfield::all(world).filter_map(|field| match field {
            Playfield::Wrap(wrap) => Some(wrap),
            _ => None,
        });
        Some(Self { longest_step, wraps: wraps.collect() })
    }
}

impl View for ArenaView {
    fn kinds(&self) -> &[&str] {
        &[craft::KIND]
    }

    fn outline(&self, world: &World, body: Entity) -> Option<Area> {
        Some(square(world.get(body, craft::POSITION).ok()?, world.get(body, craft::RADIUS).ok()?))
    }

    fn frame(&self, world: &World, bodies: Option<Area>, _: Option<Area>) -> Area {
        let shapes = Playfield::all(world).filter_map(|field| extent(&field)).reduce(Area::union);
        let has_edges = Playfield::all(world).any(|field| rectangle(&field).is_some());
        // A ball that leaves for good must not shrink the court to a dot.
        let limit = shapes.filter(|_| has_edges).map(|it| it.grown(it.longest_side() / 4.0));
        let bodies = bodies.map(|bodies| limit.map_or(bodies, |limit| bodies.within(limit)));
        let parts = shapes.into_iter().chain(bodies).chain(maps(world).into_iter().map(|(_, area)| area));
        let whole = parts.reduce(Area::union).unwrap_or(square([0.0; 2], 1.0));
        whole.grown((whole.longest_side() / 20.0).max(1.0))
    }

    fn paint_level(&self, world: &World, canvas: &mut Canvas) {
        let floors: Vec<_> =
            Playfield::all(world).filter_map(|field| extent(&rectangle(&field).map(Playfield::Bounds)?)).collect();
        floors.iter().for_each(|floor| canvas.fill(*floor, FLOOR));
        for field in Playfield::all(world) {
            match &field {
                Playfield::Well(well) => paint_well(well, canvas),
                Playfield::Web(web) => web.strands().for_each(|ends| line(canvas, &ends, 2.0, FAINT)),
                Playfield::Depth(depth) => paint_depth(depth, floors.first().copied().unwrap_or(canvas.area()), canvas),
                Playfield::Barriers(barriers) => paint_barriers(barriers, canvas),
                _ => rectangle(&field).iter().for_each(|bounds| paint_edges(bounds, canvas)),
            }
        }
        maps(world).iter().for_each(|(rooms, area)| paint_rooms(rooms, area.min, canvas));
    }

    fn paint_body(&self, outline: Area, rgba: Rgba, canvas: &mut Canvas) {
        let radius = (outline.longest_side() / 2.0).max(canvas.pixel_side());
        let centre = outline.centre();
        let wrap = self.wraps.iter().find(|wrap| wrap.wrap(centre) == centre);
        let ghosts = wrap.into_iter().flat_map(|wrap| wrap.ghosts(centre, radius).skip(1));
        ghosts.chain([centre]).for_each(|place| arc(canvas, place, radius, [0.0, TAU], 3.0, rgba));
    }

    fn joins(&self, from: Point, to: Point) -> bool {
        (0..2).all(|axis| (to[axis] - from[axis]).abs() <= self.longest_step[axis])
    }
}

fn rectangle(field: &Playfield) -> Option<Bounds> {
    match field {
        Playfield::Wrap(wrap) => Some((*wrap).into()),
        Playfield::Bounds(bounds) => Some(*bounds),
        _ => None,
    }
}

fn extent(field: &Playfield) -> Option<Area> {
    match field {
        Playfield::Well(well) => Some(square(well.position(), well.radius().max(10.0))),
        Playfield::Web(web) => Area::around(web.strands().flatten()),
        Playfield::Depth(depth) => Some(square(depth.vanishing_point(), 10.0)),
        Playfield::Barriers(barriers) => Some(square(barriers.center(), barriers.rings().first()?.radius)),
        _ => rectangle(field).map(|bounds| Area::new(bounds.origin(), bounds.size())),
    }
}

/// Rooms have no place of their own, so their maps stand in a row below the other shapes.
fn maps(world: &World) -> Vec<(Rooms, Area)> {
    let shapes = Playfield::all(world).filter_map(|field| extent(&field)).reduce(Area::union);
    let mut corner = shapes.map_or([0.0; 2], |shapes| [shapes.min[0], shapes.max[1] + CELL / 2.0]);
    let placed = Playfield::all(world).filter_map(|field| {
        let Playfield::Rooms(rooms) = field else { return None };
        let cells = Area::around(rooms.layout().into_iter().map(|cell| cell.map(f64::from)))?;
        let area = Area::new(corner, cells.max.map(|last| (last + 1.0) * CELL));
        corner[0] = area.max[0] + CELL;
        Some((rooms, area))
    });
    placed.collect()
}

fn paint_edges(bounds: &Bounds, canvas: &mut Canvas) {
    let [a, b, c, d, _] = Area::new(bounds.origin(), bounds.size()).rim();
    for (edge, ends) in [(Edge::Top, [a, b]), (Edge::Right, [b, c]), (Edge::Bottom, [c, d]), (Edge::Left, [d, a])] {
        match bounds.rule(edge) {
            Rule::Block => line(canvas, &ends, 4.0, SOLID),
            Rule::Bounce => line(canvas, &ends, 4.0, GREEN),
            Rule::Kill => line(canvas, &ends, 4.0, DANGER),
            Rule::Wrap => line(canvas, &ends, 4.0, FAINT),
            _ => {}
        }
    }
}

fn paint_well(well: &Well, canvas: &mut Canvas) {
    canvas.fill(square(well.position(), 3.0 * canvas.pixel_side()), VIOLET);
    arc(canvas, well.position(), well.radius(), [0.0, TAU], 3.0, VIOLET);
    if well.range().is_finite() {
        arc(canvas, well.position(), well.range(), [0.0, TAU], 1.0, VIOLET);
    }
}

fn paint_depth(depth: &Depth, screen: Area, canvas: &mut Canvas) {
    for plane in (0..depth.planes()).map(f64::from) {
        let rim = screen.rim().map(|corner| depth.project(corner, plane));
        line(canvas, &rim.map(|it| it.position), 3.0, [86, 180, 233, (rim[0].brightness * 255.0) as u8]);
    }
}

fn paint_barriers(barriers: &Barriers, canvas: &mut Canvas) {
    for (index, ring) in barriers.rings().iter().enumerate() {
        for ([from, to], health) in barriers.sections(index).filter(|(_, health)| *health > 0) {
            let joint = (to - from) / 30.0;
            let colour = if health == ring.health { SOLID } else { GOLD };
            arc(canvas, barriers.center(), ring.radius, [from + joint, to - joint], 6.0, colour);
        }
    }
}

fn paint_rooms(rooms: &Rooms, corner: Point, canvas: &mut Canvas) {
    let centres =
        rooms.layout().into_iter().map(|cell| [0, 1].map(|axis| corner[axis] + (f64::from(cell[axis]) + 0.5) * CELL));
    let centres: std::collections::BTreeMap<_, _> = rooms.rooms().iter().map(|room| &room.id).zip(centres).collect();
    for door in rooms.doors() {
        let is_shut = door.key.is_some() || door.drillable;
        let colour = if is_shut {
            DANGER
        } else if door.hidden {
            FAINT
        } else if door.one_way {
            GOLD
        } else {
            GREEN
        };
        line(canvas, &[centres[&door.from], centres[&door.to]], 4.0, colour);
    }
    centres.values().for_each(|centre| canvas.fill(square(*centre, CELL / 4.0), SOLID));
}

fn square(centre: Point, radius: f64) -> Area {
    Area::new(centre.map(|part| part - radius), [2.0 * radius; 2])
}

fn line(canvas: &mut Canvas, points: &[Point], width: f32, rgba: Rgba) {
    canvas.path(points, width, rgba, f32::INFINITY);
}

fn arc(canvas: &mut Canvas, centre: Point, radius: f64, [from, to]: [f64; 2], width: f32, rgba: Rgba) {
    let steps = ((to - from) / TAU * 96.0).ceil();
    let angles = (0..=steps as u32).map(|step| from + (to - from) * f64::from(step) / steps);
    let points: Vec<_> = angles.map(|it| [centre[0] + radius * it.cos(), centre[1] + radius * it.sin()]).collect();
    line(canvas, &points, width, rgba);
}
