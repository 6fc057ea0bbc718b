//! The sets that order the plugin's systems.

use bevy_ecs::prelude::*;

/// The plugin's systems, to order yours by.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LockstrideSystems {
    /// In `FixedUpdate`: one tick, and then its messages. A run condition on this set pauses the game.
    Step,
    /// In `RunFixedMainLoop`, after the frame's ticks and before `Update`: writes the twins' transforms.
    Interpolate,
}

/// The last part of [`LockstrideSystems::Step`], in which the events are sent.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Stepped;
