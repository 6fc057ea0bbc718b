//! The kit `navigation` beside Recast and DetourCrowd.

mod crowds;
mod graphs;
mod ours;

use lockstride_scenes::pillars::Pillars;

pub(crate) use graphs::compare as compare_graphs;

/// Either engine's crowd of agents, by their rows.
pub(crate) trait Agents {
    fn step(&mut self);
    fn order(&mut self, row: usize, goal: [f64; 3]);
    /// Those that have come to their present goal.
    fn arrived(&self) -> Vec<usize>;
    fn positions(&self) -> Vec<[f64; 3]>;
    /// The state of them all, without the level and its graph.
    fn bytes(&self) -> usize;
}

pub(crate) fn pillars() -> Pillars {
    Pillars::new(256)
}

pub(crate) fn compare_crowds() {
    let pillars = pillars();
    crowds::compare(&pillars, crowds::Goals::Own);
    println!();
    crowds::compare(&pillars, crowds::Goals::Shared);
}
