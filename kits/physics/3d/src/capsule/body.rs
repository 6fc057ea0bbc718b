//! What goes into a move, and what comes out.

use lockstride_engine::Entity;

use super::Mover;
use crate::geometry::Filter;
use crate::{Contact, Frame, Geometry, View};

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

    /// A body of the world, on the axes of a frame.
    #[must_use]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn to_local(mut self, frame: &Frame) -> Self {
        if frame.is_upright() {
            return self;
        }
        self.position = frame.to_local(self.position);
        self.velocity = frame.velocity_to_local(self.velocity);
        self.ground = self.ground.map(|ground| Ground { normal: frame.normal_to_local(ground.normal), ..ground });
        self
    }

    /// The way back. `before` is where it was in the world, which it keeps to the bit if it has not moved.
    #[must_use]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn to_world(mut self, frame: &Frame, before: [f64; 3]) -> Self {
        if frame.is_upright() {
            return self;
        }
        self.position = if self.position == frame.to_local(before) { before } else { frame.to_world(self.position) };
        self.velocity = frame.to_world(self.velocity).map(|part| part + 0.0);
        self.ground = self.ground.map(|ground| Ground { normal: frame.normal_to_world(ground.normal), ..ground });
        self
    }

    /// Whether it must still be as free as its last move left it.
    pub(super) fn is_undisturbed(&self, geometry: &Geometry) -> bool {
        !self.is_displaced && !geometry.has_arrivals && geometry.platforms.list().is_empty()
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

impl Mover {
    /// Without what has crushed the body.
    #[inline]
    pub(super) fn view_for<'a>(&'a self, geometry: &'a Geometry, body: &Body) -> View<'a> {
        self.view(geometry).with_filter(Filter::Without([body.crushed_by; 2]))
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
    /// True only if its head can swing by [`HEADROOM`](Self::HEADROOM) about its foot and touch nothing. That spares a body whose
    /// up turns a look for room. A mover that is upright never says so.
    pub has_headroom: bool,
}

impl Outcome {
    /// In metres.
    pub const HEADROOM: f32 = 0.015;
}
