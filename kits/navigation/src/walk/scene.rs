//! What a walker's tick works with.

use lockstride_engine::{Entity, Name, Random, World, math};
use lockstride_spatial::materials::Materials;

use super::neighbours::Neighbours;
use crate::body::{Body, Class};
use crate::config::Config;
use crate::graph::Graph;
use crate::input::Pad;
use crate::kinds::Kind;
use crate::walker::Walker;

/// The seconds without progress after which a walker is stuck.
pub(super) const STUCK: f32 = 1.0;
/// The fewest reviews in a second.
const REVIEW_RATE: f64 = 10.0;

/// What is the same for all.
pub(super) struct Scene<'a> {
    pub(super) world: &'a World,
    pub(super) kind: &'a dyn Kind,
    pub(super) config: &'a Config,
    pub(super) materials: &'a Materials,
    pub(super) neighbours: &'a Neighbours,
    pub(super) pad: Pad,
    pub(super) dt: f64,
    /// The ticks from one review to the next: a power of two.
    pub(super) period: u64,
}

impl<'a> Scene<'a> {
    pub(super) fn new(world: &'a World, kind: &'a dyn Kind, neighbours: &'a Neighbours) -> Self {
        Self {
            world,
            kind,
            config: world.resource(),
            materials: world.resource(),
            neighbours,
            pad: Pad::of(&world[kind.name()], world.dt()),
            dt: world.dt(),
            period: 1 << ((world.tick_rate() / REVIEW_RATE) as u64).max(1).ilog2(),
        }
    }

    /// Walkers take turns, so that every tick has as many. The number of `reviews` is a power of two.
    #[inline]
    pub(super) fn is_due_every(&self, reviews: u64, entity: Entity) -> bool {
        self.world.tick().wrapping_add(entity.to_bits()) & (reviews * self.period - 1) == 0
    }
}

/// How an order ends.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum End {
    Arrived,
    Unreachable,
}

/// One walker's tick.
pub(super) struct Trip<'t, 'a> {
    pub(super) scene: &'t Scene<'t>,
    pub(super) graph: &'t Graph,
    pub(super) class: &'t Class,
    pub(super) entity: Entity,
    pub(super) body: &'t Body,
    pub(super) walker: Walker<'t, 'a>,
    /// Or 0 for that of its mode.
    pub(super) asked_speed: f64,
}

impl Trip<'_, '_> {
    /// A number from 0 up to 1 that it keeps for about half a second, to break a deadlock by.
    pub(super) fn whim(&self) -> f64 {
        let spell = self.scene.world.tick() / (6 * self.scene.period);
        Random::new(0, spell, const { Name::new("navigation.whim") }).unit(self.entity)
    }

    #[inline]
    pub(super) fn speed(&self) -> f64 {
        let agent = &self.graph.agent;
        if self.asked_speed > 0.0 { math::min(self.asked_speed, agent.run_speed) } else { agent.speed }
    }
}
