//! Takes: a body's positions are recorded, and come back as a ghost.

use std::sync::Arc;

use lockstride_engine::{Context, Entity, Error, Phase, Setup, Value};
use serde::{Deserialize, Serialize};

use super::{KIND, POSITION, size_of};
use crate::mover;

/// A recording grows by blocks, so that a snapshot shares all of it but the last.
const BLOCK: usize = 256;
/// Nearly 20 hours at 60 Hz. A take records no more than this.
const MAX_TICKS: usize = 1 << 22;

/// In the order of their bodies' handles.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Takes(Vec<Take>);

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

pub(super) fn setup(setup: &mut Setup) {
    setup.state("platformer.takes", Takes::default());
    setup.system("platformer.record", Phase::React, record);
    setup.on_despawn(KIND, |world, body| {
        if let Ok(index) = world.state::<Takes>().find(body) {
            world.state_mut::<Takes>().0.remove(index);
        }
    });
    setup.entity_service("platformer.takes.start", KIND, |cx, body, ()| {
        let takes = cx.state_mut::<Takes>();
        let take = Take { body, full: Vec::new(), last: Vec::with_capacity(BLOCK) };
        match takes.find(body) {
            Ok(index) => takes.0[index] = take,
            Err(index) => takes.0.insert(index, take),
        }
        Ok(())
    });
    setup.entity_service("platformer.takes.bank", KIND, bank);
    setup.service("platformer.takes.restart", |cx, ()| {
        let ghosts = mover::takes(cx);
        ghosts.iter().try_for_each(|ghost| mover::rewind(cx, *ghost)).map(|()| ghosts.len())
    });
    setup.service("platformer.takes.clear", |cx, ()| {
        let ghosts = mover::takes(cx);
        ghosts.iter().try_for_each(|ghost| cx.despawn(*ghost)).map(|()| ghosts.len())
    });
}

fn record(cx: &mut Context) {
    for index in 0..cx.state::<Takes>().0.len() {
        let Ok(position) = cx.get(cx.state::<Takes>().0[index].body, POSITION) else { continue };
        let Take { full, last, .. } = &mut cx.state_mut::<Takes>().0[index];
        if full.len() * BLOCK < MAX_TICKS {
            last.push(position);
        }
        if last.len() == BLOCK {
            full.push(last.drain(..).collect());
        }
    }
}

/// Ends a body's take, and answers its ghost, which starts on its path in the next step.
fn bank(cx: &mut Context, body: Entity, (name,): (Option<Value>,)) -> Result<Value, Error> {
    let takes = cx.state::<Takes>();
    let none = |_| Error::Invalid("this body has no take; call `platformer.takes.start` first".into());
    let index = takes.find(body).map_err(none)?;
    let Take { full, last, .. } = &takes.0[index];
    let mut path: Vec<_> = full.iter().flat_map(|block| block.iter()).chain(last).copied().collect();
    if path.is_empty() {
        path.push(cx.get(body, POSITION)?);
    }
    let ghost = mover::spawn_take(cx, name.unwrap_or_default(), size_of(cx, body)?, path)?;
    cx.state_mut::<Takes>().0.remove(index);
    Ok(cx.entity_value(ghost))
}
