//! One Bevy entity for each entity of a mirrored kind.

use std::collections::BTreeMap;

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;
use lockstride::Game;

use crate::Simulation;
use crate::track::Track;

/// Marks a twin, and leads to the game's entity. Observe its `Add` to give twins meshes or sprites.
///
/// A twin also has a `Transform`, and a `Name` if its entity has one. It is despawned when its entity goes.
#[derive(Component, Debug)]
pub struct Link {
    entity: lockstride::Entity,
    kind: &'static str,
    /// A restore gives handles out again, and only the kind or the name can tell that one now means something else.
    name: Option<Box<str>>,
}

impl Link {
    /// The game's entity.
    pub fn entity(&self) -> lockstride::Entity {
        self.entity
    }

    /// The name of its kind.
    pub fn kind(&self) -> &'static str {
        self.kind
    }

    fn holds(&self, game: &Game) -> bool {
        game.locate(self.entity).is_ok_and(|(table, _)| table.kind() == self.kind)
            && game.name_of(self.entity) == self.name.as_deref()
    }
}

#[derive(Debug, Default)]
pub(crate) struct Twins {
    by_handle: BTreeMap<lockstride::Entity, Entity>,
    /// The game's epoch when they last matched its entities.
    pub(crate) epoch: Option<u64>,
}

impl Twins {
    pub(crate) fn get(&self, entity: lockstride::Entity) -> Option<Entity> {
        self.by_handle.get(&entity).copied()
    }
}

type Links<'w, 's> = Query<'w, 's, (Entity, &'static Link), Allow<Disabled>>;

/// Despawns the twins whose entities have gone, and those of an earlier game. Then it spawns those that are missing.
pub(crate) fn reconcile(If(mut simulation): If<ResMut<Simulation>>, links: Links, mut commands: Commands) {
    if simulation.twins.epoch == Some(simulation.epoch()) && simulation.twins.by_handle.len() == links.count() {
        return;
    }
    let Simulation { game, mirrors, twins, .. } = &mut *simulation;
    twins.epoch = Some(game.epoch());
    twins.by_handle.retain(|_, twin| links.get(*twin).is_ok_and(|(_, link)| link.holds(game)));
    for (twin, _) in links.iter().filter(|(twin, link)| twins.get(link.entity) != Some(*twin)) {
        // It may be the child of one that has just gone.
        commands.entity(twin).try_despawn();
    }
    for (index, mirror) in mirrors.iter().enumerate() {
        for &entity in game.table(mirror.kind).map_or(&[][..], |table| table.entities()) {
            let is_missing = twins.get(entity).is_none();
            let Some(pose) = is_missing.then(|| mirror.read(game, entity)).flatten() else { continue };
            let link = Link { entity, kind: mirror.kind, name: game.name_of(entity).map(Box::from) };
            let body = (link, Track::at_rest(index, pose), mirror.place(pose, Transform::IDENTITY));
            // In one bundle, so that observers of the link see the name.
            let twin = match game.name_of(entity) {
                Some(name) => commands.spawn((body, Name::new(name.to_owned()))),
                None => commands.spawn(body),
            };
            twins.by_handle.insert(entity, twin.id());
        }
    }
}

pub(crate) fn clear(links: Links, mut commands: Commands) {
    links.iter().for_each(|(twin, _)| commands.entity(twin).try_despawn());
}
