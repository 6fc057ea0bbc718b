//! The graph and the routes of the kit `navigation`, as any host reads them: through its services.

use lockstride::{Entity, Game, Value};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::area::Point;
use super::canvas::{Canvas, Rgba};
use super::view::View;

/// More than these are a grey blur, and take long to list.
const MAX_REGIONS: f64 = 200_000.0;
const REGION: Rgba = [0, 120, 130, 60];
const LINK: Rgba = [150, 60, 200, 130];
const ROUTE: Rgba = [20, 20, 20, 200];

#[derive(Default, Deserialize)]
struct Graph {
    regions: Vec<Region>,
    links: Vec<Link>,
}

#[derive(Deserialize)]
struct Region {
    corners: [Vec<f64>; 4],
}

#[derive(Deserialize)]
struct Link {
    takeoff: Vec<f64>,
    to: Vec<f64>,
}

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
            let route = ask::<Vec<Vec<f64>>>(game, "navigation.route", body);
            let Some((route, outline)) = route.zip(view.outline(game, body)) else { continue };
            // In 2D a position is a corner, and lines go through the middle.
            let flatten = |position: &[f64]| match *position {
                [x, _, z] => [x, z],
                _ => [0, 1].map(|axis| position[axis] + outline.size()[axis] / 2.0),
            };
            if chart.routes.is_empty() {
                let stats = ask::<Value>(game, "navigation.stats", body).unwrap_or_default();
                let is_legible = stats.at("regions").as_f64().is_some_and(|regions| regions <= MAX_REGIONS);
                let graph: Graph =
                    is_legible.then(|| ask(game, "navigation.graph", body)).flatten().unwrap_or_default();
                chart
                    .regions
                    .extend(graph.regions.iter().map(|it| [0, 1, 2, 3, 0].map(|corner| flatten(&it.corners[corner]))));
                chart.links.extend(graph.links.iter().map(|link| [flatten(&link.takeoff), flatten(&link.to)]));
            }
            chart.routes.push([outline.centre()].into_iter().chain(route.iter().map(|point| flatten(point))).collect());
        }
        chart
    }

    pub(super) fn paint(&self, canvas: &mut Canvas) {
        self.regions.iter().for_each(|outline| canvas.path(outline, 1.0, REGION, f32::MAX));
        self.links.iter().for_each(|ends| canvas.path(ends, 1.0, LINK, f32::MAX));
        self.routes.iter().for_each(|route| canvas.path(route, 1.0, ROUTE, f32::MAX));
    }
}

fn ask<T: DeserializeOwned>(game: &mut Game, service: &str, body: Entity) -> Option<T> {
    game.call(service, Some(body), &[]).ok()?.read().ok()
}
