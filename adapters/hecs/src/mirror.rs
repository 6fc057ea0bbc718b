use std::fmt;

use hecs::Component;
use lockstride_engine::{Cell, Column, Entity, Error, Game, Table, Value};

use crate::Refusals;
use crate::binding::{Binding, ColumnBinding};
use crate::reconcile::Reconciler;
use crate::refusals::Refusal;
use crate::spawns::{self, Request};
use crate::twins::Twins;

/// Keeps the entities of one kind and their twins in a hecs world in step.
///
/// A mirror serves one game and one hecs world, which any number of other mirrors may share. A frame goes: the host's
/// systems, [`push`](Self::push), the game's steps, [`pull`](Self::pull).
pub struct Mirror {
    twins: Twins,
    bindings: Vec<Box<dyn Binding>>,
    requests: Vec<Request>,
}

/// Choosing what to mirror. A component stands for one column, so binding its type again takes the old binding's place.
impl Mirror {
    /// A mirror of a kind, with no columns yet.
    pub fn new(kind: impl Into<String>) -> Self {
        Self { twins: Twins::new(kind.into()), bindings: Vec::new(), requests: Vec::new() }
    }

    /// Gives each twin a component that follows a column. What the host does to it never reaches the game.
    #[must_use]
    pub fn read<T: Cell, C: Component>(
        self,
        column: Column<T>,
        to_component: impl Fn(T) -> C + Send + Sync + 'static,
    ) -> Self {
        self.bind(ColumnBinding::new(column, to_component, None::<fn(&C) -> T>))
    }

    /// Gives each twin a component that follows a column, and is written back when the host changes it.
    ///
    /// The conversions must depend on nothing but their argument. They may lose precision, as to `f32`: a component
    /// that the host leaves alone is never written.
    #[must_use]
    pub fn read_write<T: Cell, C: Component>(
        self,
        column: Column<T>,
        to_component: impl Fn(T) -> C + Send + Sync + 'static,
        to_cell: impl Fn(&C) -> T + Send + Sync + 'static,
    ) -> Self {
        self.bind(ColumnBinding::new(column, to_component, Some(to_cell)))
    }

    fn bind(mut self, binding: impl Binding + 'static) -> Self {
        self.bindings.retain(|old| old.component() != binding.component());
        self.bindings.push(Box::new(binding));
        self
    }
}

/// From the game to hecs.
impl Mirror {
    /// Makes the twins match the game, whatever steps, spawns, despawns and restores there have been.
    ///
    /// A twin keeps its hecs handle and the host's own components for as long as its entity is there at every pull.
    /// Edits and despawns of twins that were not pushed are undone.
    ///
    /// # Errors
    /// [`Error::Unknown`] if the game lacks the kind or a column, and [`Error::Invalid`] if a column has another type.
    /// Nothing is changed then.
    pub fn pull(&mut self, game: &Game, ecs: &mut hecs::World) -> Result<(), Error> {
        let table = self.table(game)?;
        self.reconciler(game, table).follow_game(ecs);
        if !self.copy_columns(table, ecs) {
            self.reconciler(game, table).repair(ecs);
            self.copy_columns(table, ecs);
        }
        Ok(())
    }

    /// An entity's twin as of the last pull or push. [`Link::entity`](crate::Link::entity) leads the other way.
    pub fn twin(&self, entity: Entity) -> Option<hecs::Entity> {
        self.twins.map.get(entity)
    }

    fn table<'a>(&self, game: &'a Game) -> Result<&'a Table, Error> {
        let table = game.table(&self.twins.kind)?;
        self.bindings.iter().try_for_each(|binding| binding.check(table))?;
        Ok(table)
    }

    fn reconciler<'a>(&'a mut self, game: &'a Game, table: &'a Table) -> Reconciler<'a> {
        Reconciler { game, table, bindings: &self.bindings, twins: &mut self.twins }
    }

    /// Says whether every twin was there, with all of its components.
    fn copy_columns(&mut self, table: &Table, ecs: &mut hecs::World) -> bool {
        if self.bindings.is_empty() {
            return self.twins.are_all_linked(ecs);
        }
        self.bindings.iter_mut().all(|binding| binding.pull(table, self.twins.owner, ecs) == table.len())
    }
}

/// From hecs to the game.
impl Mirror {
    /// Asks the next [`push`](Self::push) to spawn an entity whose twin is one of the host's own hecs entities.
    ///
    /// The description is an item of a game file's `entities`, for one entity, and may leave out `kind`. Any
    /// [`read_write`](Self::read_write) components that the twin has by then are written over it.
    ///
    /// The spawns of one push are made in the order of their keys, which must differ. Take the key from something that
    /// every peer agrees on, such as a player's number, and never from a hecs handle.
    pub fn spawn(&mut self, twin: hecs::Entity, key: u64, description: Value) {
        self.requests.push(Request { twin, key, description });
    }

    /// Hands the game what the host did: first the despawns of twins, then the edits of their components, and then
    /// the [spawns](Self::spawn). The game ends up the same whatever the order of the hecs entities.
    ///
    /// A push that spawns ends with a pull.
    ///
    /// # Errors
    /// The edits and spawns that the game refused. The rest are made, so one bad value holds up no other. A refused
    /// change is not tried again, and the next pull puts the game's value back in its component.
    pub fn push(&mut self, game: &mut Game, ecs: &mut hecs::World) -> Result<(), Refusals> {
        let mut refusals = Vec::new();
        for entity in self.twins.take_despawned(ecs) {
            // If it is gone from the game too, the two agree already.
            self.twins.row_of(game, entity).and_then(|_| game.despawn(entity)).ok();
        }
        self.bindings.iter_mut().for_each(|binding| binding.push(game, &self.twins, ecs, &mut refusals));

        let requests = spawns::in_order(std::mem::take(&mut self.requests), ecs, &mut refusals);
        if !requests.is_empty()
            && let Err(error) = self.spawn_all(&requests, game, ecs, &mut refusals)
        {
            refusals.extend(requests.iter().map(|request| (request.twin, error.clone())));
        }
        Refusals::check(refusals)
    }

    /// Fails only if the mirror does not fit the game, and then before any spawn.
    fn spawn_all(
        &mut self,
        requests: &[Request],
        game: &mut Game,
        ecs: &mut hecs::World,
        refusals: &mut Vec<Refusal>,
    ) -> Result<(), Error> {
        // After a restore a handle is given out again, so the twin that had it must go first.
        let table = self.table(game)?;
        self.reconciler(game, table).follow_game(ecs);
        for request @ &Request { twin, .. } in requests {
            match request.spawn(&self.twins.kind, game, ecs) {
                Ok(entity) => {
                    let errors =
                        self.bindings.iter().filter_map(|binding| binding.push_new(game, entity, twin, ecs).err());
                    refusals.extend(errors.map(|error| (twin, error)));
                    let table = self.table(game)?;
                    self.reconciler(game, table).adopt(twin, ecs);
                }
                Err(error) => refusals.push((twin, error)),
            }
        }
        self.pull(game, ecs)
    }
}

impl fmt::Debug for Mirror {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Mirror").field("kind", &self.twins.kind).finish_non_exhaustive()
    }
}
