//! Queries of a whole game, which can hit its characters as well as its triangles.

use glam::DVec3;
use lockstride_engine::{Entity, StandardFloats, World};
use lockstride_spatial::cache::RevisionCache;
use lockstride_spatial::layers::QueryOptions;

use crate::geometry::Filter;
use crate::{Capsule, CapsuleHash, Contact, Frame, Geometry, Hit, PlacedCapsule, View};

/// Ray casts, capsule casts and overlaps with options. All that it takes and gives is on the world's axes.
///
/// ```
/// # use lockstride_engine::World;
/// # use lockstride_physics_3d::{Hit, WorldQuery};
/// # use lockstride_spatial::layers::{Ignores, Layer, QueryOptions};
/// fn shoot(world: &World, eye: [f64; 3], aim: [f64; 3]) -> Option<Hit> {
///     let mut options = QueryOptions::default();
///     options.ignores = Ignores::new([Layer::new("foliage")]);
///     options.characters = true;
///     WorldQuery::new(world, options).raycast(eye, aim, 100.0)
/// }
/// ```
///
/// # Panics
/// A query for `characters` does, within a parallel system that moves them.
#[derive(Clone, Copy)]
pub struct WorldQuery<'a> {
    world: &'a World,
    options: QueryOptions,
    frame: Frame,
    except: Entity,
}

/// The characters that queries can hit, as a resource which their kit adds.
///
/// Their spatial hash is built by the first query after they have changed, so a game that never asks pays nothing.
pub struct CapsuleSource {
    revision: fn(&World) -> u64,
    fill: fn(&World, &mut CapsuleHash),
    cache: RevisionCache<u64, CapsuleHash>,
}

impl CapsuleSource {
    /// `revision` must grow whenever `fill` would [rebuild](CapsuleHash::rebuild) with other capsules.
    pub fn new(revision: fn(&World) -> u64, fill: fn(&World, &mut CapsuleHash)) -> Self {
        Self { revision, fill, cache: RevisionCache::default() }
    }

    fn with_hash(&self, world: &World, work: &mut dyn FnMut(&CapsuleHash)) {
        self.cache.with((self.revision)(world), |hash| (self.fill)(world, hash), work);
    }
}

impl<'a> WorldQuery<'a> {
    /// For a game with the kit `physics.world`.
    pub fn new(world: &'a World, options: QueryOptions) -> Self {
        Self { world, options, frame: Frame::UPRIGHT, except: Entity::NONE }
    }

    /// With capsules that stand along the up of a frame.
    #[must_use]
    pub fn in_frame(self, frame: Frame) -> Self {
        Self { frame, ..self }
    }

    /// Without one character, piece or platform, such as the one who shoots.
    #[must_use]
    pub fn except(self, entity: Entity) -> Self {
        Self { except: entity, ..self }
    }

    /// As [`View::raycast`]. It passes out of any character that it starts in.
    pub fn raycast(&self, origin: [f64; 3], direction: [f64; 3], reach: f64) -> Option<Hit> {
        let _floats = StandardFloats::enter();
        let hit = self.view().in_frame(&Frame::UPRIGHT).raycast(origin, direction, reach);
        self.or_a_character(hit, &self.placed(Capsule { radius: 0.0, height: 0.0 }, origin), direction, reach)
    }

    /// As [`View::cast_capsule`]. It passes out of any character that it starts in.
    pub fn cast_capsule(&self, capsule: Capsule, feet: [f64; 3], direction: [f64; 3], reach: f64) -> Option<Hit> {
        let _floats = StandardFloats::enter();
        let hit = self.view().cast_capsule(capsule, self.frame.to_local(feet), self.frame.to_local(direction), reach);
        self.or_a_character(hit.map(|hit| hit.to_world(&self.frame)), &self.placed(capsule, feet), direction, reach)
    }

    /// As [`View::overlap`].
    pub fn overlap(&self, capsule: Capsule, feet: [f64; 3], contacts: &mut Vec<Contact>) {
        let _floats = StandardFloats::enter();
        self.view().overlap(capsule, self.frame.to_local(feet), contacts);
        contacts.iter_mut().for_each(|contact| *contact = contact.to_world(&self.frame));
        let capsule = self.placed(capsule, feet);
        if let Some(characters) = self.characters(&capsule) {
            characters.with_hash(self.world, &mut |hash| hash.overlap(&capsule, self.except, contacts));
            // The hash's order is not the rows', so it must settle no tie.
            let rank = |it: &Contact| (!it.depth.to_bits(), it.entity, it.point.map(f64::to_bits));
            contacts.sort_unstable_by_key(rank);
        }
    }

    fn or_a_character(&self, hit: Option<Hit>, capsule: &PlacedCapsule, way: [f64; 3], reach: f64) -> Option<Hit> {
        let reach = hit.map_or(reach, |hit| hit.distance);
        let mut nearer = None;
        if let Some(characters) = self.characters(capsule).filter(|_| reach >= 0.0)
            && let Some(direction) = DVec3::from(way).try_normalize()
        {
            characters.with_hash(self.world, &mut |hash| nearer = hash.cast(capsule, self.except, direction, reach));
        }
        nearer.or(hit)
    }

    fn characters(&self, capsule: &PlacedCapsule) -> Option<&CapsuleSource> {
        self.world
            .try_resource()
            .filter(|_| self.options.characters && capsule.bounds().iter().all(|it| it.is_finite()))
    }

    fn view(&self) -> View<'_> {
        let view = self.world.resource::<Geometry>().view().with_filter(Filter::Without([self.except; 2]));
        view.in_frame(&self.frame).ignoring(&self.options.ignores)
    }

    fn placed(&self, capsule: Capsule, feet: [f64; 3]) -> PlacedCapsule {
        PlacedCapsule::new(Entity::NONE, capsule, feet, self.frame.up())
    }
}
