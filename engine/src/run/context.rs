use std::collections::BTreeMap;
use std::ops::{Deref, DerefMut};

use super::parallel::Outbox;
use super::{Counter, Despawner, Service, Spawner, System, Workers};
use lockstride_schema::Value;

use crate::bus::{Hook, Lent, Log, Tape};
use crate::registry::{Apply, Update};
use crate::store::States;
use crate::{Entity, Error, Renumbering, World};

/// What a system, a listener or a service works with: the [`World`], to which it dereferences, and the means to run in
/// parallel, ask hooks, spawn and call services.
pub struct Context<'a> {
    pub(crate) world: &'a mut World,
    pub(crate) program: &'a Program,
    pub(crate) scratch: &'a mut Scratch,
    pub(crate) lent: Lent<'a>,
}

/// The header of an event, and what to do with its entity and payload.
pub(crate) type Listener = (u64, Box<dyn Fn(&mut Context, Entity, &[u64]) + Send + Sync>);

type Rebuild = Box<dyn Fn(&mut World) + Send + Sync>;
type Renumber = Box<dyn Fn(&mut World, &Renumbering) -> Result<(), Error> + Send + Sync>;
type Memo = Box<dyn Fn(&World) -> Vec<u8> + Send + Sync>;
type Mend = Box<dyn Fn(&mut World, &Renumbering) + Send + Sync>;

/// The code of a game. It has no state.
#[derive(Default)]
pub(crate) struct Program {
    pub(crate) systems: Vec<System>,
    pub(crate) listeners: Vec<Listener>,
    pub(crate) hooks: Vec<Hook>,
    /// The hook rules as written, for tools.
    pub(crate) rules: Vec<Value>,
    pub(crate) services: BTreeMap<String, Service>,
    /// In the order of the world's registries.
    pub(crate) registries: Vec<Apply>,
    /// By the name of the registry.
    pub(crate) updates: BTreeMap<String, Update>,
    pub(crate) spawners: BTreeMap<String, Spawner>,
    pub(crate) counters: BTreeMap<String, Counter>,
    pub(crate) despawners: Vec<Despawner>,
    pub(crate) on_restore: Vec<Rebuild>,
    pub(crate) on_load: Vec<Renumber>,
    pub(crate) memos: Vec<(&'static str, Memo)>,
    pub(crate) on_patch: Vec<Mend>,
    /// The kits' states before the first spawn.
    pub(crate) first_states: States,
}

/// Threads, and buffers that are kept only so that a tick need not allocate.
#[derive(Default)]
pub(crate) struct Scratch {
    pub(crate) workers: Workers,
    pub(super) outboxes: Vec<Outbox>,
    pub(super) deferred: Log,
    pub(crate) tape: Tape,
}

impl<'a> Context<'a> {
    pub(crate) fn new(world: &'a mut World, program: &'a Program, scratch: &'a mut Scratch, lent: Lent<'a>) -> Self {
        // What a service left deferred is in no snapshot, so it must not reach a later call or step.
        scratch.deferred.clear();
        scratch.tape.rewind();
        Self { world, program, scratch, lent }
    }

    pub(crate) fn step(&mut self) {
        let program = self.program;
        for system in &program.systems {
            (system.run)(self);
            self.scratch.deferred.clear();
        }
        self.world.bus.deliver();
        if !program.listeners.is_empty() {
            self.tell_listeners();
        }
        self.world.tick += 1;
    }

    fn tell_listeners(&mut self) {
        let program = self.program;
        let delivered = std::mem::take(&mut self.world.bus.delivered);
        for event in delivered.iter() {
            for (_, listen) in program.listeners.iter().filter(|(header, _)| *header == event.header) {
                listen(self, event.entity, event.payload);
                self.scratch.deferred.clear();
            }
        }
        self.world.bus.delivered = delivered;
    }
}

impl Deref for Context<'_> {
    type Target = World;

    fn deref(&self) -> &World {
        self.world
    }
}

impl DerefMut for Context<'_> {
    fn deref_mut(&mut self) -> &mut World {
        self.world
    }
}
