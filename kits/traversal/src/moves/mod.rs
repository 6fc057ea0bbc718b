//! The moves, one to a file. Each is its settings and what they do.

mod climb;
mod dash;
mod fly;
mod glide;
mod grapple;
mod grind;
mod ledge;
mod slide;
mod swim;

use lockstride_engine::{Setup, Table};

use crate::actor::Actor;
use crate::hold::Hold;
pub(crate) use climb::Climb;
pub use dash::DASH_CHARGES;
pub(crate) use dash::Dash;
pub(crate) use fly::Fly;
pub(crate) use glide::Glide;
pub(crate) use grapple::Grapple;
pub(crate) use grind::Grind;
pub(crate) use ledge::Ledge;
pub(crate) use slide::{Slide, is_deflected};
pub use swim::Drowned;
pub(crate) use swim::Swim;

/// Columns hold these numbers, so they never change. New modes get their indexes in this order.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Id {
    Climb = 1,
    Ledge,
    Swim,
    Glide,
    Slide,
    Dash,
    Grapple,
    Grind,
    Fly,
}

impl Id {
    pub(crate) const COUNT: usize = 9;

    /// The id of its mode.
    pub(crate) fn name(self) -> &'static str {
        ["climb", "ledge", "swim", "glide", "slide", "dash", "grapple", "grind", "fly"][self as usize - 1]
    }

    /// Whether the controller has a mode of that name too.
    pub(crate) fn is_preset(self) -> bool {
        matches!(self, Self::Swim | Self::Glide | Self::Fly)
    }

    /// Whether it holds on to a wall.
    pub(crate) fn clings(self) -> bool {
        matches!(self, Self::Climb | Self::Ledge)
    }

    /// Whether it tries a move, and goes back to where it was if that loses its hold.
    pub(crate) fn takes_moves_back(self) -> bool {
        self.clings() || self == Self::Grapple
    }

    /// Whether it sets the velocity with no regard for what that was. One that the game writes then knocks it off.
    pub(crate) fn dictates_velocity(self) -> bool {
        self.clings() || matches!(self, Self::Dash | Self::Grind)
    }

    pub(crate) fn bit(self) -> u16 {
        1 << self as u16
    }
}

/// What a move's mode starts out as.
pub(crate) struct Spec {
    pub(crate) is_enabled: bool,
    /// `speed` and `runSpeed`.
    pub(crate) speeds: [f64; 2],
    /// Whether gravity acts in it.
    pub(crate) falls: bool,
    /// The modes that it can be entered from. With none, that is any.
    pub(crate) from: &'static [&'static str],
    /// What the hook and the event give as the reason.
    pub(crate) reason: &'static str,
}

pub(crate) trait Move: Send + Sync {
    fn id(&self) -> Id;

    fn spec(&self) -> Spec;

    /// Adds what only this move has.
    fn setup(&self, _: &mut Setup) {}

    /// Whether a character asks for it. This is asked often, and looks at no geometry.
    fn is_cued(&self, actor: &Actor) -> bool;

    /// Its first state, if it can start here.
    fn start(&self, actor: &Actor) -> Option<Hold>;

    /// Runs once the hook has let it start.
    fn begin(&self, _characters: &mut Table, _row: usize) {}

    /// Moves the character for one step, and may [finish](Actor::finish).
    fn step(&self, actor: &mut Actor, emit: &mut dyn FnMut(Drowned));
}
