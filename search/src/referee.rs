//! What ends a run through a level.

use lockstride_character::character;
use lockstride_engine::{Entity, Event, Game, World};
use lockstride_modes::Zones;
use lockstride_modes::events::ZoneCrossed;
use lockstride_platformer as platformer;

/// How a run ended. Of two in one step, the greater counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum End {
    /// At a goal tile, or in a zone whose id or tag is `goal`.
    Goal,
    /// It fell out of the level.
    Fall,
    /// At a hazard tile, in a zone whose id or tag is `hazard`, or crushed.
    Hazard,
}

/// Tells from a game's events whose runs have ended.
#[derive(Clone, Debug)]
pub struct Referee {
    /// The bits of each id, in order.
    zones: Vec<(u64, End)>,
}

impl Referee {
    /// For the zones that a game has now.
    pub fn new(world: &World) -> Self {
        let mut zones = Vec::new();
        if let Some(all) = world.try_resource::<Zones>() {
            for (name, end) in [(Zones::HAZARD, End::Hazard), (Zones::GOAL, End::Goal)] {
                zones.extend(all.called(name).map(|(id, _)| (id.to_bits(), end)));
            }
        }
        zones.sort_by_key(|(id, _)| *id);
        zones.dedup_by_key(|(id, _)| *id);
        Self { zones }
    }

    /// The ends that the last step brought. A body may have several.
    pub fn ends(&self, game: &Game) -> impl Iterator<Item = (Entity, End)> {
        game.events().filter_map(|event| Some((event.entity(), self.end(&event)?)))
    }

    /// The one that counts of those that the last step brought to a body.
    pub(crate) fn end_of(&self, game: &Game, body: Entity) -> Option<End> {
        self.ends(game).filter(|(entity, _)| *entity == body).map(|(_, end)| end).max()
    }

    fn end(&self, event: &Event) -> Option<End> {
        if let Some(crossing) = event.get::<ZoneCrossed>() {
            let place = self.zones.binary_search_by_key(&crossing.zone.to_bits(), |(id, _)| *id).ok()?;
            return crossing.entered.then_some(self.zones[place].1);
        }
        let is_crush = event.get::<platformer::Crushed>().is_some() || event.get::<character::Crushed>().is_some();
        if is_crush || event.get::<platformer::Hazard>().is_some() {
            Some(End::Hazard)
        } else if event.get::<platformer::Fell>().is_some() || event.get::<character::Fell>().is_some() {
            Some(End::Fall)
        } else {
            event.get::<platformer::Goal>().map(|_| End::Goal)
        }
    }
}
