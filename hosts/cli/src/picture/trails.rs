//! The paths of a few bodies, in bounded memory.

use lockstride::{Entity, World};

use super::area::Point;
use super::view::View;

/// More paths than this hide the level and each other.
const MAX_TRAILS: usize = 64;
/// The most points in all the trails together.
const MAX_POINTS: usize = 1 << 18;

pub(super) struct Trail {
    pub(super) body: Entity,
    pub(super) is_named: bool,
    pub(super) points: Vec<Point>,
}

#[derive(Default)]
pub(super) struct Trails {
    trails: Vec<Trail>,
    /// That of the world when it was last searched for bodies.
    epoch: Option<u64>,
    /// How often the trails have been thinned by half. Each time, half as many ticks are noted from then on.
    halvings: u32,
}

impl Trails {
    pub(super) fn iter(&self) -> std::slice::Iter<'_, Trail> {
        self.trails.iter()
    }

    pub(super) fn record(&mut self, world: &World, view: &dyn View) {
        if self.trails.len() < MAX_TRAILS && self.epoch.replace(world.epoch()) != Some(world.epoch()) {
            self.follow_newcomers(world, view);
        }
        if world.tick().trailing_zeros() >= self.halvings {
            self.extend(world, view);
        }
    }

    /// Leads each trail up to its body, whichever ticks were skipped.
    pub(super) fn finish(&mut self, world: &World, view: &dyn View) {
        self.extend(world, view);
    }

    /// Named bodies come first, and then an even sample of each kind.
    fn follow_newcomers(&mut self, world: &World, view: &dyn View) {
        let tables = view.kinds().iter().filter_map(|kind| world.table(kind).ok());
        let mut tables: Vec<_> = tables.collect();
        tables.sort_by_key(|table| table.len());
        self.follow(world.named().map(|(body, _)| body), world, view);
        for (index, table) in tables.iter().enumerate() {
            // The smallest kind goes first, so that what it leaves of its share goes to the crowds.
            let share = (MAX_TRAILS - self.trails.len()) / (tables.len() - index);
            self.follow(sample(table.entities(), share), world, view);
        }
    }

    fn follow(&mut self, bodies: impl Iterator<Item = Entity>, world: &World, view: &dyn View) {
        for body in bodies {
            if self.trails.len() == MAX_TRAILS {
                return;
            }
            if self.trails.iter().all(|trail| trail.body != body) && view.outline(world, body).is_some() {
                self.trails.push(Trail { body, is_named: world.name_of(body).is_some(), points: Vec::new() });
            }
        }
    }

    fn extend(&mut self, world: &World, view: &dyn View) {
        for trail in &mut self.trails {
            let centre = view.outline(world, trail.body).map(|outline| outline.centre());
            trail.points.extend(centre.filter(|centre| trail.points.last() != Some(centre)));
        }
        if self.trails.iter().map(|trail| trail.points.len()).sum::<usize>() > MAX_POINTS {
            self.halvings += 1;
            for trail in &mut self.trails {
                trail.points = trail.points.iter().copied().step_by(2).collect();
            }
        }
    }
}

/// At most `most` of the bodies, evenly spread.
pub(super) fn sample(bodies: &[Entity], most: usize) -> impl Iterator<Item = Entity> {
    let taken = most.min(bodies.len()) as u64;
    (0..taken).map(move |index| bodies[(index * bodies.len() as u64 / taken) as usize])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::picture::view_of;

    #[test]
    fn a_long_run_of_a_crowd_keeps_to_the_limits_and_to_its_ends() {
        let mut game = lockstride::loader()
            .load_str(
                r##"{"kits": [{"id": "physics.platformer"}], "level": {"rows": ["........", "........", "#-#-#-#-"]},
                     "entities": [{"kind": "platformer", "count": 100, "position": [2, 0], "bot": "wander"},
                                  {"kind": "platformer", "name": "last", "position": [4, 0], "bot": "wander"}]}"##,
            )
            .unwrap();
        let view = view_of(&game).unwrap();
        let mut trails = Trails::default();
        let named = game.find("last").unwrap();
        let start = view.outline(&game, named).unwrap().centre();
        for _ in 0..20_001 {
            trails.record(&game, &*view);
            game.step();
        }
        trails.finish(&game, &*view);

        assert!(trails.halvings > 0 && trails.iter().map(|trail| trail.points.len()).sum::<usize>() <= MAX_POINTS);
        assert_eq!((trails.iter().len(), trails.trails[0].body), (MAX_TRAILS, named));
        let points = &trails.trails[0].points;
        let end = view.outline(&game, named).unwrap().centre();
        assert_eq!((points.first(), points.last()), (Some(&start), Some(&end)));
    }
}
