//! Picks up a jetpack and flies for a second, in real time and with no window.

use std::time::Duration;

use bevy_app::{ScheduleRunnerPlugin, prelude::*};
use bevy_ecs::prelude::*;
use bevy_time::TimePlugin;
use bevy_transform::prelude::*;
use lockstride::Verdict;
use lockstride_bevy::{GameEvent, LockstridePlugin, LockstrideSystems, Mirror, Simulation};

fn main() -> Result {
    let mut simulation = Simulation::new(lockstride::loader().load_str(include_str!("../../story/game.json"))?);
    simulation.register("movementModes", &include_str!("../../story/jetpack.json").parse()?)?;
    simulation.tap_json("character.mode", "no_fly", 0.0, |question| match question.payload().at("to").as_str() {
        Some("fly") => Verdict::cancel("indoors"),
        _ => Verdict::Pass,
    })?;
    simulation.watch("character.mode")?;
    simulation.mirror(Mirror::characters())?;

    App::new()
        .add_plugins((TimePlugin, ScheduleRunnerPlugin::run_loop(Duration::from_millis(7)), LockstridePlugin))
        .insert_resource(simulation)
        .add_systems(FixedUpdate, pick_up_jetpack.before(LockstrideSystems::Step).run_if(at_tick(10)))
        .add_systems(FixedUpdate, finish.after(LockstrideSystems::Step).run_if(at_tick(70)))
        .add_systems(Update, print_modes)
        .run();
    Ok(())
}

fn at_tick(tick: u64) -> impl Fn(Res<Simulation>) -> bool {
    move |simulation| simulation.tick() == tick
}

fn pick_up_jetpack(mut simulation: ResMut<Simulation>) -> Result {
    let player = simulation.find("player")?;
    let refused = simulation.call("character.control.setMode", Some(player), &["fly".into()])?;
    println!("asking to fly gives {refused}");
    simulation.call("character.control.setMode", Some(player), &["jetpack".into(), "pickup".into()])?;
    simulation.set_action(player, "jump", 1.0)?;
    simulation.set_action(player, "move_x", 1.0)?;
    Ok(())
}

fn print_modes(mut events: MessageReader<GameEvent>) {
    for GameEvent { tick, payload, .. } in events.read() {
        println!("tick {tick}: {} -> {} ({})", payload.at("from"), payload.at("to"), payload.at("reason"));
    }
}

fn finish(simulation: Res<Simulation>, twins: Query<(&Name, &Transform)>, mut exit: MessageWriter<AppExit>) {
    for (name, transform) in twins {
        println!("{name} is drawn at {:.2}", transform.translation);
    }
    println!("hash {:016x}", simulation.hash());
    exit.write(AppExit::Success);
}
