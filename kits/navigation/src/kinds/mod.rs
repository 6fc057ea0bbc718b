//! The kinds of body that can navigate, behind one trait.

#[cfg(feature = "platformer")]
mod boxes;
#[cfg(feature = "character")]
mod capsules;
#[cfg(feature = "platformer")]
mod cells;
mod kind;
#[cfg(feature = "character")]
mod triangle;
mod watch;

use lockstride_engine::Setup;

pub(crate) use kind::Kind;
pub(crate) use watch::Watch;

/// What makes the kind that a game steers: as with modes, characters come first.
pub(crate) fn choose(setup: &Setup) -> Option<fn() -> Box<dyn Kind>> {
    let has_characters = setup.has_kit("character.third_person") || setup.has_kit("character.first_person");
    match has_characters {
        #[cfg(feature = "character")]
        true => Some(|| Box::new(capsules::Capsules::default())),
        #[cfg(feature = "platformer")]
        false => Some(|| Box::new(boxes::Boxes::default())),
        #[cfg(not(all(feature = "character", feature = "platformer")))]
        _ => None,
    }
}
