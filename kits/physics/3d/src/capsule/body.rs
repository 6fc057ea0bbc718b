//! What goes into a move, and what comes out.

use lockstride_engine::Entity;

use crate::geometry::Filter;
use crate::{Contact, Geometry};

/// What the mover knows of a body between moves.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Body {
    /// The feet.
    pub position: [f64; 3],
    /// The mover only takes from it what goes into a surface.
    pub velocity: [f64; 3],
    /// What it stands on. Set it to `None` after a teleport.
    pub ground: Option<Ground>,
    /// The platform that has crushed it, which it passes through until the two are apart.
    pub crushed_by: Entity,
    /// Whether it may be wholly inside a solid, where it touches nothing. Set it after a teleport, and a move will
    /// look.
    pub is_displaced: bool,
}

impl Body {
    /// A body at rest, in the air.
    pub fn new(position: [f64; 3]) -> Self {
        Self { position, velocity: [0.0; 3], ground: None, crushed_by: Entity::NONE, is_displaced: true }
    }

    /// Whether it must still be as free as its last move left it.
    pub(super) fn is_undisturbed(&self, geometry: &Geometry) -> bool {
        !self.is_displaced && !geometry.has_arrivals && geometry.platforms.list().is_empty()
    }

    #[inline]
    pub(super) fn filter(&self) -> Filter {
        Filter::Without([self.crushed_by; 2])
    }

    /// Its ground, if that is what has crushed it. That still holds it up, or it would drop through a lift that stops.
    #[inline]
    pub(super) fn crushing_floor(&self) -> Option<Ground> {
        if self.crushed_by == Entity::NONE {
            None
        } else {
            self.ground.filter(|ground| ground.entity == self.crushed_by)
        }
    }
}

/// What a body stands on.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ground {
    /// The normal of the surface. On a stair's edge it is the tread's.
    pub normal: [f32; 3],
    /// The height above the feet from which steps are measured: that of the last point where they were supported.
    pub foothold: f32,
    /// The piece or platform, or [`Entity::NONE`] for the level.
    pub entity: Entity,
    /// Its index among the game's materials.
    pub material: u8,
}

impl Ground {
    /// Ground that was kept from an earlier move. Its material is the default.
    pub fn new(normal: [f32; 3], foothold: f32, entity: Entity) -> Self {
        Self { normal, foothold, entity, material: 0 }
    }
}

/// What a move ran into.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    /// The wall or ceiling that it hit hardest.
    pub bump: Option<Contact>,
    /// How fast it was going into that.
    pub bump_speed: f64,
    /// Whether it is too deep in something to be moved out, and so stayed where it was.
    pub is_embedded: bool,
}
