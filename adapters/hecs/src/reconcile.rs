//! Spawning and despawning twins, so that each row of the game has one.

use hecs::EntityBuilder;
use lockstride_engine::{Entity, Game, Table};

use crate::binding::Binding;
use crate::link::{Link, Owner};
use crate::twins::Twins;

/// A mirror's table and bindings, with the twins that are to match them.
pub(crate) struct Reconciler<'a> {
    pub(crate) game: &'a Game,
    pub(crate) table: &'a Table,
    pub(crate) bindings: &'a [Box<dyn Binding>],
    pub(crate) twins: &'a mut Twins,
}

impl Reconciler<'_> {
    /// Follows the game's spawns, despawns and restores.
    pub(crate) fn follow_game(&mut self, ecs: &mut hecs::World) {
        let owner = self.twins.owner;
        self.twins.map.remove_gone(self.game, self.table, |entity, twin| {
            if is_linked(ecs, twin, owner, entity) {
                ecs.despawn(twin).ok();
            }
        });

        let mut builder = EntityBuilder::new();
        self.twins.map.place_changed(|row, entity, twin| {
            let link = Link { entity, row: row as u32, owner };
            if let Some(twin) = twin.filter(|&twin| is_linked(ecs, twin, owner, entity)) {
                ecs.insert_one(twin, link).ok();
                return twin;
            }
            self.bindings.iter().for_each(|binding| binding.build(self.table, row, &mut builder));
            ecs.spawn(builder.add(link).build())
        });
    }

    /// Undoes what the host did to the twins' make-up: each row gets back its twin, and each twin its components.
    pub(crate) fn repair(&mut self, ecs: &mut hecs::World) {
        let is_stray = |(twin, link): &(hecs::Entity, &Link)| {
            link.owner == self.twins.owner && self.twins.map.handles().get(link.row as usize) != Some(&Some(*twin))
        };
        let strays = ecs.query_mut::<(hecs::Entity, &Link)>().into_iter().filter(is_stray);
        for stray in strays.map(|(twin, _)| twin).collect::<Vec<_>>() {
            ecs.despawn(stray).ok();
        }

        self.twins.take_despawned(ecs);
        self.follow_game(ecs);

        let mut builder = EntityBuilder::new();
        for (row, twin) in self.twins.iter() {
            if !self.bindings.iter().all(|binding| has_component(ecs, twin, &**binding)) {
                self.bindings.iter().for_each(|binding| binding.build(self.table, row, &mut builder));
                ecs.insert(twin, builder.build()).ok();
            }
        }
    }

    /// Makes one of the host's entities the twin of the table's last row, which is new.
    pub(crate) fn adopt(&mut self, twin: hecs::Entity, ecs: &mut hecs::World) {
        let row = self.table.len() - 1;
        let entity = self.table.entities()[row];
        let mut builder = EntityBuilder::new();
        self.bindings.iter().for_each(|binding| binding.build(self.table, row, &mut builder));
        builder.add(Link { entity, row: row as u32, owner: self.twins.owner });
        ecs.insert(twin, builder.build()).ok();
        self.twins.map.insert(entity, twin);
    }
}

/// A twin's handle alone proves nothing: after `hecs::World::clear` it may be that of any other entity.
fn is_linked(ecs: &mut hecs::World, twin: hecs::Entity, owner: Owner, entity: Entity) -> bool {
    ecs.query_one_mut::<&Link>(twin).is_ok_and(|link| link.joins(owner, entity))
}

fn has_component(ecs: &hecs::World, twin: hecs::Entity, binding: &dyn Binding) -> bool {
    ecs.entity(twin).is_ok_and(|twin| twin.component_types().any(|component| component == binding.component()))
}
