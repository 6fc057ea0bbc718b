//! An entry of the registry `playfields`.

use crate::{Barriers, Bounds, Depth, Rooms, Web, Well, Wrap};

pub(crate) const REGISTRY: &str = "playfields";

/// An entry of a game's `playfields`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is the type of its name")]
pub enum Playfield {
    Wrap(Wrap),
    Bounds(Bounds),
    Well(Well),
    Web(Web),
    Depth(Depth),
    Rooms(Rooms),
    Barriers(Barriers),
}
