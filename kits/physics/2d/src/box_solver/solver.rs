//! The order of one body's step.

use lockstride_engine::Entity;
use lockstride_spatial::lanes::IS_DOWNLOADED;

use super::collider::Collider;
use super::request::{Contacts, Outcome, Request};
use super::scene::Scene;
use super::settings::Settings;
use super::triggers;
use crate::mover::Near;
use crate::rect::{X, Y};
use crate::tiles::Footing;

/// Moves boxes of one sort through a scene. It holds no state, and is cheap to make.
#[derive(Clone, Copy)]
pub struct BoxSolver<'a> {
    pub(super) scene: Scene<'a>,
    pub(super) settings: &'a Settings,
}

impl<'a> BoxSolver<'a> {
    /// For the bodies that have these settings.
    #[inline]
    pub fn new(scene: Scene<'a>, settings: &'a Settings) -> Self {
        Self { scene, settings }
    }

    /// Whether a box reaches into a solid tile or shape.
    #[inline]
    pub fn is_in_solid(&self, position: [f64; 2]) -> bool {
        self.scene.tiles.blocks(self.settings.rect_at(position))
    }

    /// The first mover that pushes, of those that reach into a box.
    pub fn pusher_at(&self, position: [f64; 2]) -> Option<Entity> {
        self.scene.pushers_in(self.settings.rect_at(position)).next().map(|pusher| pusher.entity)
    }

    /// The nearest place where a box is in no solid tile or shape, which is mostly where it is. It looks two tiles far
    /// at most, and `None` means that the box is embedded.
    #[inline]
    pub fn depenetrate(&self, position: [f64; 2]) -> Option<[f64; 2]> {
        if !self.is_in_solid(position) {
            return Some(position);
        }
        self.scene.tiles.nearest_free(self.settings.rect_at(position)).map(|free| free.min)
    }

    /// Depenetration from any depth, and from under the level, to a place over safe ground if there is one. It is for a
    /// level that has changed around a box, and too slow for every step.
    pub fn rescue(&self, position: [f64; 2]) -> Option<[f64; 2]> {
        self.scene.tiles.rescue(self.settings.rect_at(position)).map(|free| free.min)
    }

    /// Moves one body for one tick.
    #[inline]
    pub fn solve(&self, request: &Request) -> Outcome {
        if IS_DOWNLOADED || self.scene.tiles.shapes.is_some() || self.settings.steps_on_whole_tiles() {
            self.solve_among_shapes(request)
        } else {
            self.solve_among_whole_tiles(request)
        }
    }

    #[inline(never)]
    fn solve_among_shapes(&self, request: &Request) -> Outcome {
        self.step::<true>(request)
    }

    #[inline(never)]
    fn solve_among_whole_tiles(&self, request: &Request) -> Outcome {
        self.step::<false>(request)
    }

    #[inline(always)]
    fn step<const SHAPES: bool>(&self, request: &Request) -> Outcome {
        let velocity = request.velocity;
        let dt = self.scene.world.dt();
        let shift = velocity.map(|speed| speed * dt);
        let carrier = self.scene.mover(request.carrier);
        let mut near = Near::new();
        let mut collider = Collider::<SHAPES>::new(self.scene, self.settings, request, shift, carrier, &mut near);

        // The carry comes first, so that a wall of the same lift finds the rider already gone from its way.
        let was_carried_into_wall = carrier.is_some_and(|carrier| collider.ride(carrier));
        let crush = collider.give_way(request.was_crushed);
        if let Some(x) = request.sidestep {
            collider.shove(X, x + (collider.rect.min[X] - request.position[X]), Entity::NONE);
        }

        collider.set_out(shift);
        let stop = if collider.is_among_shapes(shift) {
            let walks = request.was_grounded && shift[Y] > 0.0 && request.snaps_to_ground;
            collider.move_among_shapes(velocity, shift, if walks { Footing::Walking } else { Footing::Airborne })
        } else {
            collider.move_among_tiles(velocity, shift)
        };

        let was_inside = [request.was_in_hazard, request.was_in_goal];
        let (entered, [is_in_hazard, is_in_goal]) = triggers::find(&collider, was_inside).unwrap_or_default();
        Outcome {
            position: collider.rect.min,
            contacts: Contacts { wall: stop.wall, floor: stop.floor, ceiling: stop.ceiling },
            walls: collider.walls(stop.wall || request.was_at_wall && velocity[X] == 0.0),
            carrier: stop.carrier,
            was_carried_into_wall,
            crush,
            is_crushed: (request.was_crushed || crush.is_some()) && collider.is_in_a_pusher(),
            entered,
            is_in_hazard,
            is_in_goal,
        }
    }
}
