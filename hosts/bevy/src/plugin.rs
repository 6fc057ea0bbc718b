//! What runs when.

use bevy_app::{App, FixedUpdate, Plugin, RunFixedMainLoop, RunFixedMainLoopSystems};
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time};

use crate::{GameEvent, Simulation, events, track, twins};

/// Runs the [`Simulation`] whenever there is one, and holds `Time<Fixed>` at its tick rate.
///
/// It needs Bevy's `TimePlugin`, which `MinimalPlugins` and `DefaultPlugins` both have.
#[derive(Clone, Copy, Debug, Default)]
pub struct LockstridePlugin;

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

impl Plugin for LockstridePlugin {
    fn build(&self, app: &mut App) {
        use RunFixedMainLoopSystems::{AfterFixedMainLoop, BeforeFixedMainLoop, FixedMainLoop};
        // Each system looks for the simulation itself, since a command can remove it between any two of them.
        let tick = (twins::reconcile, track::catch_up, step, track::advance, twins::reconcile).chain();
        let clear = twins::clear.run_if(not(resource_exists::<Simulation>));
        let frame = (clear, twins::reconcile, track::catch_up, track::draw).chain();
        app.add_message::<GameEvent>()
            .configure_sets(FixedUpdate, Stepped.in_set(LockstrideSystems::Step))
            .configure_sets(RunFixedMainLoop, LockstrideSystems::Interpolate.in_set(AfterFixedMainLoop))
            .add_systems(RunFixedMainLoop, keep_rate.after(BeforeFixedMainLoop).before(FixedMainLoop))
            .add_systems(FixedUpdate, tick.in_set(LockstrideSystems::Step).before(Stepped))
            .add_systems(FixedUpdate, events::send_watched.in_set(Stepped))
            .add_systems(RunFixedMainLoop, frame.in_set(LockstrideSystems::Interpolate));
    }
}

fn keep_rate(If(simulation): If<Res<Simulation>>, mut time: ResMut<Time<Fixed>>) {
    time.set_timestep_hz(simulation.tick_rate());
}

fn step(If(mut simulation): If<ResMut<Simulation>>, time: Res<Time<Fixed>>) {
    simulation.step_at(time.elapsed());
}
