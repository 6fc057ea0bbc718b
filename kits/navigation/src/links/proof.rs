//! Tries links on the game's own controller.

use lockstride_engine::Rehearsal;
use lockstride_spatial::materials::Materials;

use super::pilot::{Flight, Outcome, Tick};
use crate::area::Area;
use crate::body::{Agent, Class};
use crate::graph::{Graph, Link};
use crate::input::{Inputs, Pad, Wish};
use crate::kinds::Kind;

/// Stand-ins at a time. All of them are stepped until the last is done.
const BATCH: usize = 256;
/// How far over the ground of the graph a stand-in starts.
const LIFT: f64 = 0.01;
/// The seconds in which it must have come down from there.
const SETTLING: f64 = 0.5;

/// What a stand-in must keep within. So nothing further than a body's width from there bears on the proof.
pub(crate) fn bounds(link: &Link, agent: &Agent) -> Area {
    Area::spanning(link.from, link.to).union(Area::spanning(link.takeoff, link.to)).grown(4.0 * agent.radius)
}

#[derive(Clone, Copy)]
enum Trial {
    Settling,
    Going(Flight),
    Done(bool),
}

pub(crate) struct Prover<'a> {
    pub(crate) kind: &'a dyn Kind,
    pub(crate) class: &'a Class,
    pub(crate) graph: &'a Graph,
}

impl Prover<'_> {
    /// For each link, whether a stand-in got over it.
    pub(crate) fn prove(&self, rehearsal: &mut Rehearsal, links: &[Link]) -> Vec<bool> {
        let batch = BATCH.min(rehearsal[self.kind.name()].layout().capacity).max(1);
        links.chunks(batch).flat_map(|links| self.prove_batch(rehearsal, links)).collect()
    }

    fn prove_batch(&self, rehearsal: &mut Rehearsal, links: &[Link]) -> Vec<bool> {
        let agent = &self.graph.agent;
        let positions: Vec<_> =
            links.iter().map(|link| agent.position_at(link.from.with_y(link.from.y + LIFT))).collect();
        if self.kind.recast(rehearsal, self.class, &positions).is_err() {
            return vec![false; links.len()];
        }
        let dt = rehearsal.dt();
        let pad = Pad::of(&rehearsal[self.kind.name()], dt);
        let mut trials = vec![Trial::Settling; links.len()];
        let mut bodies = Vec::new();
        let materials = rehearsal.resource::<Materials>().all().to_vec();
        while trials.iter().any(|trial| !matches!(trial, Trial::Done(_))) {
            rehearsal.step();
            self.kind.read(rehearsal, &mut bodies);
            let is_late = rehearsal.tick() as f64 * dt > SETTLING + dt;
            let mut inputs = rehearsal[self.kind.name()].query(Inputs::query());
            for (row, (trial, link)) in trials.iter_mut().zip(links).enumerate() {
                let body = &bodies[row];
                let mut wish = Wish::default();
                if let Trial::Settling = trial {
                    *trial = if body.is_grounded {
                        Trial::Going(Flight::START)
                    } else if is_late {
                        Trial::Done(false)
                    } else {
                        continue;
                    };
                }
                if let Trial::Going(flight) = trial {
                    // A walker jumps up to a tick before the takeoff. This one is a tick earlier still, so that it does no better.
                    let holds_jump = inputs.buttons[row] & pad.jump != 0;
                    let tick = Tick { dt, lead: 2.0 * dt, holds_jump, ground: &materials[usize::from(body.material)] };
                    match flight.step(link, body, self.graph, &tick) {
                        Outcome::Going(going) if bounds(link, agent).holds([body.feet.x, body.feet.z].into()) => {
                            wish = going
                        }
                        outcome => *trial = Trial::Done(matches!(outcome, Outcome::Arrived)),
                    }
                }
                inputs.set(row, pad.input(wish, body, agent, inputs.buttons[row]));
            }
        }
        trials.into_iter().map(|trial| matches!(trial, Trial::Done(true))).collect()
    }
}
