//! The `gravity` of a zone.

use glam::DVec3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Gravity {
    pub(super) pull: Pull,
    pub(super) priority: i32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Pull {
    /// Of length 1.
    Along(DVec3),
    Toward(DVec3),
}
