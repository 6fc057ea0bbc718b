//! The hook and the events of modes and zones.

use lockstride_engine::{Entity, Name, record};

record! {
    /// A body's feet entered or left a zone.
    #[non_exhaustive]
    pub struct ZoneCrossed = "character.zone" {
        /// The zone's id.
        pub zone: Name,
        /// False if they left it.
        pub entered: bool,
    }

    /// The hook that is asked before a mode changes. An answer may cancel the change, or set `to` to redirect it.
    #[non_exhaustive]
    pub struct ModeChange = "character.mode" {
        /// The body.
        pub entity: Entity,
        /// The id of its mode.
        pub from: Name,
        /// The id of the mode that it is about to enter.
        pub to: Name,
        /// The trigger, such as `air` or `volume:water`, or what the caller gave.
        pub reason: Name,
        /// The kit that asks, or [`CONTROLLER`].
        pub owner: Name,
    }

    /// A body's mode changed.
    #[non_exhaustive]
    pub struct ModeChanged = "character.mode" {
        /// The body.
        pub entity: Entity,
        /// The id of the mode that it left.
        pub from: Name,
        /// The id of the mode that it entered.
        pub to: Name,
        /// The trigger, such as `air` or `volume:water`, or what the caller gave.
        pub reason: Name,
        /// The kit that entered it, or [`CONTROLLER`].
        pub owner: Name,
        /// The index of the mode that it entered.
        pub index: u32,
        /// Its [`MODE_SEQ`] now.
        pub seq: u32,
    }
}

/// The owner of a mode that no kit entered.
pub const CONTROLLER: Name = Name::new("controller");
