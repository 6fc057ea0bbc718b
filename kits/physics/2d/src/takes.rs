//! Takes: a body's positions are recorded, and come back as a ghost [`mover`].
//!
//! A kit declares [`Takes`] as a [state](lockstride_engine::Setup::state), calls [`record`] after its bodies have moved and
//! [`discard`] when one despawns, and makes services of the rest. They panic in a game without that state or the movers.

use std::sync::Arc;

use lockstride_engine::{Column, Context, Entity, Error, Value, World};
use serde::{Deserialize, Serialize};

use crate::mover;
use crate::rect::Rect;

/// A recording grows by blocks, so that a snapshot shares all of it but the last.
const BLOCK: usize = 256;
/// Nearly 20 hours at 60 Hz. A take records no more than this.
const MAX_TICKS: usize = 1 << 22;

/// The takes that are under way, in the order of their bodies' handles.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Takes(Vec<Take>);

impl Takes {
    fn find(&self, body: Entity) -> Result<usize, usize> {
        self.0.binary_search_by_key(&body, |take| take.body)
    }
}

#[derive(Clone, Serialize, Deserialize)]
struct Take {
    body: Entity,
    full: Vec<Arc<[[f64; 2]]>>,
    last: Vec<[f64; 2]>,
}

/// Starts to record a body, and drops any take that it had under way.
pub fn start(world: &mut World, body: Entity) {
    let takes = world.state_mut::<Takes>();
    let take = Take { body, full: Vec::new(), last: Vec::with_capacity(BLOCK) };
    match takes.find(body) {
        Ok(index) => takes.0[index] = take,
        Err(index) => takes.0.insert(index, take),
    }
}

/// Drops a body's take, if it has one.
pub fn discard(world: &mut World, body: Entity) {
    if let Ok(index) = world.state::<Takes>().find(body) {
        world.state_mut::<Takes>().0.remove(index);
    }
}

/// Adds to each take where its body is now, which `position` holds.
pub fn record(world: &mut World, position: Column<[f64; 2]>) {
    for index in 0..world.state::<Takes>().0.len() {
        let Ok(position) = world.get(world.state::<Takes>().0[index].body, position) else { continue };
        let Take { full, last, .. } = &mut world.state_mut::<Takes>().0[index];
        if full.len() * BLOCK < MAX_TICKS {
            last.push(position);
        }
        if last.len() == BLOCK {
            full.push(last.drain(..).collect());
        }
    }
}

/// Ends a body's take and answers its ghost, which sets out in the next step, or `None` if it has no take. `now` is the
/// body's box, where the ghost of an empty take stands. `name` may be null.
///
/// # Errors
/// As a spawn, such as for a name that is taken. The take then goes on.
pub fn bank(cx: &mut Context, body: Entity, now: Rect, name: Value) -> Result<Option<Entity>, Error> {
    let takes = cx.state::<Takes>();
    let Ok(index) = takes.find(body) else { return Ok(None) };
    let Take { full, last, .. } = &takes.0[index];
    let mut path: Vec<_> = full.iter().flat_map(|block| block.iter()).chain(last).copied().collect();
    if path.is_empty() {
        path.push(now.min);
    }
    let ghost = mover::spawn_take(cx, name, now.size, path)?;
    cx.state_mut::<Takes>().0.remove(index);
    Ok(Some(ghost))
}

/// Teleports every banked ghost to its start, and answers how many there are.
///
/// # Errors
/// If a ghost's columns cannot be written.
pub fn restart(world: &mut World) -> Result<usize, Error> {
    let ghosts = ghosts(world);
    ghosts.iter().try_for_each(|ghost| mover::rewind(world, *ghost)).map(|()| ghosts.len())
}

/// Despawns every banked ghost, and answers how many there were.
///
/// # Errors
/// As a despawn.
pub fn clear(cx: &mut Context) -> Result<usize, Error> {
    let ghosts = ghosts(cx);
    ghosts.iter().try_for_each(|ghost| cx.despawn(*ghost)).map(|()| ghosts.len())
}

fn ghosts(world: &World) -> Vec<Entity> {
    let movers = &world[mover::KIND];
    let rows = movers.entities().iter().zip(&movers[mover::IS_TAKE]);
    rows.filter(|(_, is_take)| **is_take != 0).map(|(entity, _)| *entity).collect()
}
