use serde_json::json;

use crate::support::*;

#[test]
fn the_hashes_and_the_rows_are_the_librarys_to_the_bit() {
    let file = room_with(json!({"name": "bot", "kind": "platformer", "position": [5.1, 0.3], "bot": "wander"}));
    let lines = Folder::new(&file).json(&format!("run game.json --ticks 200 --watch {POSITION}"));
    let rows: Vec<_> = lines.iter().filter(|line| line["entity"] == "bot").collect();
    assert_eq!(rows.len(), 200);

    let mut game = lockstride::loader().load_str(&file.to_string()).unwrap();
    let mut events = 0;
    for row in rows {
        game.step();
        events = game.hash_events(events);
        let printed = [0, 1].map(|axis| row["values"][POSITION][axis].as_f64().unwrap().to_bits());
        let position = game.get(game.find("bot").unwrap(), lockstride::physics::platformer::POSITION).unwrap();
        assert_eq!((row["tick"].as_u64(), printed), (Some(game.tick()), position.map(f64::to_bits)));
    }
    let summary = lines.last().unwrap();
    assert_eq!([&summary["type"], &summary["tick"], &summary["entities"]], [&json!("summary"), &json!(200), &json!(2)]);
    assert_eq!(summary["hash"], format!("{:016x}", game.hash()));
    assert_eq!(summary["eventHash"], format!("{events:016x}"));
}

#[test]
fn no_option_changes_a_hash() {
    let folder = Folder::new(&crowd(20_000));
    let hashes = |options: &str| {
        let summary = folder.summary(&format!("run game.json --ticks 20 {options}"));
        [summary["hash"].clone(), summary["eventHash"].clone()]
    };
    let plain = hashes("");
    for options in ["--threads 1", "--threads 3 --simd off", "--events * --watch platformer.flags@1 --png a.png"] {
        assert_eq!(hashes(options), plain, "{options}");
    }
}

#[test]
fn it_runs_600_ticks_on_every_core_unless_told() {
    let folder = Folder::new(&room());
    let (out, _) = texts(folder.command("run game.json --json").env_remove("RAYON_NUM_THREADS").output().unwrap(), 0);
    let cores = std::thread::available_parallelism().unwrap();
    assert_has(&out, &["\"tick\":600,", &format!("\"threads\":{cores}}}")]);
    assert_eq!(folder.summary("run game.json --threads 3")["threads"], 3);
}

#[test]
fn a_person_gets_the_speed_and_the_hash_and_no_bar_in_a_log() {
    let folder = Folder::new(&crowd(1_000));
    let (out, err) = folder.done("run game.json --ticks 30");
    let summary = folder.summary("run game.json --ticks 30");
    assert_has(&out, &["30 ticks of 1,001 bodies", "bodies per second", summary["hash"].as_str().unwrap()]);
    assert_eq!(err, "");
    let steps = summary["bodiesPerSecond"].as_f64().unwrap() * summary["stepSeconds"].as_f64().unwrap();
    assert!((steps / 30_030.0 - 1.0).abs() < 0.01, "{summary}");
}

#[test]
fn no_ticks_give_no_speed() {
    let folder = Folder::new(&room());
    assert!(!folder.done("run game.json --ticks 0").0.contains("second"));
    let summary = folder.summary("run game.json --ticks 0");
    assert!(summary["tick"] == 0 && summary["stepSeconds"] == 0.0 && summary["bodiesPerSecond"] == 0.0, "{summary}");
}

#[test]
fn a_row_holds_the_watched_columns_that_its_entity_has_each_once() {
    let lift = json!({"name": "lift", "kind": "mover", "size": [1, 1], "path": [[8, 1]]});
    let folder = Folder::new(&room_with(lift)).with("health.json", health_mod());
    let watch = "--watch game.health@1 --watch game.health@1";
    let (out, _) = folder.done(&format!("run game.json --mod health.json --ticks 1 {watch} --json"));
    assert_eq!(out.lines().count(), 2);
    assert!(out.starts_with(r#"{"type":"row","tick":1,"entity":"player","values":{"game.health@1":[75]}}"#), "{out}");
}

#[test]
fn events_come_once_and_in_order_with_a_name_or_a_handle() {
    let folder = Folder::new(&crowd(20));
    let all = folder.json("run game.json --ticks 300 --events * --events platformer.*");
    let all = of_type(&all, "event");
    assert!(all.iter().enumerate().all(|(seq, event)| event["seq"] == seq));
    assert!(all[0]["entity"] == "player" && all[0]["tick"] == 1 && all[1]["entity"].is_u64(), "{all:?}");

    let jumps: Vec<_> = all.iter().copied().filter(|event| event["topic"] == "platformer.jumped").collect();
    assert!(!jumps.is_empty() && jumps.len() < all.len());
    assert_eq!(of_type(&folder.json("run game.json --ticks 300 --events platformer.jumped"), "event"), jumps);
}

#[test]
fn what_is_watched_is_shown_to_a_person_too() {
    let (out, _) = Folder::new(&room()).done(&format!("run game.json --ticks 1 --watch {POSITION} --events *"));
    assert_has(&out, &["player  platformer.position@1 [2,4]", "player  platformer.landed"]);
}

#[test]
fn watching_a_column_that_no_named_entity_has_gets_a_warning() {
    let (_, err) = Folder::new(&room()).done("run game.json --ticks 1 --watch mover.size@1");
    assert_has(&err, &["warning: --watch", "mover.size@1"]);
}

#[test]
fn every_mistaken_option_is_reported_at_once() {
    let args = "run game.json --watch platformer.positon@1 --events platformer* --threads 9999 --script lost.jsonl";
    let err = Folder::new(&room()).refused(args, &[POSITION, "`platformer.*`", "9999", "lost.jsonl"]);
    assert_eq!(err.lines().count(), 4);
}

#[test]
fn bad_usage_exits_with_2() {
    let folder = Folder::new(&room());
    folder.refused("", &["Usage"]);
    folder.refused("run", &["<GAME>"]);
    folder.refused("run game.json --ticks -1", &["--ticks"]);
    folder.refused("run game.json --simd avx", &["auto", "off"]);
    folder.refused("run .", &["cannot be read"]);
}
