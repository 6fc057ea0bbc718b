//! Takes and their ghosts.

use lockstride::physics::mover;
use lockstride::physics::platformer::{GROUNDED, Goal, POSITION};
use lockstride::schema::{Instruction, read_script};
use lockstride::{Game, Value};
use lockstride_scenes::platformer::{mover, player, room};
use lockstride_scenes::{example, json, load, run};

use crate::support::{BODY, State, call, nothing, with};

#[test]
fn a_ghost_repeats_its_take_to_the_bit_even_after_a_restore_and_a_restart() {
    let scene = room(|x, y| y == 18 && x % 7 == 0, &[with(player([9.0, 3.0]), "bot", "wander")]);
    let mut game = load(&scene);
    let mut twin = load(&scene);
    let player = game.find("player").unwrap();
    call(&mut game, "platformer.takes.start", json!([]));
    let follow = |game: &mut Game, ticks, entity, column| {
        (0..ticks).map(|_| (game.step(), game.get(entity, column).unwrap()).1).collect::<Vec<_>>()
    };
    let mut take = follow(&mut game, 300, player, POSITION);
    twin.restore(&game.snapshot()).unwrap();
    take.extend(follow(&mut twin, 300, player, POSITION));

    assert_eq!(call(&mut twin, "platformer.takes.bank", json!(["first"])), "first");
    let ghost = twin.find("first").unwrap();
    assert_eq!(follow(&mut twin, 600, ghost, mover::POSITION), take);
    assert_eq!(call(&mut twin, "platformer.takes.restart", json!([])), 1);
    assert_eq!(follow(&mut twin, 600, ghost, mover::POSITION), take);
    assert_eq!(follow(&mut twin, 1, ghost, mover::POSITION), take[599..]);
}

#[test]
fn a_take_is_state_and_clearing_removes_only_ghosts() {
    let mut game = load(&room(nothing, &[mover(BODY, 1, |_| [1.0, 1.0]), player([9.0, 3.0])]));
    let before = game.hash();
    assert!(game.call("platformer.takes.bank", None, &[]).unwrap_err().to_string().contains("no take"));
    call(&mut game, "platformer.takes.start", json!([]));
    assert_ne!(game.hash(), before);
    assert!(game.call("platformer.takes.bank", None, &["player".into()]).is_err(), "the name is taken");
    call(&mut game, "platformer.takes.bank", json!([]));
    assert_eq!((call(&mut game, "platformer.takes.clear", json!([])), game[mover::KIND].len()), (json!(1), 1));
}

#[test]
fn a_restart_is_a_teleport_and_carries_nobody() {
    let ghost = with(mover(BODY, 361, |tick| [2.0 + tick / 20.0, 10.0]), "name", "ghost");
    let mut game = load(&room(nothing, &[ghost, player([2.0, 9.1])]));
    let [ghost, player] = ["ghost", "player"].map(|name| game.find(name).unwrap());
    run(&mut game, 361);
    assert_eq!(game.get(ghost, mover::TELEPORTED).unwrap(), 0);
    game.call("mover.restart", Some(ghost), &[]).unwrap();
    game.step();
    let rider = State::of(&game, player);
    assert!((rider.x - 20.0).abs() < 1e-6 && rider.velocity[0] == 0.0 && !rider.is(GROUNDED), "{rider:?}");
    assert_eq!(
        (game.get(ghost, mover::POSITION).unwrap(), game.get(ghost, mover::TELEPORTED).unwrap()),
        ([2.0, 10.0], 1)
    );
}

#[test]
fn the_retake_example_is_solved_by_its_script_and_not_with_either_ghost_gone() {
    let script = read_script(&lockstride::loader().source(example("retake.script.jsonl").as_ref()).unwrap()).unwrap();
    let reaches_goal = |without: Option<&str>| {
        let mut game = lockstride::loader().load(example("retake.game.json")).unwrap();
        let player = game.find("player").unwrap();
        let mut has_won = false;
        for tick in 0..script.last().unwrap().tick + 120 {
            for line in script.iter().filter(|line| line.tick == tick) {
                match &line.instruction {
                    Instruction::Input(actions) => {
                        actions.iter().for_each(|(name, value)| game.set_action(player, name, *value).unwrap())
                    }
                    Instruction::Call(service, args) => _ = game.call(service, None, args).unwrap(),
                    _ => unreachable!(),
                }
                if let (Some(name), Instruction::Call(_, args)) = (without, &line.instruction)
                    && *args == [Value::from("second")]
                {
                    game.despawn(game.find(name).unwrap()).unwrap();
                }
            }
            game.step();
            has_won |= game.events().any(|event| event.get::<Goal>().is_some());
        }
        has_won
    };
    assert_eq!([None, Some("first"), Some("second")].map(reaches_goal), [true, false, false]);
}
