//! Which hecs entity stands for which row.

use std::collections::BTreeMap;
use std::ops::Range;

use hecs::EntityBuilder;
use lockstride_engine::{Entity, Error, Game, Table};

use crate::binding::Binding;
use crate::link::{Link, Owner};

pub(crate) struct Twins {
    pub(crate) kind: String,
    pub(crate) owner: Owner,
    /// Each row's entity at the last pull. [`Entity::NONE`] where the host has since despawned the twin.
    entities: Vec<Entity>,
    /// Each row's twin.
    twins: Vec<hecs::Entity>,
    by_entity: BTreeMap<Entity, hecs::Entity>,
    /// The game's epoch, and the address of its table in case it is another game, when `entities` was last right.
    stamp: Option<(u64, usize)>,
}

impl Twins {
    pub(crate) fn new(kind: String) -> Self {
        let (entities, twins, by_entity) = Default::default();
        Self { kind, owner: Owner::new(), entities, twins, by_entity, stamp: None }
    }

    pub(crate) fn get(&self, entity: Entity) -> Option<hecs::Entity> {
        self.by_entity.get(&entity).copied()
    }

    /// A row's entity and its twin.
    #[inline]
    pub(crate) fn at(&self, row: usize) -> (Entity, hecs::Entity) {
        (self.entities[row], self.twins[row])
    }

    /// Each row with its twin, in the game's order.
    #[inline]
    pub(crate) fn iter(&self) -> impl Iterator<Item = (usize, hecs::Entity)> {
        let rows = self.entities.iter().zip(&self.twins).enumerate();
        rows.filter_map(|(row, (&entity, &twin))| (entity != Entity::NONE).then_some((row, twin)))
    }

    /// Whether these rows of the game hold the entities that they held at the last pull.
    pub(crate) fn are_in_place(&self, game: &Game, rows: Range<usize>) -> bool {
        game.table(&self.kind).is_ok_and(|table| table.entities().get(rows.clone()) == Some(&self.entities[rows]))
    }

    /// An entity's present row. After a restore its handle may have gone to another kind, and then it is stale here.
    pub(crate) fn row_of(&self, game: &Game, entity: Entity) -> Result<usize, Error> {
        let (table, row) = game.locate(entity)?;
        if table.kind() == self.kind { Ok(row) } else { Err(Error::Stale(entity)) }
    }

    /// Follows the game's spawns, despawns and restores. Only the rows that differ are worked on.
    pub(crate) fn follow(&mut self, game: &Game, table: &Table, bindings: &[Box<dyn Binding>], ecs: &mut hecs::World) {
        let now = table.entities();
        let stamp = Some((game.epoch(), now.as_ptr().addr()));
        if std::mem::replace(&mut self.stamp, stamp) == stamp && self.entities.len() == now.len() {
            return;
        }
        (now.len()..self.entities.len()).for_each(|row| self.drop_if_gone(self.entities[row], game, ecs));
        self.entities.resize(now.len(), Entity::NONE);
        self.twins.resize(now.len(), hecs::Entity::DANGLING);

        let (mut builder, mut from) = (EntityBuilder::new(), 0);
        while let Some(row) = first_difference(&self.entities, now, from) {
            self.drop_if_gone(self.entities[row], game, ecs);
            self.place(row, table, bindings, &mut builder, ecs);
            from = row + 1;
        }
    }

    /// Undoes what the host did to the twins' make-up: each row gets back its twin, and each twin its components.
    pub(crate) fn mend(&mut self, table: &Table, bindings: &[Box<dyn Binding>], ecs: &mut hecs::World) {
        let links = ecs.query_mut::<(hecs::Entity, &Link)>().into_iter();
        let strays =
            links.filter(|(twin, link)| link.owner == self.owner && self.twins.get(link.row as usize) != Some(twin));
        for stray in strays.map(|(twin, _)| twin).collect::<Vec<_>>() {
            ecs.despawn(stray).ok();
        }

        let mut builder = EntityBuilder::new();
        for row in 0..self.entities.len() {
            let twin = self.twins[row];
            if !self.is_linked(twin, self.entities[row], ecs) {
                self.place(row, table, bindings, &mut builder, ecs);
            } else if !bindings.iter().all(|binding| has(ecs, twin, &**binding)) {
                bindings.iter().for_each(|binding| binding.build(table, row, &mut builder));
                ecs.insert(twin, builder.build()).ok();
            }
        }
    }

    /// Whether there is a link for each row. Only a mirror with no columns needs this: copying one counts them.
    pub(crate) fn are_all_linked(&self, ecs: &mut hecs::World) -> bool {
        ecs.query_mut::<&Link>().into_iter().filter(|link| link.owner == self.owner).count() == self.entities.len()
    }

    /// Forgets the twins that the host has despawned, and returns their entities in the order of their handles.
    pub(crate) fn take_despawned(&mut self, ecs: &hecs::World) -> Vec<Entity> {
        let (links, mut despawned) = (ecs.view::<&Link>(), Vec::new());
        for (entity, &twin) in self.entities.iter_mut().zip(&self.twins) {
            if *entity != Entity::NONE && !links.get(twin).is_some_and(|link| link.joins(self.owner, *entity)) {
                self.by_entity.remove(entity);
                despawned.push(std::mem::take(entity));
                self.stamp = None;
            }
        }
        despawned.sort_unstable();
        despawned
    }

    /// Makes one of the host's entities the twin of the table's last row, which is new.
    pub(crate) fn adopt(
        &mut self,
        twin: hecs::Entity,
        table: &Table,
        bindings: &[Box<dyn Binding>],
        ecs: &mut hecs::World,
    ) {
        let (row, mut builder) = (table.len() - 1, EntityBuilder::new());
        let entity = table.entities()[row];
        bindings.iter().for_each(|binding| binding.build(table, row, &mut builder));
        ecs.insert(twin, builder.add(Link { entity, row: row as u32, owner: self.owner }).build()).ok();
        self.by_entity.insert(entity, twin);
    }

    /// Points the twin of a row's entity at that row, and makes the twin if there is none.
    fn place(
        &mut self,
        row: usize,
        table: &Table,
        bindings: &[Box<dyn Binding>],
        builder: &mut EntityBuilder,
        ecs: &mut hecs::World,
    ) {
        let entity = table.entities()[row];
        let link = Link { entity, row: row as u32, owner: self.owner };
        let twin = match self.get(entity).filter(|&twin| self.is_linked(twin, entity, ecs)) {
            Some(twin) => {
                ecs.insert_one(twin, link).ok();
                twin
            }
            None => {
                bindings.iter().for_each(|binding| binding.build(table, row, builder));
                let twin = ecs.spawn(builder.add(link).build());
                self.by_entity.insert(entity, twin);
                twin
            }
        };
        (self.entities[row], self.twins[row]) = (entity, twin);
    }

    fn drop_if_gone(&mut self, entity: Entity, game: &Game, ecs: &mut hecs::World) {
        if self.row_of(game, entity).is_err()
            && let Some(twin) = self.by_entity.remove(&entity)
            && self.is_linked(twin, entity, ecs)
        {
            ecs.despawn(twin).ok();
        }
    }

    /// A twin's handle alone proves nothing: after `hecs::World::clear` it may be that of any other entity.
    fn is_linked(&self, twin: hecs::Entity, entity: Entity, ecs: &mut hecs::World) -> bool {
        ecs.query_one_mut::<&Link>(twin).is_ok_and(|link| link.joins(self.owner, entity))
    }
}

fn has(ecs: &hecs::World, twin: hecs::Entity, binding: &dyn Binding) -> bool {
    ecs.entity(twin).is_ok_and(|twin| twin.component_types().any(|component| component == binding.component()))
}

/// The first row from `from` on at which two lists of one length differ.
fn first_difference(old: &[Entity], new: &[Entity], from: usize) -> Option<usize> {
    /// Equal runs of this many rows are skipped at the speed of `memcmp`.
    const RUN: usize = 256;
    let bytes = bytemuck::cast_slice::<Entity, u8>;
    let runs = old[from..].chunks(RUN).zip(new[from..].chunks(RUN));
    let start = from + RUN * runs.take_while(|(old, new)| bytes(old) == bytes(new)).count();
    (start..old.len()).find(|&row| old[row] != new[row])
}
