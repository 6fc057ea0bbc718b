//! The kit `navigation` beside Recast and DetourCrowd.

mod agents;
mod crowds;
mod graphs;
mod ours;

use lockstride_scenes::pillars::Pillars;

pub(crate) use agents::Agents;
pub(crate) use graphs::compare as compare_graphs;

pub(crate) fn pillars() -> Pillars {
    Pillars::new(256)
}

pub(crate) fn compare_crowds() {
    let pillars = pillars();
    crowds::compare(&pillars, crowds::Goals::Own);
    println!();
    crowds::compare(&pillars, crowds::Goals::Shared);
}
