//! Tries links on the game's own controller.

use lockstride_engine::Rehearsal;
use lockstride_spatial::materials::Materials;

use super::pilot::{Flight, Outcome, Tick};
use crate::area::{Area, Volume};
use crate::body::{Agent, Class};
use crate::graph::Link;
use crate::input::{Inputs, Pad, Wish};
use crate::kinds::Kind;

/// Stand-ins at a time.
const BATCH: usize = 512;
/// How far over the ground of the graph a stand-in starts.
const LIFT: f64 = 0.01;
/// The seconds in which it must have come down from there.
const SETTLING: f64 = 0.5;

/// What a stand-in's feet must keep within, so that nothing far from there bears on the proof.
pub(crate) fn bounds(link: &Link, agent: &Agent) -> Volume {
    let Volume { area, heights: [low, high] } = Volume::spanning(link.from, link.to);
    let area = area.union(Area::spanning(link.takeoff, link.to)).grown(4.0 * agent.radius);
    Volume { area, heights: [low - agent.height, high + agent.height + 2.0 * agent.jump_height()] }
}

/// One stand-in's. They are in the order of the rows.
struct Trial {
    /// Its place among the links.
    index: usize,
    bounds: Volume,
    /// Nothing until it stands.
    flight: Option<Flight>,
}

pub(crate) struct Prover<'a> {
    pub(crate) kind: &'a dyn Kind,
    pub(crate) class: &'a Class,
    pub(crate) agent: &'a Agent,
}

impl Prover<'_> {
    /// For each link, whether a stand-in got over it.
    pub(crate) fn prove(&self, rehearsal: &mut Rehearsal, links: &[Link]) -> Vec<bool> {
        let batch = BATCH.min(rehearsal[self.kind.name()].layout().capacity).max(1);
        links.chunks(batch).flat_map(|links| self.prove_batch(rehearsal, links)).collect()
    }

    fn prove_batch(&self, rehearsal: &mut Rehearsal, links: &[Link]) -> Vec<bool> {
        let agent = self.agent;
        let positions: Vec<_> =
            links.iter().map(|link| agent.position_at(link.from.with_y(link.from.y + LIFT))).collect();
        if self.kind.recast(rehearsal, self.class, &positions).is_err() {
            return vec![false; links.len()];
        }
        let dt = rehearsal.dt();
        let pad = Pad::of(&rehearsal[self.kind.name()], dt);
        let trial = |(index, link)| Trial { index, bounds: bounds(link, agent), flight: None };
        let mut trials: Vec<_> = links.iter().enumerate().map(trial).collect();
        let mut verdicts = vec![false; links.len()];
        let mut bodies = Vec::new();
        let mut ended = Vec::new();
        let materials = rehearsal.resource::<Materials>().all().to_vec();
        while !trials.is_empty() {
            rehearsal.step();
            self.kind.read(rehearsal, &mut bodies);
            let is_late = rehearsal.tick() as f64 * dt > SETTLING + dt;
            let mut inputs = rehearsal[self.kind.name()].query(Inputs::query());
            for (row, (trial, body)) in trials.iter_mut().zip(&bodies).enumerate() {
                trial.flight = trial.flight.or(body.is_grounded.then_some(Flight::START));
                let holds_jump = inputs.buttons[row] & pad.jump != 0;
                // A walker jumps up to a tick before the takeoff. This one is a tick earlier still, so that it does no better.
                let tick = Tick {
                    dt,
                    lead: 2.0 * dt,
                    holds_jump,
                    ground: &materials[usize::from(body.material)],
                    graph: None,
                };
                let outcome = match &mut trial.flight {
                    _ if !trial.bounds.holds(body.feet) => Outcome::Failed,
                    Some(flight) => flight.step(&links[trial.index], body, agent, &tick),
                    None if is_late => Outcome::Failed,
                    None => Outcome::Going(Wish::default()),
                };
                verdicts[trial.index] = matches!(outcome, Outcome::Arrived);
                match outcome {
                    Outcome::Going(wish) => inputs.set(row, pad.input(wish, body, agent, inputs.buttons[row])),
                    _ => ended.push(row),
                }
            }
            // From the last on, since the last row takes the place of each.
            for row in ended.drain(..).rev() {
                trials.swap_remove(row);
                let stand_in = rehearsal[self.kind.name()].entities()[row];
                _ = rehearsal.despawn(stand_in);
            }
        }
        verdicts
    }
}
