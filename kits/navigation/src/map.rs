//! The graph of one class, and the work of bringing it in line with the level.
//!
//! A graph is a function of the level as it is, so it is no state: one that was mended edit by edit equals one that is built anew.

use glam::DVec3;
use lockstride_engine::{Error, Rehearsal, World, math};
use lockstride_spatial::materials::{Material, Materials};

use crate::area::{Area, Volume};
use crate::body::{Agent, Class, View, padded};
use crate::config::Config;
use crate::graph::{Edge, Graph, Lattice, Link, SIDE, Search, Tile, keys};
use crate::kinds::Kind;
use crate::links::{self, Finder, Prover};

/// The most tiles of a graph.
const MAX_TILES: i64 = 1 << 16;
/// A generous guess, in metres a second.
const FASTEST_FALL: f64 = 40.0;
/// Past so many changes that wait, a graph is built anew.
const MAX_CHANGES: usize = 4096;

pub(crate) struct Map {
    pub(crate) class: Class,
    pub(crate) graph: Graph,
    /// The ticks since it was last asked for.
    pub(crate) idle: u32,
    /// The tiles that the level would take, if that is too many. The graph is empty then.
    excess: Option<i64>,
    /// Where the graph is out of date. With `None`, that is everywhere.
    changes: Option<Vec<Volume>>,
}

impl Map {
    /// It is empty until it is updated.
    pub(crate) fn new(world: &World, kind: &dyn Kind, class: Class) -> Self {
        let agent = kind.agent(world, &class);
        let least_cost = costs(world, &agent).into_iter().map(f64::from).fold(f32::MAX.into(), math::min);
        Self { class, graph: Graph::new(agent, least_cost), idle: 0, excess: None, changes: None }
    }

    pub(crate) fn is_current(&self) -> bool {
        self.changes.as_ref().is_some_and(Vec::is_empty)
    }

    pub(crate) fn note(&mut self, volumes: &[Volume]) {
        self.changes = self.changes.take().filter(|changes| changes.len() + volumes.len() <= MAX_CHANGES);
        self.changes.iter_mut().for_each(|changes| changes.extend(volumes));
    }

    /// Fails if the level is too large to map.
    pub(crate) fn check(&self) -> Result<(), Error> {
        let Some(tiles) = self.excess else { return Ok(()) };
        let unit = if self.graph.agent.view == View::Space { "m" } else { "tiles" };
        let side = self.graph.agent.cell * SIDE as f64;
        Err(Error::Invalid(format!(
            "the level is too large to map: it takes {tiles} squares of {side:.2} {unit}, and the limit is {MAX_TILES}; give the \
             kit `navigation` the `bounds` of the part that is walked"
        )))
    }

    /// The movers are gone from the `rehearsal`.
    pub(crate) fn update(&mut self, rehearsal: &mut Rehearsal, kind: &dyn Kind, search: &mut Search) {
        let config = rehearsal.resource::<Config>().clone();
        let changes = self.changes.replace(Vec::new());
        let stale = self.stale_tiles(rehearsal, kind, &config, changes.as_deref());
        let costs = costs(rehearsal, &self.graph.agent);
        let mut tiles: Vec<_> = stale.iter().map(|_| Tile::default()).collect();
        rehearsal.batch(&stale, &mut tiles, |world, key| self.survey(world, kind, *key, &costs));
        self.graph.replace(tiles);
        if config.links {
            self.relink(rehearsal, kind, search, &stale, &changes.unwrap_or_default());
        }
    }

    /// The keys of those to survey, in order. If that is all of them, it empties the graph.
    fn stale_tiles(
        &mut self,
        world: &World,
        kind: &dyn Kind,
        config: &Config,
        changes: Option<&[Volume]>,
    ) -> Vec<[i64; 2]> {
        let agent = self.graph.agent;
        let bounds = config.bounds.as_ref().map(|corners| {
            let [a, b] = corners.each_ref().map(|corner| agent.view.take(padded(corner)));
            Area::spanning(a, b)
        });
        // The bounds take whole tiles, whichever part of one has changed.
        let bounds = bounds
            .map(|area| self.graph.cells(area))
            .map(|it| self.graph.area(it.first).union(self.graph.area(it.last)));
        let reached = |areas: Vec<Area>| -> Vec<Area> {
            let clip = |area: Area| {
                let area = area.grown(agent.radius + agent.cell);
                let row = |mut area: Area| {
                    [area.min.y, area.max.y] = [0.0; 2];
                    area
                };
                let area = if agent.view == View::Side { row(area) } else { area };
                bounds.map_or(Some(area), |bounds| area.intersection(bounds))
            };
            areas.into_iter().filter_map(clip).collect()
        };
        let count =
            |areas: &[Area]| areas.iter().fold(0_i64, |sum, area| sum.saturating_add(self.graph.cells(*area).count()));

        let extents = reached(kind.extents(world));
        let outline = extents.iter().copied().reduce(Area::union);
        // Pieces may lie on each other, or far apart.
        let extents =
            if count(outline.as_slice()) <= count(&extents) { outline.into_iter().collect() } else { extents };
        let size = count(&extents);
        let was_too_large = std::mem::replace(&mut self.excess, Some(size).filter(|size| *size > MAX_TILES)).is_some();
        let changes = changes.map(|changes| reached(changes.iter().map(|change| change.area).collect()));
        let changes =
            changes.filter(|changes| !was_too_large && size <= MAX_TILES && count(changes) <= size.saturating_mul(4));
        let areas = changes.unwrap_or_else(|| {
            self.graph = Graph::new(agent, self.graph.least_cost);
            if size > MAX_TILES { Vec::new() } else { extents }
        });
        let mut stale: Vec<_> = areas.into_iter().flat_map(|area| keys(self.graph.cells(area))).collect();
        stale.sort_unstable();
        stale.dedup();
        stale
    }

    fn survey(&self, world: &World, kind: &dyn Kind, key: [i64; 2], costs: &[f32]) -> Tile {
        let agent = &self.graph.agent;
        let spans = kind.survey(world, &self.class, agent, self.graph.area(key));
        // A box on a slope rests on a corner, above the ground under its middle.
        let corner = if agent.view == View::Side { agent.radius * agent.max_slope } else { 0.0 };
        let lattice = Lattice::new(&spans, math::max(agent.step_height, corner) + 1e-3, costs);
        Tile::new(key, &lattice, agent, &|feet| {
            kind.is_buried(world, &self.class, feet.with_y(feet.y + agent.height / 2.0))
        })
    }

    /// Finds the links near some tiles that have changed. A proof stands unless it passed through one of the `changes`.
    fn relink(
        &mut self,
        rehearsal: &mut Rehearsal,
        kind: &dyn Kind,
        search: &mut Search,
        stale: &[[i64; 2]],
        changes: &[Volume],
    ) {
        let max_drop = rehearsal.resource::<Config>().max_drop;
        let graph = &self.graph;
        let agent = graph.agent;
        let radius = links::radius(&agent);
        let slots = near(graph, stale, radius);
        let mut finder = Finder { world: rehearsal, kind, class: &self.class, graph, search, max_drop };
        let mut open: Vec<_> = slots.iter().map(|slot| links::candidates(&mut finder, *slot)).collect();
        // A body reaches past its feet, and goes on for a tick before it is found out of bounds.
        let margin = agent.height + 2.0 * agent.radius + math::max(agent.run_speed, FASTEST_FALL) * rehearsal.dt();
        let stands = |link: &Link| {
            let passed = links::bounds(link, &agent).grown(margin);
            !changes.iter().any(|change| change.touches(&passed))
        };
        let still_counts = |link: &Link, candidates: &[Vec<Edge>]| {
            stands(link) && candidates.iter().flatten().any(|edge| edge.link == *link)
        };
        let kept = |(slot, candidates): (&u32, &Vec<_>)| {
            graph.tile(*slot).trials.iter().copied().filter(|(link, _)| still_counts(link, candidates)).collect()
        };
        let mut trials: Vec<Vec<_>> = slots.iter().zip(&open).map(kept).collect();

        // Round by round, each candidate's next link is tried until one holds.
        let mut edges: Vec<Vec<Edge>> = vec![Vec::new(); slots.len()];
        let prover = Prover { kind, class: &self.class, agent: &agent };
        for round in 0.. {
            open.iter_mut().for_each(|candidates| candidates.retain(|ways| ways.len() > round));
            if open.iter().all(Vec::is_empty) {
                break;
            }
            let verdict =
                |trials: &[(Link, bool)], link: Link| trials.iter().find(|trial| trial.0 == link).map(|trial| trial.1);
            let next = open
                .iter()
                .enumerate()
                .flat_map(|(tile, candidates)| candidates.iter().map(move |ways| (tile, ways[round].link)));
            let (owners, untried): (Vec<_>, Vec<_>) =
                next.filter(|(tile, link)| verdict(&trials[*tile], *link).is_none()).unzip();
            for ((tile, link), holds) in owners.into_iter().zip(&untried).zip(prover.prove(rehearsal, &untried)) {
                trials[tile].push((*link, holds));
            }
            for (tile, candidates) in open.iter_mut().enumerate() {
                let proved = candidates.extract_if(.., |ways| verdict(&trials[tile], ways[round].link) == Some(true));
                edges[tile].extend(proved.map(|ways| ways[round]));
            }
        }

        let keys: Vec<_> = slots.iter().map(|slot| graph.tile(*slot).key).chain(stale.iter().copied()).collect();
        let reached = near(graph, &keys, radius);
        for ((slot, trials), edges) in slots.into_iter().zip(trials).zip(edges) {
            let tile = &mut self.graph.tiles[slot as usize];
            tile.trials = trials;
            tile.edges = edges;
        }
        self.graph.gather_arrivals(&reached, radius);
    }
}

/// The slots of the tiles within a `radius` of some others.
fn near(graph: &Graph, keys: &[[i64; 2]], radius: f64) -> Vec<u32> {
    let mut is_near = vec![false; graph.tiles.len()];
    keys.iter()
        .flat_map(|key| graph.slots_in(graph.area(*key).grown(radius)))
        .for_each(|slot| is_near[slot as usize] = true);
    (0..).zip(is_near).filter(|(_, is_near)| *is_near).map(|(slot, _)| slot).collect()
}

/// Of a metre, by the index of its material. Ground that throws a body or holds it fast is no floor.
fn costs(world: &World, agent: &Agent) -> Vec<f32> {
    let materials = world.resource::<Materials>();
    let cost = |it: &Material| {
        // A belt may as well run against it.
        let belt = DVec3::from(it.conveyor).length() / math::max(agent.speed, 1e-3);
        let is_floor = it.launch == 0.0 && it.speed > 0.0 && it.friction > 0.0;
        if is_floor { (it.cost / math::max(1.0 - belt, 0.05)) as f32 } else { f32::INFINITY }
    };
    (0..=u8::MAX).map(|index| cost(materials.get(index))).collect()
}
