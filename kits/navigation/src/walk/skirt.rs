//! The way round bodies that stand together. Their edge has pockets, and sampled turns lead into those.
//!
//! A walker that is stuck there keeps the edge at one hand, as in the bug algorithms, until that leads toward its goal or it is
//! nearer to it than ever.

use glam::{DVec2, Vec2, Vec3Swizzles};

use super::neighbours::SIGHT;
use super::scene::Trip;
use crate::graph::Spot;

/// The ways that it weighs, which are 30 degrees apart.
const WAYS: usize = 12;
const NEXT_WAY: Vec2 = Vec2::new(0.866, 0.5);

impl Trip<'_, '_> {
    /// The way to go, or nothing once it has left the edge. `hand` is 1 if it turns right to get clear, and -1 if left.
    #[cold]
    pub(super) fn skirt(&self, here: Spot, direction: DVec2, hand: &mut i8) -> Option<DVec2> {
        let body = self.body;
        let turn = NEXT_WAY * Vec2::new(1.0, f32::from(*hand));
        let heading = body.heading.try_normalize().unwrap_or(direction.as_vec2());
        // From a little toward the edge, round by the open side.
        let mut way = (turn * Vec2::new(1.0, -1.0)).rotate(heading);
        let ways: [Vec2; WAYS] = std::array::from_fn(|_| {
            let next = turn.rotate(way);
            std::mem::replace(&mut way, next)
        });

        let mut is_shut = [false; WAYS];
        let mut is_at_edge = false;
        self.scene.neighbours.visit(body.feet.xz(), SIGHT * self.graph.agent.radius, |other| {
            if other.is_going() || other.entity == self.entity || !other.is_level_with(body) {
                return;
            }
            let offset = (other.feet - body.feet).xz().as_vec2();
            let span = 1.05 * (body.radius + other.radius);
            is_at_edge = true;
            for (way, is_shut) in ways.iter().zip(&mut is_shut) {
                *is_shut |= way.dot(offset) > 0.0 && way.dot(offset) < 1.5 * span && way.perp_dot(offset).abs() < span;
            }
        });
        let way = ways[is_shut.iter().position(|is_shut| !is_shut).filter(|_| is_at_edge)?].as_dvec2();
        if self.is_open_toward(here, way) {
            // Once the edge leads toward its goal it is round, and would only go on to circle them.
            return Some(way).filter(|way| way.dot(direction) < 0.95);
        }
        // They stand right up to a wall, so it tries their other end.
        *hand = -*hand;
        Some(-heading.as_dvec2()).filter(|back| self.is_open_toward(here, *back))
    }
}
