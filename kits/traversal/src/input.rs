//! In every move, `crouch` and `move_down` both mean down.

use lockstride_character::character::{CROUCH, JUMP};
use lockstride_character::moves::Actor;

pub(crate) fn holds_down(actor: &Actor) -> bool {
    actor.held & (CROUCH | actor.modes.move_down()) != 0
}

pub(crate) fn presses_down(actor: &Actor) -> bool {
    actor.pressed & (CROUCH | actor.modes.move_down()) != 0
}

/// For a `vertical` mode, in which the controller would crouch.
pub(crate) fn descend_on_crouch(actor: &mut Actor) {
    actor.wish.climb = f64::from(i8::from(actor.held & JUMP != 0) - i8::from(holds_down(actor)));
    actor.wish.crouch = false;
}
