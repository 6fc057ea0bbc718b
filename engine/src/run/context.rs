//! The context, and the program whose callbacks get it. Each refers to the other, so they share a file.

use std::collections::BTreeMap;
use std::ops::{Deref, DerefMut, Range};

use lockstride_schema::{Fault, Faults, Value};

use super::Scratch;
use crate::bus::{Hook, Lent};
use crate::registry::Registries;
use crate::store::States;
use crate::{Column, Entity, Error, Order, Phase, Renumbering, World};

/// What a system, a listener or a service works with: the [`World`], to which it dereferences, and the means to run in
/// parallel, ask hooks, spawn and call services.
pub struct Context<'a> {
    pub(crate) world: &'a mut World,
    pub(crate) program: &'a Program,
    pub(crate) scratch: &'a mut Scratch,
    pub(crate) lent: Lent<'a>,
}

pub(crate) struct System {
    pub(crate) name: &'static str,
    pub(crate) phase: Phase,
    pub(crate) order: Order,
    pub(crate) run: Box<dyn Fn(&mut Context) + Send + Sync>,
}

/// The header of an event, and what to do with its entity and payload.
type Listener = (u64, Box<dyn Fn(&mut Context, Entity, &[u64]) + Send + Sync>);

pub(crate) type Service = Box<dyn Fn(&mut Context, Option<Entity>, &[Value]) -> Result<Value, Error> + Send + Sync>;

/// Checks all the entries of a registry and, only if they are sound, rebuilds what depends on them.
pub(crate) type Apply = Box<dyn Fn(&mut World, &[Value]) -> Result<(), Faults> + Send + Sync>;

/// Takes in the one entry that has come or changed at an index. It answers false to leave that to [`Apply`].
pub(crate) type Update = Box<dyn Fn(&mut World, usize, &Value) -> Result<bool, Faults> + Send + Sync>;

pub(super) type Fill = Box<dyn FnOnce(&mut World, Range<usize>)>;
/// Reads a kind's own keys, and returns what fills in the new rows.
pub(crate) type Spawner = Box<dyn Fn(&World, &Value) -> Result<Fill, Faults> + Send + Sync>;
/// Reads from a description how many entities it stands for, if its own keys say.
type Counter = Box<dyn Fn(&World, &Value) -> Result<Option<usize>, Fault> + Send + Sync>;
/// A kind, and what to do before one of its entities goes.
type Despawner = (String, Box<dyn Fn(&mut World, Entity) + Send + Sync>);

/// A kind, and what to do when some of its rows have been replaced.
type RowMender = (String, Box<dyn Fn(&mut World, &[usize]) + Send + Sync>);
type Preparer = Box<dyn Fn(&mut Context) -> Result<(), Faults> + Send + Sync>;
type Rebuild = Box<dyn Fn(&mut World) + Send + Sync>;
type Renumber = Box<dyn Fn(&mut World, &Renumbering) -> Result<(), Error> + Send + Sync>;
type Memo = Box<dyn Fn(&World) -> Vec<u8> + Send + Sync>;
type Repair = Box<dyn Fn(&mut World, &Renumbering) + Send + Sync>;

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
    /// A kind, a key that another kit has given it, and what reads that.
    pub(crate) spawn_keys: Vec<(String, &'static str, Spawner)>,
    pub(crate) counters: BTreeMap<String, Counter>,
    pub(crate) despawners: Vec<Despawner>,
    /// The name of the column of positions, for each kind of body.
    pub(crate) positions: BTreeMap<String, &'static str>,
    pub(crate) preparers: Vec<Preparer>,
    pub(crate) on_rows: Vec<RowMender>,
    pub(crate) on_restore: Vec<Rebuild>,
    pub(crate) on_load: Vec<Renumber>,
    pub(crate) memos: Vec<(&'static str, Memo)>,
    pub(crate) on_patch: Vec<Repair>,
    /// The simulation version from which a column has had some bits.
    pub(crate) later_flags: Vec<(u32, Column<u32>, u32)>,
    /// The simulation version from which a column has had negative numbers.
    pub(crate) later_negatives: Vec<(u32, Column<f64>)>,
    /// The kits' states before the first spawn.
    pub(crate) first_states: States,
    pub(crate) first_registries: Registries,
    /// The game file's `entities`. As text they keep none of the file's tree alive.
    pub(crate) listed: Vec<Box<str>>,
}

impl<'a> Context<'a> {
    pub(crate) fn new(world: &'a mut World, program: &'a Program, scratch: &'a mut Scratch, lent: Lent<'a>) -> Self {
        // What a service left deferred is in no snapshot, so it must not reach a later call or step.
        scratch.deferred.clear();
        scratch.tape.rewind();
        Self { world, program, scratch, lent }
    }

    pub(crate) fn prepare(&mut self) -> Result<(), Faults> {
        let program = self.program;
        program.preparers.iter().try_for_each(|prepare| prepare(self))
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
