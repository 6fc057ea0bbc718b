//! The graph and the routes of the kit `navigation`, as any host reads them: through its services.

use lockstride::{Entity, Game, Value};

use super::area::{Point, middle};
use super::canvas::{Canvas, Rgba};
use super::view::View;
use crate::values::numbers;

/// More than these are a grey blur, and take long to list.
const MAX_REGIONS: f64 = 200_000.0;
const REGION: Rgba = [0, 120, 130, 60];
const LINK: Rgba = [150, 60, 200, 130];
const ROUTE: Rgba = [20, 20, 20, 200];

/// Lines on the plane of a picture. It is empty for a game with no navigation.
#[derive(Default)]
pub(super) struct Chart {
    regions: Vec<[Point; 5]>,
    links: Vec<[Point; 2]>,
    routes: Vec<Vec<Point>>,
}

impl Chart {
    /// The routes of some bodies, and the graph of the first that can navigate.
    pub(super) fn of(game: &mut Game, view: &dyn View, bodies: &[Entity]) -> Self {
        let mut chart = Self::default();
        for &body in bodies {
            let route = game.call("navigation.route", Some(body), &[]).ok();
            let Some((route, outline)) = route.zip(view.outline(game, body)) else { continue };
            let flatten = |position: &Value| middle(&numbers(position), outline.size());
            if chart.routes.is_empty() {
                let mut ask = |service| game.call(service, Some(body), &[]).unwrap_or_default();
                let is_legible =
                    ask("navigation.stats").at("regions").as_f64().is_some_and(|count| count <= MAX_REGIONS);
                let graph = if is_legible { ask("navigation.graph") } else { Value::default() };
                let outline =
                    |region: &Value| [0, 1, 2, 3, 0].map(|corner| flatten(&items(region.at("corners"))[corner]));
                chart.regions.extend(items(graph.at("regions")).iter().map(outline));
                chart.links.extend(
                    items(graph.at("links")).iter().map(|link| ["takeoff", "to"].map(|end| flatten(link.at(end)))),
                );
            }
            chart.routes.push([outline.centre()].into_iter().chain(items(&route).iter().map(flatten)).collect());
        }
        chart
    }

    pub(super) fn paint(&self, canvas: &mut Canvas) {
        self.regions.iter().for_each(|outline| canvas.path(outline, 1.0, REGION, f32::MAX));
        self.links.iter().for_each(|ends| canvas.path(ends, 1.0, LINK, f32::MAX));
        self.routes.iter().for_each(|route| canvas.path(route, 1.0, ROUTE, f32::MAX));
    }
}

fn items(list: &Value) -> &[Value] {
    list.as_list().unwrap_or_default()
}
