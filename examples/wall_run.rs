//! A third-party move: a character that jumps along a wall with `wall_run` held runs on it, and `jump` kicks off.
//!
//! Run it with `cargo run --example wall_run`. docs/writing-a-kit.md explains each part.

use glam::DVec3;
use lockstride::modes::character::{HELD, KIND, MOVE_X, POSITION};
use lockstride::modes::moves::{self, Actor, Candidates, Move, MoveSpec, MoveState};
use lockstride::{BUTTONS, Chunk, Context, Error, Faults, Game, Kit, KitSchema, Phase, Setup, columns, record};
use schemars::JsonSchema;
use serde::Deserialize;

columns! {
    fn columns();

    /// How often it has pressed `wall_run` without steering, whether or not that started the move.
    const STILL_PRESSES: u32 = "wall_run.still_presses@1";
}

record! {
    /// A runner has kicked off its wall.
    struct Kicked = "wall_run.kicked" { after: f64 }
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
struct WallRun {
    /// The least speed along a wall at which it starts, in m/s.
    min_speed: f64,
}

impl Move for WallRun {
    fn spec(&self) -> MoveSpec {
        let spec = MoveSpec::driven("wall_run").cued("wall").clings();
        spec.with("speed", 7.0).with("gravity", 0.2).with("duration", 1.5).with("cooldown", 0.5)
    }

    fn mark_candidates(&self, candidates: &mut Candidates) {
        candidates.mark_touching();
    }

    fn is_cued(&self, actor: &Actor) -> bool {
        actor.holds("wall_run") && actor.body.ground.is_none() && actor.contact_normal != [0.0; 3]
    }

    fn start(&self, actor: &Actor, state: &mut MoveState) -> bool {
        let normal = DVec3::from(actor.contact_normal.map(f64::from));
        state.direction = normal.into();
        state.surface = actor.contact_entity;
        state.speed = DVec3::from(actor.body.velocity).dot(DVec3::Y.cross(normal));
        actor.can_grab() && normal.y.abs() < 0.2 && state.speed.abs() >= self.min_speed
    }

    fn step(&self, actor: &mut Actor, chunk: &mut Chunk) {
        let chest = DVec3::from(actor.body.position) + DVec3::Y * (actor.capsule.height / 2.0);
        let inward = actor.state.direction.map(|part| -part);
        let wall = actor.geometry().raycast(chest.into(), inward, 2.0 * actor.capsule.radius);
        let Some(wall) = wall.filter(|_| actor.holds("wall_run")) else { return actor.let_go(actor.body.velocity) };

        // It follows the wall round a bend, on the side that it set out to.
        let normal = DVec3::from(wall.normal.map(f64::from));
        let run = DVec3::Y.cross(normal) * actor.mode.speed.copysign(actor.state.speed);
        actor.state.direction = normal.into();
        if actor.jumps() {
            chunk.emit(actor.entity(), Kicked { after: actor.state.time });
            return actor.let_go(run + (normal + DVec3::Y) * actor.rates.jump_speed);
        }
        let rise = actor.rates.fall(actor.body.velocity[1].clamp(-2.0, 1.0), None);
        actor.body.velocity = run.with_y(rise).into();
        actor.walk(run.with_y(rise) * actor.dt - normal * (wall.distance - actor.capsule.radius));
        if actor.body.ground.is_some() {
            actor.finish();
        }
    }
}

struct WallRunKit;

impl Kit for WallRunKit {
    fn id(&self) -> &str {
        "wall_run"
    }

    fn needs(&self) -> &[&str] {
        &["character.third_person|character.first_person"]
    }

    fn setup(&self, setup: &mut Setup) -> Result<(), Faults> {
        let wall_run: WallRun = setup.config();
        setup.actions(KIND, &["wall_run"], &[]);
        setup.event::<Kicked>();
        moves::add(setup, wall_run);

        setup.columns(KIND, columns());
        setup.system("wall_run.count", Phase::Input, count_presses);
        Ok(())
    }

    fn json_schema(&self) -> KitSchema {
        let mut schema = KitSchema::default();
        schema.config = Some(KitSchema::of::<WallRun>());
        schema
    }
}

/// A plain system reads input from the columns.
fn count_presses(cx: &mut Context) {
    let button = cx[KIND].button_bit("wall_run");
    cx.parallel(KIND, 8192, STILL_PRESSES, |counts, chunk| {
        let table = &chunk[KIND];
        for (count, row) in counts.iter_mut().zip(chunk.rows()) {
            let pressed = table[BUTTONS][row] & !table[HELD][row];
            *count += u32::from(pressed & button != 0 && table[MOVE_X][row] == 0.0);
        }
    });
}

/// Two floors with a gap of 8 m between them, and a wall beside that. With an `up` of -1, all of it hangs upside down.
fn load(up: f64) -> Result<Game, Error> {
    let game = format!(
        r#"{{
            "kits": [{{ "id": "wall_run", "config": {{ "minSpeed": 2 }} }}],
            "level": {{ "boxes": [
                {{ "min": [-9, -1, 0], "max": [9, 1, 9] }},
                {{ "min": [-9, -1, -30], "max": [9, 1, -8] }},
                {{ "min": [-0.5, -9, -30], "max": [0.5, 9, 9] }}
            ] }},
            "entities": [{{ "name": "player", "kind": "character", "position": [{x}, {up}, 3], "up": [0, {up}, 0] }}]
        }}"#,
        x = -0.81 * up
    );
    lockstride::loader().kit(WallRunKit).load_str(&game)
}

/// Runs forward, leaning on the wall, and presses `jump` in some ticks. It gives the seconds on the wall before each kick.
fn cross(game: &mut Game, holds: bool, jumps: &[u64]) -> Result<Vec<f64>, Error> {
    let player = game.find("player")?;
    let mut kicks = Vec::new();
    game.set_action(player, "wall_run", holds.into())?;
    game.step();
    game.set_action(player, "move_x", 0.2)?;
    game.set_action(player, "move_y", 1.0)?;
    while game.tick() < 180 {
        game.set_action(player, "jump", jumps.contains(&game.tick()).into())?;
        game.step();
        kicks.extend(game.events().filter_map(|event| event.get::<Kicked>()).map(|kick| kick.after));
    }
    Ok(kicks)
}

fn main() -> Result<(), Error> {
    let mut game = load(1.0)?;
    println!("kicked off after: {:.2?}", cross(&mut game, true, &[45, 100])?);
    println!("feet: {:.1?}", game[KIND][POSITION][0]);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wall_run_crosses_a_gap_that_no_jump_does_whichever_way_is_up() -> Result<(), Error> {
        for up in [1.0, -1.0] {
            for holds in [true, false] {
                let mut game = load(up)?;
                assert!(cross(&mut game, holds, &[45])?.is_empty());
                let [_, y, z] = game[KIND][POSITION][0];
                assert_eq!((y - up).abs() < 0.01 && z < -8.0, holds, "at {y}, {z} with up {up}");
                assert_eq!(game[KIND][STILL_PRESSES], [u32::from(holds)]);
            }
        }
        Ok(())
    }

    #[test]
    fn a_jump_kicks_off_the_wall_once() -> Result<(), Error> {
        let mut game = load(1.0)?;
        let kicks = cross(&mut game, true, &[45, 100])?;
        assert!(kicks.len() == 1 && (0.8..1.0).contains(&kicks[0]), "{kicks:?}");
        assert!(game[KIND][POSITION][0][0] < -1.2, "{:?}", game[KIND][POSITION][0]);
        Ok(())
    }

    #[test]
    fn its_config_is_in_the_json_schema() {
        assert!(
            lockstride::loader().kit(WallRunKit).json_schema().to_string().contains("The least speed along a wall")
        );
    }
}
