//! A third-party move: a press of `slam` in the air drives a character straight down, and tells of the impact.
//!
//! Run it with `cargo run --example slam_move`. docs/writing-a-kit.md explains each part.

use lockstride::modes::character::{HELD, KIND, MOVE_X, POSITION};
use lockstride::modes::moves::{self, Actor, Candidates, Move, MoveSpec, MoveState};
use lockstride::{BUTTONS, Chunk, Context, Error, Faults, Game, Kit, KitSchema, Phase, Setup, columns, record};
use schemars::JsonSchema;
use serde::Deserialize;

columns! {
    fn columns();

    /// How often it has pressed `slam` without steering, whether or not that started the move.
    const STILL_PRESSES: u32 = "slam.still_presses@1";
}

record! {
    /// A slam has hit the ground.
    struct Impact = "slam.impact" { height: f64 }
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
struct Slam {
    /// The least height over the ground from which it starts, in metres.
    min_height: f64,
}

impl Move for Slam {
    fn spec(&self) -> MoveSpec {
        MoveSpec::driven("slam").with("speed", 20.0).cued("action:slam").sets_velocity()
    }

    fn mark_candidates(&self, candidates: &mut Candidates) {
        candidates.mark_pressing("slam");
    }

    fn is_cued(&self, actor: &Actor) -> bool {
        actor.presses("slam") && actor.body.ground.is_none()
    }

    fn start(&self, actor: &Actor, state: &mut MoveState) -> bool {
        state.anchor = actor.body.position;
        actor.geometry.raycast(actor.body.position, [0.0, -1.0, 0.0], self.min_height).is_none()
    }

    fn step(&self, actor: &mut Actor, chunk: &mut Chunk) {
        actor.body.velocity = [0.0, -actor.mode.speed, 0.0];
        actor.walk([0.0, -actor.mode.speed * actor.dt, 0.0]);
        if actor.body.ground.is_some() {
            chunk.emit(actor.entity(), Impact { height: actor.state.anchor[1] - actor.body.position[1] });
            actor.finish();
        }
    }
}

struct SlamKit;

impl Kit for SlamKit {
    fn id(&self) -> &str {
        "slam"
    }

    fn needs(&self) -> &[&str] {
        &["character.third_person|character.first_person"]
    }

    fn setup(&self, setup: &mut Setup) -> Result<(), Faults> {
        let slam: Slam = setup.config();
        setup.actions(KIND, &["slam"], &[]);
        setup.event::<Impact>();
        moves::add(setup, slam);

        setup.columns(KIND, columns());
        setup.system("slam.count", Phase::Input, count_presses);
        Ok(())
    }

    fn json_schema(&self) -> KitSchema {
        let mut schema = KitSchema::default();
        schema.config = Some(KitSchema::of::<Slam>());
        schema
    }
}

/// A plain system reads input from the columns.
fn count_presses(cx: &mut Context) {
    let slam = cx[KIND].action("slam").ok().and_then(|action| action.mask()).unwrap_or(0);
    cx.parallel(KIND, 8192, STILL_PRESSES, |counts, chunk| {
        let table = &chunk[KIND];
        for (count, row) in counts.iter_mut().zip(chunk.rows()) {
            let pressed = table[BUTTONS][row] & !table[HELD][row];
            *count += u32::from(pressed & slam != 0 && table[MOVE_X][row] == 0.0);
        }
    });
}

fn load(height: f64) -> Result<Game, Error> {
    let game = format!(
        r#"{{
            "kits": [{{ "id": "slam", "config": {{ "minHeight": 2 }} }}],
            "level": {{ "boxes": [{{ "min": [-9, -1, -9], "max": [9, 0, 9] }}] }},
            "entities": [{{ "name": "player", "kind": "character", "position": [0, {height}, 0] }}]
        }}"#
    );
    lockstride::loader().kit(SlamKit).load_str(&game)
}

/// Holds `slam` for half a second, and gives the height of each impact.
fn slam(game: &mut Game) -> Result<Vec<f64>, Error> {
    game.set_action(game.find("player")?, "slam", 1.0)?;
    let mut heights = Vec::new();
    for _ in 0..30 {
        game.step();
        heights.extend(game.events().filter_map(|event| event.get::<Impact>()).map(|impact| impact.height));
    }
    Ok(heights)
}

fn main() -> Result<(), Error> {
    let mut game = load(8.0)?;
    println!("impacts from: {:.1?}", slam(&mut game)?);
    println!("feet: {:.1?}", game[KIND][POSITION][0]);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slam_from_high_enough_hits_the_ground_once_and_ends() -> Result<(), Error> {
        let mut game = load(8.0)?;
        let heights = slam(&mut game)?;
        assert!(heights.len() == 1 && (heights[0] - 8.0).abs() < 0.01, "{heights:?}");
        assert_eq!(game.call("character.control.mode", None, &[])?, "walk".into());
        assert_eq!(game[KIND][STILL_PRESSES], [1]);
        assert!(slam(&mut load(1.5)?)?.is_empty());
        Ok(())
    }

    #[test]
    fn its_config_is_in_the_json_schema() {
        assert!(
            lockstride::loader()
                .kit(SlamKit)
                .json_schema()
                .to_string()
                .contains("The least height over the ground from")
        );
    }
}
