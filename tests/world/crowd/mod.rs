//! Characters that are solid to each other.

mod heaps;
mod many;
mod random_play;
mod rig;
mod two;
