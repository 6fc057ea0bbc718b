//! What the modes of the built-in moves have in common.

use lockstride_character::moves::MoveSpec;

/// What such a mode leaves out it has from `walk`, its gravity too. With a `runSpeed` of 0, `sprint` changes nothing.
/// It has no `fallGravity`, by which a swing would gain height.
pub(crate) fn driven(id: &str, is_enabled: bool) -> MoveSpec {
    MoveSpec::driven(id).with("enabled", is_enabled).with("runSpeed", 0.0).with("jump", true).with("fallGravity", 1.0)
}
