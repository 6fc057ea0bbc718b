//! Trying something out on the real systems, and taking it all back.

use std::mem::{replace, take};
use std::ops::{Deref, DerefMut};

use lockstride_schema::Value;

use crate::{Context, Error, Snapshot, World};

/// The game while a kit [rehearses](Context::rehearse) on it. It dereferences to the [`Context`].
pub struct Rehearsal<'r, 'a> {
    cx: &'r mut Context<'a>,
}

impl<'a> Context<'a> {
    /// Lets `play` do anything to the game, and then puts all state back as a restore does. No host sees any of it.
    ///
    /// Hooks are not asked meanwhile, since a tap may read or do anything. It copies the state twice, so it is not for every
    /// tick. In a step, call it before any system has filled a cache for a later one: in [`Phase::Input`](crate::Phase).
    pub fn rehearse<R>(&mut self, play: impl FnOnce(&mut Rehearsal<'_, 'a>) -> R) -> R {
        let mut snapshot = Snapshot::default();
        self.world.copy_into(&mut snapshot);
        let delivered = take(&mut self.world.bus.delivered);
        let deferred = take(&mut self.scratch.deferred);
        let epoch = self.world.epoch;
        let was_rehearsal = replace(&mut self.world.is_rehearsal, true);

        let result = play(&mut Rehearsal { cx: self });

        self.world.is_rehearsal = was_rehearsal;
        self.restore(&snapshot);
        self.world.bus.delivered = delivered;
        self.scratch.deferred = deferred;
        self.world.epoch = epoch;
        result
    }
}

impl Rehearsal<'_, '_> {
    /// Puts stand-ins in the place of all the entities of their kind, and goes back to tick 0. They are spawned from a
    /// description, and `dress` may then write any of their columns.
    ///
    /// # Errors
    /// Those of [`Context::spawn`].
    pub fn recast(&mut self, description: &Value, dress: impl FnOnce(&mut World)) -> Result<(), Error> {
        let table = self.world.table_index(description.required_text("kind")?)?;
        self.world.remove_rows(table);
        self.world.tick = 0;
        self.spawn_unrecorded(description)?;
        dress(self.world);
        self.rebuild_caches();
        Ok(())
    }

    /// Runs one tick of the systems that [take part](crate::Order::in_rehearsals). Their events are dropped.
    pub fn step(&mut self) {
        let program = self.program;
        for system in program.systems.iter().filter(|system| system.order.is_rehearsed) {
            (system.run)(self.cx);
            self.scratch.deferred.clear();
        }
        self.world.bus.pending.clear();
        self.world.tick += 1;
    }
}

impl<'a> Deref for Rehearsal<'_, 'a> {
    type Target = Context<'a>;

    fn deref(&self) -> &Context<'a> {
        self.cx
    }
}

impl<'a> DerefMut for Rehearsal<'_, 'a> {
    fn deref_mut(&mut self) -> &mut Context<'a> {
        self.cx
    }
}
