//! The columns and events of a craft.

use lockstride_engine::math::clamp;
use lockstride_engine::{Column, Name, columns, record};

use crate::circle::Point;
use crate::options::MAX;

/// The name of the kind.
pub const KIND: &str = "craft";

pub(crate) const LIMIT: i64 = MAX as i64;
pub(super) const DEFAULT_THRUST: f64 = 200.0;
pub(super) const MOVE: [Column<f32>; 2] = [Column::new("input.move_x@1"), Column::new("input.move_y@1")];

columns! {
    pub(super) fn columns();

    /// Its centre.
    pub const POSITION: [f64; 2] = "arena.position@1", unit = "units", range = [-MAX, MAX];
    /// Its velocity.
    pub const VELOCITY: [f64; 2] = "arena.velocity@1", unit = "units/s", range = [-MAX, MAX];
    /// Its radius.
    pub const RADIUS: f64 = "arena.radius@1", unit = "units", range = [0.0, MAX];
    /// Its depth plane. Crafts on different planes never meet.
    pub const PLANE: u32 = "arena.plane@1";
    /// Its acceleration while `move_x` or `move_y` is 1.
    pub const THRUST: f64 = "arena.thrust@1", unit = "units/s^2", default = DEFAULT_THRUST, range = [0.0, MAX];
    /// Which list of playfields it is in.
    pub(super) const LIST: u32 = "arena.playfields@1", read_only = true;
}

record! {
    /// A craft met an edge of a bounded arena or of an inner box.
    #[non_exhaustive]
    pub struct Contacted = "arena.contact" {
        /// `left`, `right`, `top` or `bottom`.
        pub edge: Name,
        /// `block`, `bounce`, `wrap` or `kill`.
        pub rule: Name,
        /// The speed into the edge, relative to it and before any bounce.
        pub speed: f64,
    }

    /// A craft's centre came within the radius of a well.
    #[non_exhaustive]
    pub struct Swallowed = "arena.swallowed" {
        /// The well's id.
        pub well: Name,
    }
}

/// The columns of a chunk.
pub(super) struct Crafts<'a> {
    pub(super) position: &'a mut [Point],
    pub(super) velocity: &'a mut [Point],
    pub(super) radius: &'a [f64],
    pub(super) thrust: &'a [f64],
    pub(super) axes: [&'a [f32]; 2],
    pub(super) dt: f64,
}

#[inline(always)]
pub(super) fn steering(axis: f32, thrust: f64) -> f64 {
    f64::from(clamp(axis, -1.0, 1.0)) * thrust + 0.0
}
