use std::collections::BTreeMap;

use lockstride::physics::platformer::{KIND, ROOT_MOTION};
use lockstride::{Error, Playback, Recording, Replay, Rows, Value};
use lockstride_scenes::platformer::{bots, player};
use lockstride_scenes::{examples, json, load, run};

use crate::support::*;

#[test]
fn a_twin_made_in_any_move_goes_on_as_its_original_does() {
    let parkour = examples::all().find(|example| example.name == "parkour").unwrap();
    let mut game = parkour.game();
    let original = game.find("player").unwrap();
    for tick in 0..parkour.script_end() {
        if tick % 97 == 0 {
            let copy = game.copy_rows("character", &[0]).unwrap();
            game.spawn_rows(&copy, &[0]).unwrap();
        }
        parkour.commands(&game).iter().for_each(|command| _ = game.apply(command).unwrap());
        let inputs = vec![game.input(original).unwrap(); game["character"].len()];
        game.set_inputs("character", &inputs).unwrap();
        game.step();
    }
    assert!(game["character"].len() > 20);
    assert!(all_cells(&game).iter().all(|twin| *twin == cells(&game, 0)));
}

#[test]
fn restored_rows_are_the_copied_ones_and_no_others_change() {
    for example in examples::all() {
        let mut game = example.game();
        let Some(kind) = kind(&game) else { continue };
        (0..40).for_each(|_| example.step(&mut game));
        let all = Vec::from_iter(0..game[kind].len());
        let copy = game.copy_rows(kind, &all).unwrap();
        let then = all_cells(&game);
        (0..40).for_each(|_| example.step(&mut game));

        let mut expected = all_cells(&game);
        let rows = Vec::from_iter(all.iter().copied().step_by(2));
        let slots = Vec::from_iter(rows.iter().map(|row| all.len() - 1 - row));
        rows.iter().zip(&slots).for_each(|(row, slot)| expected[*row] = then[*slot].clone());
        let entities = game[kind].entities().to_vec();
        game.restore_rows(&copy, &slots, &rows).unwrap();
        assert!(all_cells(&game) == expected && game[kind].entities() == entities, "{}", example.name);
        run(&mut game, 5);
    }
}

#[test]
fn hashes_are_equal_just_where_rows_are() {
    let mut game = load(&side(&[bots(60), json!({ "kind": "platformer", "count": 3, "position": [4, 18] })]));
    let mut known = BTreeMap::new();
    for _ in 0..100 {
        game.step();
        for (hash, cells) in hashes(&game).into_iter().zip(all_cells(&game)) {
            assert_eq!(*known.entry(cells).or_insert(hash), hash);
        }
    }
    let mut all = Vec::from_iter(known.into_values());
    all.sort_unstable();
    assert!(all.len() > 1000 && all.is_sorted_by(|a, b| a < b));
}

#[test]
fn a_lazy_column_counts_by_what_it_holds() {
    let mut game = load(&side(&[player([3.0, 18.0]), bots(1)]));
    let before = hashes(&game);
    let copy = game.copy_rows(KIND, &[1]).unwrap();
    game.write(KIND, ROOT_MOTION, 1, &[[1.0, 0.0]]).unwrap();
    assert!(hashes(&game)[0] == before[0] && hashes(&game)[1] != before[1]);
    game.restore_rows(&copy, &[0], &[1]).unwrap();
    assert_eq!(hashes(&game), before);
}

#[test]
fn slots_are_added_with_no_gaps_and_written_over() {
    let mut game = load(&side(&[bots(3)]));
    let first = all_cells(&game);
    let mut copy = Rows::default();
    game.copy_rows_into(KIND, &[0, 1], &mut copy, &[0, 1]).unwrap();
    game.copy_rows_into(KIND, &[2, 0], &mut copy, &[0, 2]).unwrap();
    let refusal = game.copy_rows_into(KIND, &[1], &mut copy, &[4]).unwrap_err();
    assert_eq!((refusal.to_string().as_str(), copy.len()), ("there is no slot 4 among 3", 3));
    game.restore_rows(&copy, &[0, 1, 2], &[0, 1, 2]).unwrap();
    assert!(all_cells(&game).iter().eq(first.iter().rev()));
}

#[test]
fn a_wrong_call_names_its_cause_and_changes_nothing() {
    let mut scene = side(&[bots(2), json!({ "kind": "mover", "position": [9, 9] })]);
    scene["capacity"] = json!({ "platformer": 3 });
    let mut game = load(&scene);
    let copy = game.copy_rows(KIND, &[0, 1]).unwrap();
    let foreign = load(&side(&[bots(2)])).copy_rows(KIND, &[0]).unwrap();
    let mut richer = load(&scene);
    richer.register("movementModes", &Value::of(&json!({ "id": "extra" }))).unwrap();
    let later = richer.copy_rows(KIND, &[0]).unwrap();
    let hash = game.hash();
    let refusals = [
        (game.copy_rows("mover", &[0]).map(drop), "a `mover` is no body"),
        (game.copy_rows(KIND, &[2]).map(drop), "no row 2 among 2"),
        (game.hash_rows(KIND, usize::MAX, &mut [0]), "no row"),
        (game.restore_rows(&copy, &[1, 0], &[0, 7]), "no row 7 among 2"),
        (game.restore_rows(&copy, &[2], &[0]), "no slot 2 among 2"),
        (game.restore_rows(&copy, &[0], &[0, 1]), "2 rows were given for 1 slots"),
        (game.restore_rows(&foreign, &[0], &[0]), "another kind or game"),
        (game.restore_rows(&later, &[0], &[0]), "`movementModes` had more entries"),
    ];
    for (result, cause) in refusals {
        assert!(result.as_ref().is_err_and(|error| error.to_string().contains(cause)), "{result:?} lacks {cause}");
    }
    assert!(matches!(game.spawn_rows(&copy, &[0, 1]), Err(Error::Full { .. })));
    assert_eq!(game.hash(), hash);
}

#[test]
fn a_body_restored_into_a_disabled_mode_leaves_it() {
    let mut game = load(&yard(&[json!({ "name": "player", "kind": "character", "mode": "swim" })]));
    let copy = game.copy_rows("character", &[0]).unwrap();
    control(&mut game, "setModeEnabled", json!(["swim", false])).unwrap();
    game.restore_rows(&copy, &[0], &[0]).unwrap();
    assert_eq!(control(&mut game, "mode", json!([])).unwrap().as_str(), Some("walk"));
}

#[test]
fn any_host_copies_and_hashes_by_services() {
    let twin = json!({ "name": "twin", "kind": "platformer", "position": [9, 3], "velocity": [4, 0] });
    let mut game = load(&side(&[player([3.0, 18.0]), twin]));
    run(&mut game, 9);
    control(&mut game, "copyFrom", json!(["twin"])).unwrap();
    assert_eq!(cells(&game, 0), cells(&game, 1));
    let hash = control(&mut game, "hash", json!([])).unwrap();
    assert_eq!(hash.as_str().unwrap(), format!("{:016x}", hashes(&game)[1]));
}

#[test]
fn a_replay_holds_restored_and_respawned_rows() {
    let scene = side(&[bots(5)]);
    let mut game = load(&scene);
    game.start_recording(Recording::default()).unwrap();
    run(&mut game, 20);
    let copy = game.copy_rows(KIND, &[1]).unwrap();
    run(&mut game, 20);
    game.restore_rows(&copy, &[0], &[3]).unwrap();
    game.spawn_rows(&copy, &[0]).unwrap();
    game.respawn(KIND, &[true, false, true, false, false, false]).unwrap();
    run(&mut game, 70);
    let replay = Replay::read("it", &game.stop_recording()).unwrap();
    let mut other = load(&scene);
    let mut playback = Playback::new(&replay, &mut other).unwrap();
    while playback.step(&mut other).unwrap() {}
    assert!(playback.divergence().is_none());
    assert_eq!(other.hash(), game.hash());
}
