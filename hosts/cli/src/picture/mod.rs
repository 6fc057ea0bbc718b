//! `--png`: the level, and the paths that bodies took through it or what a search found in it.
//!
//! Only a [`View`] knows a kit. It flattens its world onto a plane, and the rest draws on that.

mod area;
mod arena_view;
mod canvas;
mod chart;
mod relief;
mod side_view;
mod survey;
mod top_view;
mod trails;
mod view;

use std::path::Path;

use lockstride::{Fault, Game, World};

use crate::Failure;
use crate::out_file::OutFile;
use area::Area;
use arena_view::ArenaView;
use canvas::{Canvas, Rgba};
use chart::Chart;
use side_view::SideView;
pub(crate) use survey::{Findings, Survey};
use top_view::TopView;
use trails::{Trails, sample};
use view::View;

/// Past this many bodies of one kind, an even sample stands for the crowd.
const MAX_DOTS: usize = 20_000;
/// The length of all the paths together, in pixels. Bodies that leap across the level every tick would take minutes.
const MAX_INK: f32 = 8e6;
const DOT: Rgba = [90, 110, 140, 110];
/// From Okabe and Ito's palette, which most colour-blind people can tell apart.
const PATHS: [[u8; 3]; 5] = [[0, 114, 178], [213, 94, 0], [0, 158, 115], [204, 121, 167], [86, 180, 233]];

fn view_of(world: &World) -> Result<Box<dyn View>, Fault> {
    if let Some(view) = TopView::of(world) {
        Ok(Box::new(view))
    } else if let Some(view) = SideView::of(world) {
        Ok(Box::new(view))
    } else if let Some(view) = ArenaView::of(world) {
        Ok(Box::new(view))
    } else {
        Err(Fault::new("--png: none of the game's kits has anything to draw"))
    }
}

fn write_png(file: &OutFile, png: Option<Vec<u8>>) -> Result<(), Failure> {
    file.write(&png.ok_or_else(|| Failure::new("--png: the picture could not be made"))?)
}

/// A picture in the making. Its memory, and its time for a tick, are bounded whatever the crowd and the run.
pub(crate) struct Picture {
    file: OutFile,
    view: Box<dyn View>,
    trails: Trails,
}

impl Picture {
    pub(crate) fn new(path: &Path, world: &World) -> Result<Self, Fault> {
        let view = view_of(world)?;
        let mut picture = Self { file: OutFile::new(path)?, view, trails: Trails::default() };
        picture.record(world);
        Ok(picture)
    }

    /// Notes where the bodies are now.
    pub(crate) fn record(&mut self, world: &World) {
        self.trails.record(world, &*self.view);
    }

    pub(crate) fn write(mut self, game: &mut Game) -> Result<(), Failure> {
        self.trails.finish(game, &*self.view);
        let chart = Chart::of(game, &*self.view, &Vec::from_iter(self.trails.iter().map(|trail| trail.body)));
        write_png(&self.file, self.draw(game, &chart))
    }

    fn draw(&self, world: &World, chart: &Chart) -> Option<Vec<u8>> {
        let view = &*self.view;
        let tables = view.kinds().iter().filter_map(|kind| world.table(kind).ok());
        let crowd = tables.flat_map(|table| sample(table.entities(), MAX_DOTS));
        let crowd: Vec<_> = crowd.filter_map(|body| view.outline(world, body)).map(Area::centre).collect();
        let points = self.trails.iter().flat_map(|trail| &trail.points).chain(&crowd);
        let named = self.trails.iter().filter(|trail| trail.is_named).flat_map(|trail| &trail.points);

        let mut canvas = Canvas::new(view.frame(world, Area::around(points.copied()), Area::around(named.copied())))?;
        view.paint_level(world, &mut canvas);
        chart.paint(&mut canvas);
        crowd.iter().for_each(|&centre| canvas.fill(Area { min: centre, max: centre }.grown(view.dot_radius()), DOT));
        // Backwards, so that the named bodies, which were taken first, lie on top.
        for (index, trail) in self.trails.iter().enumerate().rev() {
            let [r, g, b] = PATHS[index % PATHS.len()];
            let (width, alpha) = if trail.is_named { (2.0, 255) } else { (1.0, 150) };
            let ink = MAX_INK / self.trails.iter().len() as f32;
            for stretch in trail.points.chunk_by(|from, to| view.joins(*from, *to)) {
                canvas.path(stretch, width, [r, g, b, alpha], ink * (stretch.len() as f32 / trail.points.len() as f32));
            }
            if let Some(outline) = view.outline(world, trail.body) {
                view.paint_body(outline, [r, g, b, alpha], &mut canvas);
            }
        }
        canvas.into_png()
    }
}
