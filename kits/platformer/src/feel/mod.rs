//! What makes a platformer feel good. Each is off by default, and takes a body off the vector path only while it acts.

pub(crate) mod corner;
pub(crate) mod crouch;
pub(crate) mod jumps;
pub(crate) mod ledge;
