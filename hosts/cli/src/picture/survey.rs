//! The picture of a search: the level, and what was found in it.

use std::path::Path;

use lockstride::modes::Zones;
use lockstride::physics::mover;
use lockstride::{Entity, Fault, Game, Name, Value, World};

use super::area::{Area, Point, flatten, middle};
use super::canvas::{Canvas, Rgba};
use super::trails::sample;
use super::view::View;
use super::{DOT, MAX_DOTS, MAX_INK, view_of, write_png};
use crate::Failure;
use crate::out_file::OutFile;
use crate::values::numbers;

const REACH: Rgba = [180, 216, 252, 255];
const ROUTE: Rgba = [0, 70, 140, 255];
const TRAP: Rgba = [240, 130, 0, 255];
const MISS: Rgba = [200, 0, 170, 255];
const ZONES: [(Name, Rgba); 2] = [(Zones::GOAL, [0, 150, 50, 255]), (Zones::HAZARD, [200, 40, 50, 255])];
/// Half the least side of a mark, in pixels, so that it shows in a large level.
const MARK: f64 = 5.0;

/// What to draw. Positions are the player's.
#[derive(Default)]
pub(crate) struct Findings<'a> {
    /// The corners of boxes that its body has been in.
    pub(crate) swept: &'a [[Vec<f64>; 2]],
    pub(crate) route: &'a [Vec<f64>],
    pub(crate) traps: &'a [Vec<f64>],
    pub(crate) missed_markers: &'a [Value],
    /// Where it came nearest to a goal that it did not reach.
    pub(crate) nearest: Option<&'a [f64]>,
}

pub(crate) struct Survey {
    file: OutFile,
    view: Box<dyn View>,
}

impl Survey {
    pub(crate) fn new(path: &Path, world: &World) -> Result<Self, Fault> {
        Ok(Self { view: view_of(world)?, file: OutFile::new(path)? })
    }

    /// The game is as it was loaded.
    pub(crate) fn write(&self, game: &mut Game, player: Entity, findings: &Findings) -> Result<(), Failure> {
        let start = self.view.outline(game, player);
        // In the first step, the level's pieces arrive.
        game.step();
        write_png(&self.file, start.and_then(|start| self.draw(game, start, findings)))
    }

    fn draw(&self, world: &World, start: Area, findings: &Findings) -> Option<Vec<u8>> {
        let view = &*self.view;
        let centre = |position: &[f64]| middle(position, start.size());
        let body = |position: &[f64]| {
            Area::new([0, 1].map(|axis| centre(position)[axis] - start.size()[axis] / 2.0), start.size())
        };
        let swept =
            Vec::from_iter(findings.swept.iter().map(|[min, max]| Area { min: flatten(min), max: flatten(max) }));
        let route = Vec::from_iter(findings.route.iter().map(|position| centre(position)));
        let way = Area::around(route.iter().copied().chain(findings.nearest.map(centre)));
        let way = way.map_or(start, |way| way.union(start));
        let visited = swept.iter().copied().fold(way, Area::union);

        let mut canvas = Canvas::new(view.frame(world, Some(visited), Some(way)))?;
        let least = MARK * canvas.pixel_side();
        let mark = |area: Area| area.union(Area::new(area.centre(), [0.0; 2]).grown(least));
        view.paint_level(world, &mut canvas);
        canvas.wash(&swept, REACH);
        self.paint_movers(world, &mut canvas);
        for (zone, rgba) in zones(world, view) {
            canvas.path(&mark(zone).rim(), 3.0, rgba, f32::MAX);
        }
        findings.traps.iter().for_each(|position| canvas.fill(mark(body(position)), TRAP));
        canvas.path(&route, 2.0, ROUTE, MAX_INK);
        view.paint_body(mark(start), ROUTE, &mut canvas);
        for miss in findings.missed_markers.iter().map(marker).chain(findings.nearest.map(body)) {
            let [a, b, c, d, _] = mark(miss).rim();
            canvas.path(&[a, b, c, d, a, c, b, d], 2.0, MISS, f32::MAX);
        }
        canvas.into_png()
    }

    /// Or a ride on one would look like flight. The platforms of a 3D game are drawn with its level.
    fn paint_movers(&self, world: &World, canvas: &mut Canvas) {
        let movers = world.table(mover::KIND).into_iter().flat_map(|table| sample(table.entities(), MAX_DOTS));
        movers.filter_map(|body| self.view.outline(world, body)).for_each(|outline| canvas.fill(outline, DOT));
    }
}

/// Those that end a run.
fn zones(world: &World, view: &dyn View) -> Vec<(Area, Rgba)> {
    let Some(zones) = world.try_resource::<Zones>() else { return Vec::new() };
    let area = |corners: [[f64; 3]; 2]| Area::around(corners.into_iter().map(|corner| view.point_of_zone(corner)));
    let called = |(name, rgba)| zones.called(name).filter_map(move |(_, corners)| Some((area(corners)?, rgba)));
    ZONES.into_iter().flat_map(called).collect()
}

fn marker(marker: &Value) -> Area {
    let [corner, size]: [Point; 2] = ["position", "size"].map(|key| flatten(&numbers(marker.at(key))));
    Area::new(corner, size)
}
