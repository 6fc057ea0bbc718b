//! The key `goal` of a spawn.

use std::ops::Range;

use lockstride_engine::{Entity, Faults, Setup, Value, World};

use crate::kinds::Kind;
use crate::orders::{self, Goal};

/// While the game loads: each follower so far, and its leader as written, who may be listed after it.
struct Followers(Option<Vec<(Entity, Value)>>);

pub(crate) fn setup(setup: &mut Setup, new: fn() -> Box<dyn Kind>) {
    setup.resource(Followers(Some(Vec::new())));
    setup.spawn_key(new().name(), "goal", move |world, value| {
        let kind = new();
        let goal = Goal::read(world, &*kind, value)?;
        if let (Goal::Follow(leader), false) = (&goal, is_loading(world)) {
            orders::read_leader(world, &*kind, leader)?;
        }
        Ok(move |world: &mut World, rows: Range<usize>| fill(world, &*kind, rows, &goal))
    });
}

/// Gives the followers of the game file their orders, now that all its entities are there.
pub(crate) fn find_leaders(world: &mut World, kind: &dyn Kind) -> Result<(), Faults> {
    for (follower, written) in world.resource_mut::<Followers>().0.take().unwrap_or_default() {
        let leader = orders::read_leader(world, kind, &written)?;
        if leader == follower {
            return Err(written.fault("a body cannot follow itself").into());
        }
        let row = world.locate(follower).map_or(0..0, |(_, row)| row..row + 1);
        let axes = kind.view(world).axes();
        orders::follow(&mut world[kind.name()], row, leader, axes);
    }
    Ok(())
}

/// The game file's entities are spawned once more in a rehearsal, for a respawn.
fn is_loading(world: &World) -> bool {
    world.resource::<Followers>().0.is_some() || world.is_rehearsal()
}

/// The goal has been checked.
fn fill(world: &mut World, kind: &dyn Kind, rows: Range<usize>, goal: &Goal) {
    let axes = kind.view(world).axes();
    match goal {
        Goal::Follow(written) if is_loading(world) => {
            let followers = world[kind.name()].entities()[rows].to_vec();
            let waiting = world.resource_mut::<Followers>().0.get_or_insert_default();
            waiting.extend(followers.into_iter().map(|follower| (follower, written.clone())));
        }
        Goal::Follow(written) => {
            let leader = orders::read_leader(world, kind, written).unwrap_or_default();
            orders::follow(&mut world[kind.name()], rows, leader, axes);
        }
        goal => {
            let position = orders::position(world, kind, rows.clone().next(), goal).unwrap_or_default();
            orders::send(&mut world[kind.name()], rows, &position[..axes]);
        }
    }
}
