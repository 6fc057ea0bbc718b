//! What layered moves and root motion do to a character.

use glam::DVec3;
use lockstride_physics_3d::capsule::{Body, Outcome};

/// All of them together, for one step.
#[derive(Clone, Copy)]
pub(crate) struct Layer {
    /// It moves the body, and is never part of that body's own velocity.
    pub(crate) velocity: DVec3,
    /// The share of its own motion that they do not override.
    pub(crate) kept: f64,
}

impl Layer {
    pub(crate) const NONE: Self = Self { velocity: DVec3::ZERO, kept: 1.0 };

    pub(crate) fn overrides(&self) -> bool {
        self.kept < 1.0
    }

    /// Takes what is overridden out of a body's own velocity.
    pub(crate) fn slow(&self, body: &mut Body) {
        if self.overrides() {
            // The sum leaves no negative zero.
            body.velocity = body.velocity.map(|part| part * self.kept + 0.0);
        }
    }

    /// The solver knows only of the body's own speed into a wall.
    pub(crate) fn add_to_bump(&self, outcome: &mut Outcome) {
        let inward = outcome.bump.map_or(0.0, |bump| -self.velocity.dot(bump.normal.map(f64::from).into()));
        if inward > 0.0 {
            outcome.bump_speed += inward;
        }
    }
}
