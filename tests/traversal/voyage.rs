//! The example with a ship and a planet.

use lockstride::math;
use lockstride::schema::{Instruction, read_script};
use lockstride_scenes::example;

use crate::play::Play;

#[test]
fn its_script_climbs_the_ladder_and_runs_round_the_planet() {
    let script = read_script(&lockstride::loader().source(example("voyage.script.jsonl").as_ref()).unwrap()).unwrap();
    let mut play = Play::new(lockstride::loader().load(example("voyage.game.json")).unwrap());
    let mut highest = f64::NEG_INFINITY;
    for line in &script {
        while play.game.tick() < line.tick {
            highest = math::max(highest, play.run(1).feet()[1]);
        }
        let Instruction::Input(actions) = &line.instruction else { panic!("the script has only input") };
        actions.iter().for_each(|(name, value)| _ = play.hold(name, *value));
    }
    assert_eq!(play.entered(), ["ladder", "walk"]);
    assert!(highest > 7.0, "it got only to {highest}, and not over the far side");
    let [_, y, _] = play.feet();
    assert!((-9.0..-6.0).contains(&y), "it ended at {y}, and not back on the near side");
}
