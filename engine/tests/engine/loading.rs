use std::io;
use std::path::Path;
use std::sync::{Arc, Mutex};

use lockstride_engine::{Column, ColumnDecl, Fault, Faults, Loader, Phase, Scalar, Setup, World};
use serde::Deserialize;

use crate::toy::{BALL, Jump, Landed, POSITION, Toy, Wind};
use crate::{Inline, error, load, try_load};

fn faults(keys: &str) -> String {
    error(try_load(keys, &[], |_| {}))
}

#[test]
fn one_load_finds_the_faults_of_every_part() {
    let keys = r#""level": {},
"schema": {"columns": [{"name": "a@1", "kind": "bal", "type": "u8"}]},
"capacity": {"balls": 1},
"data": {"wind": [], "winds": [{"id": "w", "force": "gale"}]},
"entities": [{"kind": "bell"}, {"kind": "ball", "positon": [0, 0], "cont": 2}],
"hooks": [{"id": "h", "hook": "toy.jmp"}]"#;
    assert_eq!(
        faults(keys).lines().collect::<Vec<_>>(),
        [
            "game.json:2:1: level: none of the game's kits reads a level",
            "game.json:3:40: schema.columns[0].kind: unknown kind `bal`; did you mean `ball`?",
            "game.json:4:14: capacity.balls: unknown kind `balls`; did you mean `ball`?",
            "game.json:5:10: data.wind: unknown registry `wind`; did you mean `winds`?",
            "game.json:5:44: data.winds[0].force: expected a number, found the text \"gale\"",
            "game.json:6:15: entities[0].kind: unknown kind `bell`; did you mean `ball`?",
            "game.json:6:49: entities[1].positon: unknown key `positon`; did you mean `position`?",
            "game.json:6:68: entities[1].cont: unknown key `cont`; did you mean `count`?",
            "game.json:7:23: hooks[0].hook: unknown hook `toy.jmp`; did you mean `toy.jump`?",
        ]
    );
}

#[test]
fn a_key_near_none_of_the_common_ones_lists_the_kits_own() {
    let message = faults(r#""entities": [{"kind": "ball", "weight": 2}]"#);
    assert!(message.ends_with("unknown key `weight`; there are `position`"), "{message}");
}

#[test]
fn kits_are_set_up_once_and_after_those_they_need() {
    let order = Arc::new(Mutex::new(Vec::new()));
    let mut loader = Loader::new();
    for (id, needs) in [("a", &["c", "b"][..]), ("b", &["c"]), ("c", &[]), ("unused", &[])] {
        let order = order.clone();
        loader = loader.kit(Inline(id, needs, move |_: &mut Setup| order.lock().unwrap().push(id)));
    }
    loader.load_str(r#"{"kits": [{"id": "a"}, {"id": "b"}]}"#).unwrap();
    assert_eq!(*order.lock().unwrap(), ["c", "b", "a"]);
}

#[test]
fn a_bad_list_of_kits_is_a_fault() {
    let kit = |id, needs| Inline(id, needs, |_: &mut Setup| {});
    let loader = Loader::new().kit(Toy).kit(kit("hen", &["egg"])).kit(kit("egg", &["hen"])).kit(kit("lost", &["toys"]));
    for (kits, expected) in [
        (r#"{"id": "tyo"}"#, "kits[0].id: unknown kit `tyo`; did you mean `toy`?"),
        (r#"{"id": "toy"}, {"id": "toy"}"#, "kits[1].id: the kit `toy` is listed twice"),
        (r#"{"id": "hen"}"#, "kits[0].id: the kits `hen`, `egg` need each other"),
        (r#"{"id": "lost"}"#, "kits[0].id: `lost` needs an unknown kit `toys`; did you mean `toy`?"),
        (r#"{"id": "toy", "config": {"a": 1}}"#, "kits[0].config.a: unknown key `a`; the kit `toy` has no settings"),
    ] {
        let error = error(loader.load_str(&format!(r#"{{"kits": [{kits}]}}"#)));
        assert!(error.ends_with(expected), "{error}");
    }
}

#[test]
fn a_needed_kit_gets_its_config_wherever_it_is_listed() {
    #[derive(Default, Deserialize)]
    struct Config {
        size: u32,
    }
    let base = Inline("base", &[], |setup: &mut Setup| {
        let config: Config = setup.config();
        setup.resource(config);
    });
    let loader = Loader::new().kit(base).kit(Inline("top", &["base"], |_: &mut Setup| {}));
    let load = |size| loader.load_str(&format!(r#"{{"kits": [{{"id": "top"}}, {{"id": "base", "config": {size}}}]}}"#));
    assert_eq!(load(r#"{"size": 3}"#).unwrap().resource::<Config>().size, 3);
    assert!(error(load(r#"{"size": "big"}"#)).contains("kits[1].config.size: expected a whole number"));
}

#[test]
fn a_kits_own_mistakes_fail_the_load() {
    type Mistake = fn(&mut Setup);
    let mistakes: [(Mistake, &str); 13] = [
        (|setup| setup.kind(BALL), "the kind `ball` is declared twice"),
        (|setup| setup.columns(BALL, [POSITION.declare()]), "the column `ball.position@1` already"),
        (|setup| setup.columns(BALL, [ColumnDecl::new("plain", Scalar::U8, 1)]), "a column's name is"),
        (|setup| setup.actions(BALL, &[], &["jump"]), "has the action `jump` already"),
        (|setup| setup.actions(BALL, &[], &["a", "b", "c", "d", "e", "f", "g"]), "at most 64 buttons and 8 axes"),
        (|setup| setup.event::<Landed>(), "the event `toy.landed` is declared twice"),
        (|setup| setup.hook::<Jump>(&[]), "the hook `toy.jump` is declared twice"),
        (|setup| setup.hook::<Landed>(&["sped"]), "unknown field `sped`; did you mean `speed`?"),
        (|setup| setup.resource(Wind(0.0)), "Wind` already"),
        (|setup| setup.service("toy.kick", |_, ()| Ok(())), "the service `toy.kick` is declared twice"),
        (|setup| setup.on_despawn("bal", |_, _| {}), "unknown kind `bal`; did you mean `ball`?"),
        (|setup| setup.condition("not", |_, _| Ok(|_: &World, _| true)), "the condition `not` is declared twice"),
        (|setup| _ = setup.system("toy.move", Phase::Input, |_| {}), "two systems are named `toy.move`"),
    ];
    for (mistake, expected) in mistakes {
        let error = error(try_load("", &[], mistake));
        assert!(error.starts_with("game.json:1:2: kits: ") && error.contains(expected), "{error}");
    }
}

#[test]
fn kits_games_and_mods_all_add_to_the_layout() {
    const HEALTH: Column<[i16; 2]> = Column::new("game.health@1");
    let keys = r#""entities": [{"kind": "ball"}, {"kind": "trap"}],
        "schema": {"columns": [{"name": "game.health@1", "kind": "ball", "type": "i16", "width": 2, "default": -3}]}"#;
    let patch = r#"{"id": "traps", "schema": {"kinds": ["trap"]}}"#;
    let game = try_load(keys, &[patch], |setup| setup.columns("trap", [HEALTH.declare()])).unwrap();
    assert_eq!((game[BALL][HEALTH][0], game["trap"][HEALTH][0]), ([-3; 2], [0; 2]));

    let layout = game.layout();
    let trap = layout.kinds.iter().find(|kind| kind.name == "trap").unwrap();
    let columns: Vec<_> = trap.columns.iter().map(|column| (&*column.name, &*column.owner)).collect();
    assert_eq!(columns, [("entity.handle@1", "engine"), ("game.health@1", "extra")]);
    let (position, _) = game[BALL].bytes(POSITION.name()).unwrap();
    assert_eq!([&position.description, &position.unit, &position.owner], ["Where it is, with y up.", "m", "toy"]);
}

#[test]
fn a_name_has_one_type_in_every_kind() {
    let keys = r#""schema": {"kinds": ["k"], "columns": [{"name": "ball.rise@1", "kind": "k", "type": "f32"}]}"#;
    assert!(faults(keys).ends_with("name: `toy` declares `ball.rise@1` as 1 x f64, and a name has one type"));
}

#[test]
fn sizes_past_the_limits_are_refused() {
    let list = |count, item: &dyn Fn(u32) -> String| (0..count).map(item).collect::<Vec<_>>().join(",");
    let columns = |count| {
        let column = |n| format!(r#"{{"name": "c{n}@1", "kind": "ball", "type": "f64", "width": 256}}"#);
        format!(r#""schema": {{"columns": [{}]}}"#, list(count, &column))
    };
    let kinds = |count| format!(r#""schema": {{"kinds": [{}]}}"#, list(count, &|n| format!("\"k{n}\"")));
    let rules = list(4097, &|n| format!(r#"{{"id": "r{n}", "hook": "toy.jump"}}"#));
    for (keys, expected) in [
        (
            r#""entities": [{"kind": "ball", "count": 1e12}]"#.into(),
            "count: expected a whole number from 0 to 33554432",
        ),
        (
            r#""entities": [{"kind": "ball", "count": 2e7}, {"kind": "ball", "count": 2e7}]"#.into(),
            "entities: these are 40000000 of the kind `ball`, and a kind holds at most 33554432",
        ),
        (r#""capacity": {"ball": 33554433}"#.into(), "a kind holds at most 33554432 entities"),
        (
            format!(r#"{}, "entities": [{{"kind": "ball", "count": 3e7}}]"#, columns(1)),
            "lower a `count` or a `capacity`",
        ),
        (format!(r#"{}, "capacity": {{{}}}"#, kinds(30), list(30, &|n| format!("\"k{n}\": 3e7"))), "MiB when full"),
        (columns(256), "a kind has at most 256 columns"),
        (kinds(300), "a game has at most 256 kinds"),
        (format!(r#""hooks": [{rules}]"#), "hooks[4096].id: a hook has at most 4096 rules and taps"),
    ] {
        assert!(faults(&keys).contains(expected), "{expected}");
    }
}

#[test]
fn a_file_full_of_faults_gives_the_first_fifty() {
    let members: String = (0..100_000).map(|n| format!("\"x{n}\": 0,")).collect();
    let rule = |key| format!(r#""hooks": [{{"id": "h", "hook": "toy.jump", "{key}": {{{members}}}}}]"#);
    let columns = format!(r#""entities": [{{"kind": "ball", "columns": {{{members}}}}}]"#);
    let counts = format!(r#""entities": [{}]"#, r#"{"kind": "ball", "count": -1},"#.repeat(50_000));
    for keys in [rule("match"), rule("set"), rule("if"), columns, counts, format!(r#""capacity": {{{members}}}"#)] {
        assert_eq!(faults(&keys).lines().count(), Faults::MAX);
    }
}

#[test]
fn files_come_from_the_loader_and_paths_are_relative_to_the_game() {
    let reader = Inline("reader", &[], |setup: &mut Setup| {
        let level = setup.level().unwrap();
        let path = setup.path(level.as_str().unwrap());
        setup.resource((setup.read(&path).unwrap(), *setup.provided::<u8>().unwrap()));
        setup.warn(Fault::new("odd"));
    });
    let loader = Loader::new().kit(reader).provide(1_u8).provide(2_u8);
    assert!(error(loader.load("games/a.json")).starts_with("games/a.json: cannot be read: this loader has no files"));

    let loader = loader.files(|path| match path {
        _ if path == Path::new("games/a.json") => Ok(br#"{"kits": [{"id": "reader"}], "level": "maps\\cave"}"#.into()),
        _ if path == Path::new("games/maps/cave") => Ok(vec![7]),
        _ => Err(io::Error::other("no such file")),
    });
    let game = loader.load("games/a.json").unwrap();
    assert_eq!((game.resource::<(Vec<u8>, u8)>(), game.warnings()), (&(vec![7], 2), &[Fault::new("odd")][..]));
    assert_eq!(error(loader.load_with_mods("games/a.json", &["m.json"])), "m.json: cannot be read: no such file");
}

#[test]
fn the_fingerprint_ignores_how_a_game_is_written() {
    let plain = load(r#""seed": 1, "tickRate": 30"#);
    let adorned = load(r#""tickRate": 3e1, /* slow */ "meta": "mine", "$schema": "s", "format": 1, "seed": 1.0,"#);
    assert_eq!(plain.fingerprint(), adorned.fingerprint());
}

#[test]
fn the_fingerprint_tells_apart_games_that_cannot_play_together() {
    let a = r#"{"id": "a"}"#;
    let b = r#"{"id": "b"}"#;
    let games = [
        try_load("", &[], |_| {}),
        try_load(r#""seed": 1"#, &[], |_| {}),
        try_load(r#""hooks": [{"id": "h", "hook": "toy.jump"}]"#, &[], |_| {}),
        try_load("", &[a, b], |_| {}),
        try_load("", &[b, a], |_| {}),
        try_load("", &[], |setup| setup.fingerprint(b"cave")),
        try_load("", &[], |setup| setup.fingerprint(b"cliff")),
        try_load("", &[], |setup| setup.columns(BALL, [ColumnDecl::new("new@1", Scalar::U8, 1)])),
        try_load("", &[], |setup| setup.state("new", 0_u8)),
    ];
    let prints: std::collections::BTreeSet<_> = games.iter().map(|game| game.as_ref().unwrap().fingerprint()).collect();
    assert_eq!(prints.len(), games.len());
}

#[test]
fn a_kit_s_version_is_part_of_the_fingerprint() {
    struct Versioned(u32);
    impl lockstride_engine::Kit for Versioned {
        fn id(&self) -> &str {
            "kit"
        }

        fn version(&self) -> u32 {
            self.0
        }

        fn setup(&self, _: &mut lockstride_engine::Setup) -> Result<(), lockstride_engine::Faults> {
            Ok(())
        }
    }
    let game =
        |version| lockstride_engine::Loader::new().kit(Versioned(version)).load_str(r#"{"kits": [{"id": "kit"}]}"#);
    let [first, again, second] = [1, 1, 2].map(|version| game(version).unwrap().fingerprint());
    assert!(first == again && first != second);
}

#[test]
fn a_state_that_no_save_could_give_back_fails_the_load() {
    #[derive(Clone, serde::Serialize, serde::Deserialize)]
    #[serde(untagged)]
    enum Loose {
        Number(u8),
    }
    let message = error(try_load("", &[], |setup| setup.state("loose", Loose::Number(1))));
    assert!(message.contains("the state `loose` cannot be read back"), "{message}");
}
