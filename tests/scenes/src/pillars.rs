//! A level of pillars, and crowds that find their way through it.

use lockstride::{Entity, Name, Random};

use crate::shapes::Block;
use crate::stage::Stage;
use crate::{Json, json};

/// The side of the plot that each pillar stands in, in metres.
const PLOT: usize = 8;
/// How far a pillar may be from the middle of its plot along each axis, so that no aisle runs straight through.
const JITTER: f64 = 2.5;
const PILLAR: [f64; 3] = [1.0, 4.0, 1.0];
/// The least gap between a place and a pillar's side: a default character's radius, and two cells of a graph.
const CLEARANCE: f64 = 0.6;

/// A square floor around the origin with no walls, and a pillar in each plot of 8 m.
pub struct Pillars {
    /// The level.
    pub stage: Stage,
    /// The free points of a 1 m lattice, shuffled.
    places: Vec<[f64; 3]>,
}

impl Pillars {
    /// One of `side` metres, which is rounded down to whole plots. The benchmark's has 256.
    pub fn new(side: usize) -> Self {
        let plots = side / PLOT;
        let half = (plots * PLOT / 2) as f64;
        let mut blocks = vec![Block::new([-half, -1.0, -half], [half, 0.0, half])];
        let mut places = Vec::new();
        for plot in 0..plots * plots {
            let [left, back] = [plot % plots, plot / plots].map(|index| (index * PLOT) as f64 - half);
            let offset = |axis| PLOT as f64 / 2.0 + JITTER * (2.0 * dice(plot, axis).unit(Entity::NONE) - 1.0);
            let pillar = [left + offset("x"), PILLAR[1] / 2.0, back + offset("z")];
            blocks.push(Block::around(pillar.into(), PILLAR, [0.0; 3]));

            let point = |cell| [left + (cell % PLOT) as f64 + 0.5, 0.0, back + (cell / PLOT) as f64 + 0.5];
            let is_clear = |at: f64, axis: usize| (at - pillar[axis]).abs() > PILLAR[axis] / 2.0 + CLEARANCE;
            let is_inside = |at: f64| at.abs() < half - 1.0;
            let is_free = |&[x, _, z]: &[f64; 3]| is_inside(x) && is_inside(z) && (is_clear(x, 0) || is_clear(z, 2));
            places.extend((0..PLOT * PLOT).map(point).filter(is_free));
        }
        for last in 1..places.len() {
            places.swap(last, dice(last, "shuffle").bits(Entity::NONE) as usize % (last + 1));
        }
        let triangles: Vec<_> = blocks.iter().flat_map(Block::triangles).collect();
        Self { stage: Stage { name: "pillars".into(), mesh: triangles.into(), blocks }, places }
    }

    /// Where so many agents start, each a metre or more from the rest.
    ///
    /// # Panics
    /// If the level has no room for them.
    pub fn starts(&self, count: usize) -> &[[f64; 3]] {
        &self.places[..count]
    }

    /// An agent's own goal after it has finished so many errands: a free place anywhere on the level.
    pub fn goal(&self, agent: usize, errands: usize) -> [f64; 3] {
        self.places[dice(agent, "goal").fork(errands as u64).bits(Entity::NONE) as usize % self.places.len()]
    }

    /// A goal for all to share. It is a corner of four plots, which no pillar comes near.
    pub fn meeting_place(&self) -> [f64; 3] {
        let half = self.stage.blocks[0].max[0];
        [half % PLOT as f64, 0.0, half % PLOT as f64]
    }

    /// Solid characters at the [`starts`](Self::starts), each with the goal that is given for its row.
    /// [`staged`](crate::character::staged) loads it.
    pub fn scene(&self, count: usize, goal: impl Fn(usize) -> [f64; 3]) -> Json {
        let agent = |(row, start)| json!({ "kind": "character", "position": start, "goal": goal(row) });
        json!({
            "seed": 7,
            "kits": [{ "id": "character.third_person", "config": { "crowd": true } }, { "id": "navigation" }],
            "entities": self.starts(count).iter().enumerate().map(agent).collect::<Json>(),
        })
    }
}

fn dice(index: usize, purpose: &str) -> Random {
    Random::new(7, index as u64, Name::new(purpose))
}
