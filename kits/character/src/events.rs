//! What the controller reports.

use lockstride_engine::{Entity, record};
use lockstride_physics_3d::capsule::Crush;

record! {
    /// A character jumped.
    #[derive(Default)]
    #[non_exhaustive]
    pub struct Jumped = "character.jumped" {}

    /// A character that was in the air came down on something.
    #[non_exhaustive]
    pub struct Landed = "character.landed" {
        /// How fast it was falling, in metres a second.
        pub speed: f64,
    }

    /// A platform left a character no room. The character stays where it is, and the platform passes through it.
    #[non_exhaustive]
    pub struct Crushed = "character.crushed" {
        /// The platform that moved.
        pub platform: Entity,
        /// The other piece or platform, or [`Entity::NONE`] for the level.
        pub against: Entity,
    }

    /// A character was put too deep into something to be moved out.
    #[derive(Default)]
    #[non_exhaustive]
    pub struct Embedded = "character.embedded" {}

    /// A character has fallen well below all that could catch it.
    #[derive(Default)]
    #[non_exhaustive]
    pub struct Fell = "character.fell" {}
}

impl Landed {
    /// For a kit that drives the capsule, and so sends the event itself.
    pub fn new(speed: f64) -> Self {
        Self { speed }
    }
}

impl From<Crush> for Crushed {
    fn from(crush: Crush) -> Self {
        Self { platform: crush.platform, against: crush.against }
    }
}
