use std::collections::{BTreeMap, BTreeSet};

use lockstride::{
    Column, Command, Fate, Faults, Game, Kit, Phase, Playback, Presence, Recording, Replay, Scalar, Setup, Value,
};
use lockstride_ggrs::Notice;
use lockstride_scenes::{json, load};

use crate::party::{Party, Settings, scene};

fn spawn(name: &str) -> Command {
    let path: Vec<_> = (0..20).map(|x| [x, -9]).collect();
    Command::Spawn { description: Value::of(&json!({ "name": name, "kind": "mover", "path": path })) }
}

#[test]
fn nine_ticks_of_latency_and_a_wrong_guess_every_seven_raise_no_alarm() {
    let mut pair = Party::new(Settings { latency: 9, window: 12, ..Settings::default() });
    pair.play(10_000, 9950, |_, _, _| {});
    assert_eq!((pair.peers[0].game().hash(), &pair.desyncs[..]), (pair.peers[1].game().hash(), &[][..]));
}

#[test]
fn each_event_is_new_once_and_those_confirmed_are_those_of_the_replay() {
    [false, true].into_iter().for_each(check_fates);
}

fn check_fates(is_sparse: bool) {
    let mut games = [(); 2].map(|()| load(&scene()));
    games[0].start_recording(Recording::default()).unwrap();
    let mut pair = Party::of(games, Settings { latency: 5, window: 16, is_sparse, ..Settings::default() });
    let mut stories = [(); 2].map(|()| BTreeMap::<_, String>::new());
    pair.play(900, 700, |player, _, notice| {
        if let Notice::Event(key, fate) = notice {
            stories[player].entry(key).or_default().push_str(match fate {
                Fate::New(_) => "N",
                Fate::Repeated(_) => "",
                Fate::Cancelled => "x",
                Fate::Revived(_) => "r",
                _ => "C",
            });
        }
    });
    let all: BTreeSet<_> = stories.iter().flat_map(BTreeMap::values).map(|story| story.replace("xr", "")).collect();
    assert_eq!(all, ["NC".into(), "Nx".into()].into());

    let first = pair.peers.remove(0);
    let mut game = load(&scene());
    let mut truth = BTreeSet::new();
    let mut playback =
        Playback::new(&Replay::read("it", &first.into_game().stop_recording()).unwrap(), &mut game).unwrap();
    while playback.step(&mut game).unwrap() {
        truth.extend(game.events().map(|event| (game.tick(), event.topic(), event.entity())));
    }
    assert_eq!((game.tick(), playback.divergence()), (900, None));
    for story in stories {
        let confirmed = story.iter().filter(|(_, story)| story.ends_with('C'));
        assert_eq!(confirmed.map(|(key, _)| (key.tick, key.topic, key.entity)).collect::<BTreeSet<_>>(), truth);
    }
}

#[test]
fn commands_apply_once_on_both_and_a_host_s_views_follow_every_restore() {
    // With so small a window, both peers keep waiting for each other.
    for window in [3, 12] {
        let mut pair = Party::new(Settings { latency: 6, window, ..Settings::default() });
        let doomed = pair.peers[0].game().find("doomed").unwrap();
        let mut views = [(); 2].map(|()| BTreeMap::new());
        let mut returns = 0;
        let mut tell = |player: usize, game: &Game, notice: Notice| match notice {
            Notice::Entity(entity, Presence::Came) => {
                returns += u32::from(entity == doomed && game.tick() > 0);
                assert_eq!(views[player].insert(entity, game.name_of(entity).unwrap().to_owned()), None);
            }
            Notice::Entity(entity, Presence::Went) => assert!(views[player].remove(&entity).is_some()),
            Notice::Applied { reply, .. } => assert!(reply.is_ok(), "{reply:?}"),
            _ => {}
        };
        pair.play(10, 60, &mut tell);
        pair.peers[0].send(0, &spawn("first")).unwrap();
        pair.play(11, 60, &mut tell);
        pair.peers[1].send(1, &spawn("second")).unwrap();
        pair.peers[1].send(1, &Command::Despawn { entity: doomed }).unwrap();
        pair.play(120, 60, &mut tell);
        for (peer, views) in pair.peers.iter().zip(views) {
            assert_eq!(views, peer.game().named().map(|(entity, name)| (entity, name.to_owned())).collect());
            assert_eq!((views.len(), peer.game().hash()), (6, pair.peers[0].game().hash()));
        }
        assert!(pair.desyncs.is_empty() && (returns > 0 || window == 3));
    }
}

/// Flips a bit of a column of the first body, in the step to tick 500.
struct Fault(Option<(&'static str, Scalar, usize)>);

impl Kit for Fault {
    fn id(&self) -> &str {
        "fault"
    }

    fn setup(&self, setup: &mut Setup) -> Result<(), Faults> {
        let Some((name, scalar, width)) = self.0 else { return Ok(()) };
        setup.system("fault", Phase::React, move |cx| {
            let tick = cx.tick();
            let table = &mut cx["platformer"];
            macro_rules! flip {
                ($($scalar:ident $width:literal $type:ty),*) => {
                    match (scalar, width) {
                        _ if tick != 499 => {}
                        $((Scalar::$scalar, $width) => bytemuck::bytes_of_mut(&mut table[Column::<$type>::new(name)][0])[0] ^= 1,)*
                        other => panic!("{other:?}"),
                    }
                };
            }
            flip!(F64 2 [f64; 2], F64 1 f64, F32 1 f32, U64 1 u64, U32 1 u32, U8 1 u8, I8 1 i8, Entity 1 lockstride::Entity);
        });
        Ok(())
    }
}

#[test]
fn a_change_to_any_column_on_one_peer_is_placed_at_its_tick_entity_and_column() {
    let mut scene = scene();
    scene["kits"].as_array_mut().unwrap().push(json!({ "id": "fault" }));
    let game = |fault| lockstride::loader().kit(Fault(fault)).load_str(&scene.to_string()).unwrap();
    let columns = game(None)["platformer"].layout().columns[1..].to_vec();
    // One stands for the lazy ones, of which some hold indexes and some are cleared in every step.
    for column in columns.iter().filter(|column| !column.lazy || column.name == "platformer.root_motion@1") {
        let faults = [None, Some((&*column.name.clone().leak(), column.scalar, column.width))];
        let mut pair = Party::of(faults.map(game), Settings { latency: 9, window: 12, ..Settings::default() });
        pair.play(500, 450, |_, _, _| {});
        let [a, b] = [0, 1].map(|peer| pair.peers[peer].game().snapshot());
        pair.play(550, 450, |_, _, _| {});
        let found = pair.peers[0].game().diff(&a, &b).unwrap().unwrap();
        assert_eq!((pair.desyncs.iter().min(), found.tick, found.name.as_deref()), (Some(&500), 500, Some("a")));
        assert_eq!(found.columns.iter().map(|it| &it.0).collect::<Vec<_>>(), [&column.name]);
    }
}
