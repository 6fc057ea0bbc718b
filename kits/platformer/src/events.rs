//! The events of a body.

use lockstride_engine::{Entity, record};

record! {
    /// A body jumped.
    #[non_exhaustive]
    pub struct Jumped = "platformer.jumped" {}

    /// A body that was in the air came down on a tile, a mover or another of its crowd.
    #[non_exhaustive]
    pub struct Landed = "platformer.landed" {
        /// How fast it was falling, in tiles a second.
        pub speed: f64,
    }

    /// A body was put too deep into solid tiles to be moved out.
    #[non_exhaustive]
    pub struct Embedded = "platformer.embedded" {}

    /// A body has fallen out of the level for good.
    #[non_exhaustive]
    pub struct Fell = "platformer.fell" {}

    /// A mover that pushes left a body no room. The body stays where it is, and the mover passes through it.
    #[non_exhaustive]
    pub struct Crushed = "platformer.crushed" {
        /// The mover.
        pub mover: Entity,
        /// The other mover, a body of its crowd, or [`Entity::NONE`] for tiles.
        pub against: Entity,
    }

    /// A body that was in no hazard met one, anywhere on its move.
    #[non_exhaustive]
    pub struct Hazard = "platformer.hazard" {
        /// The column and row of the first.
        pub tile: [i32; 2],
    }

    /// A body that was in no goal met one, anywhere on its move.
    #[non_exhaustive]
    pub struct Goal = "platformer.goal" {
        /// The column and row of the first.
        pub tile: [i32; 2],
    }
}
