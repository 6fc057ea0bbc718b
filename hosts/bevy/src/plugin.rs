//! What runs when.

use bevy_app::{App, FixedUpdate, Plugin, RunFixedMainLoop, RunFixedMainLoopSystems};
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time};

use crate::sets::{LockstrideSystems, Stepped};
use crate::{GameEvent, Simulation, events, interpolation, twins};

/// Runs the [`Simulation`] whenever there is one, and holds `Time<Fixed>` at its tick rate.
///
/// It needs Bevy's `TimePlugin`, which `MinimalPlugins` and `DefaultPlugins` both have.
#[derive(Clone, Copy, Debug, Default)]
pub struct LockstridePlugin;

impl Plugin for LockstridePlugin {
    fn build(&self, app: &mut App) {
        use RunFixedMainLoopSystems::{AfterFixedMainLoop, BeforeFixedMainLoop, FixedMainLoop};
        // Each system looks for the simulation itself, since a command can remove it between any two of them.
        let tick = (twins::reconcile, interpolation::catch_up, step, interpolation::advance, twins::reconcile).chain();
        let clear = twins::clear.run_if(not(resource_exists::<Simulation>));
        let frame = (clear, twins::reconcile, interpolation::catch_up, interpolation::draw).chain();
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
