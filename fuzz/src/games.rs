//! Playing a game, and what must hold of any.

use std::cell::RefCell;
use std::collections::BTreeMap;

use lockstride::{Game, Input, Loader, Save, Simd, Snapshot, Source, Value};

use crate::stock;

/// Runs `work` on a game at its start, with a twin of it. A restore is far cheaper than a load.
pub(crate) fn with_pair(which: usize, work: impl FnOnce(&mut Game, &mut Game)) {
    thread_local! {
        static PAIRS: RefCell<BTreeMap<usize, ([Game; 2], Snapshot)>> = RefCell::default();
    }
    PAIRS.with_borrow_mut(|pairs| {
        let ([game, twin], start) = pairs.entry(which % stock::SCENES.len()).or_insert_with(|| {
            let pair = [stock::load(which), stock::load(which)];
            let start = pair[0].snapshot();
            (pair, start)
        });
        game.restore(start).expect("it is of this game");
        work(game, twin);
    });
}

/// Steps with every body pressing things.
pub(crate) fn play(game: &mut Game, ticks: u64) {
    for _ in 0..ticks {
        let steered = game.tables().iter().filter(|table| !table.layout().axes.is_empty());
        let bodies: Vec<_> = steered.flat_map(|table| table.entities()).copied().collect();
        for (row, body) in (0..).zip(bodies) {
            let buttons = (game.tick() / 2).wrapping_add(row).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40;
            let _ = game.set_input(body, Input { buttons, axes: [[0.7, -0.4][row as usize % 2]; _] });
        }
        game.step();
    }
}

/// Its save opens in its twin, and the two go on alike, with and without vector instructions.
pub(crate) fn check_future(game: &mut Game, twin: &mut Game) {
    let save = Save::read("save", &game.save().to_bytes()).expect("it was just written");
    twin.load_save(&save).expect("a game's own save opens");
    twin.set_simd(Simd::Off);
    assert_eq!(twin.hash(), game.hash(), "after a load");
    play(game, 3);
    play(twin, 3);
    assert_eq!(twin.hash(), game.hash(), "{:?}", game.diff(&game.snapshot(), &twin.snapshot()));
}

/// The sources of a game and its mods, unless one is no text or would rightly be slow.
pub(crate) fn sources(files: &[&[u8]]) -> Option<Vec<Source>> {
    let sources: Vec<_> = files.iter().map(|bytes| Source::new("file", bytes).ok()).collect::<Option<_>>()?;
    let is_slow = sources.iter().filter_map(|source| Value::from_source(source).ok()).any(|root| is_crowded(&root));
    (!is_slow).then_some(sources)
}

/// Loads a game and its mods, and plays it if it has no fault.
pub(crate) fn load_and_play(loader: &Loader, files: &[&[u8]]) {
    let Some(sources) = sources(files) else { return };
    let load = || loader.load_sources(&sources[0], &sources[1..]);
    match load() {
        Ok(mut game) => {
            play(&mut game, 6);
            check_future(&mut game, &mut load().expect("it just did"));
        }
        Err(error) => assert!(error.to_string().starts_with("file"), "no file is named in: {error}"),
    }
}

/// Whether it asks for so many entities that it would rightly be slow.
pub(crate) fn is_crowded(value: &Value) -> bool {
    let is_many = |count: &Value| count.as_f64().is_some_and(|count| (200.0..=33_554_432.0).contains(&count));
    let fields = value.as_object().unwrap_or_default();
    is_many(value.at("count"))
        || value.at("capacity").as_object().unwrap_or_default().iter().any(|(_, count)| is_many(count))
        || fields.iter().map(|(_, value)| value).chain(value.as_list().unwrap_or_default()).any(is_crowded)
}
