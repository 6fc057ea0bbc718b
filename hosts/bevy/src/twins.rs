//! One Bevy entity for each entity of a mirrored kind.

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;
use lockstride::EntityMap;

use crate::interpolation::Interpolation;
use crate::{Link, Simulation};

type Links<'w, 's> = Query<'w, 's, (Entity, &'static Link), Allow<Disabled>>;

/// Despawns the twins whose entities have gone, and those of an earlier game. Then it spawns those that are missing.
pub(crate) fn reconcile(If(mut simulation): If<ResMut<Simulation>>, links: Links, mut commands: Commands) {
    let twin_count: usize = simulation.twins.iter().map(|twins| twins.entities().len()).sum();
    if simulation.reconciled_epoch == Some(simulation.epoch()) && twin_count == links.count() {
        return;
    }
    simulation.reconciled_epoch = Some(simulation.epoch());

    let Simulation { game, mirrors, twins, .. } = &mut *simulation;
    for (mirror, twins) in mirrors.iter().zip(twins) {
        twins.retain(|_, twin| links.get(twin).is_ok_and(|(_, link)| link.has_same_name(game)));
        match game.table(mirror.kind) {
            // Their twins are despawned below, with every other that no map has.
            Ok(table) => twins.remove_gone(game, table, |_, _| ()),
            Err(_) => *twins = EntityMap::default(),
        }
    }
    for (twin, _) in links.iter().filter(|(twin, link)| simulation.twin(link.entity()) != Some(*twin)) {
        // It may be the child of one that has just gone.
        commands.entity(twin).try_despawn();
    }
    spawn_missing(&mut simulation, &mut commands);
}

fn spawn_missing(Simulation { game, mirrors, twins, .. }: &mut Simulation, commands: &mut Commands) {
    for (index, (mirror, twins)) in mirrors.iter().zip(twins).enumerate() {
        let mut spawn = |entity| {
            let pose = mirror.read(game, entity).unwrap_or_default();
            let link = Link::new(game, entity, mirror.kind);
            let body = (link, Interpolation::at_rest(index, pose), mirror.place(pose, Transform::IDENTITY));
            // In one bundle, so that observers of the link see the name.
            match game.name_of(entity) {
                Some(name) => commands.spawn((body, Name::new(name.to_owned()))).id(),
                None => commands.spawn(body).id(),
            }
        };
        twins.place_changed(|_, entity, twin| twin.unwrap_or_else(|| spawn(entity)));
    }
}

pub(crate) fn clear(links: Links, mut commands: Commands) {
    links.iter().for_each(|(twin, _)| commands.entity(twin).try_despawn());
}
