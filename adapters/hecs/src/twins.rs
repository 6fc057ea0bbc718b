//! Which hecs entity stands for which row.

use std::ops::Range;

use lockstride_engine::{Entity, EntityMap, Error, Game};

use crate::link::{Link, Owner};

pub(crate) struct Twins {
    pub(crate) kind: String,
    pub(crate) owner: Owner,
    /// As of the last pull, less the twins that the host has since despawned.
    pub(crate) map: EntityMap<hecs::Entity>,
}

impl Twins {
    pub(crate) fn new(kind: String) -> Self {
        Self { kind, owner: Owner::new(), map: EntityMap::default() }
    }

    /// Each row with its twin, in the game's order.
    #[inline]
    pub(crate) fn iter(&self) -> impl Iterator<Item = (usize, hecs::Entity)> {
        self.map.handles().iter().enumerate().filter_map(|(row, twin)| Some((row, (*twin)?)))
    }

    /// Whether these rows of the game hold the entities that they held at the last pull.
    pub(crate) fn are_in_place(&self, game: &Game, rows: Range<usize>) -> bool {
        game.table(&self.kind).is_ok_and(|table| table.entities().get(rows.clone()) == Some(&self.map.entities()[rows]))
    }

    /// An entity's present row. After a restore its handle may have gone to another kind, and then it is stale here.
    pub(crate) fn row_of(&self, game: &Game, entity: Entity) -> Result<usize, Error> {
        let (table, row) = game.locate(entity)?;
        if table.kind() == self.kind { Ok(row) } else { Err(Error::Stale(entity)) }
    }

    /// Whether there is a link for each row. Only a mirror with no columns needs this: copying one counts them.
    pub(crate) fn are_all_linked(&self, ecs: &mut hecs::World) -> bool {
        let links = ecs.query_mut::<&Link>().into_iter().filter(|link| link.owner == self.owner);
        links.count() == self.map.entities().len()
    }

    /// Forgets the twins that the host has despawned, and returns their entities in the order of their handles.
    pub(crate) fn take_despawned(&mut self, ecs: &hecs::World) -> Vec<Entity> {
        let links = ecs.view::<&Link>();
        let mut despawned = Vec::new();
        self.map.retain(|entity, twin| {
            let is_linked = links.get(twin).is_some_and(|link| link.joins(self.owner, entity));
            if !is_linked {
                despawned.push(entity);
            }
            is_linked
        });
        despawned.sort_unstable();
        despawned
    }
}
