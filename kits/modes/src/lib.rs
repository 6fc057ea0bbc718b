//! Movement modes, triggers and zones, for any kind of body.

pub mod wander;
