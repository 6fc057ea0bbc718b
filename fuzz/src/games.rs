//! The games that the targets start from, and what must hold of any game.

use std::cell::RefCell;

use lockstride::{Game, Input, Save, Simd, Snapshot, Value};

pub(crate) const TEXTS: [&str; 2] = [include_str!("../games/flat.json"), include_str!("../games/world.json")];

pub(crate) fn load(which: usize) -> Game {
    lockstride::loader().load_str(TEXTS[which % 2]).expect("it is sound")
}

/// Runs `work` on a game at its start, with a twin of it. A restore is far cheaper than a load.
pub(crate) fn with_pair(which: usize, work: impl FnOnce(&mut Game, &mut Game)) {
    thread_local! {
        static PAIRS: RefCell<[([Game; 2], Snapshot); 2]> =
            RefCell::new([0, 1].map(|which| ([load(which), load(which)], load(which).snapshot())));
    }
    PAIRS.with_borrow_mut(|pairs| {
        let ([game, twin], start) = &mut pairs[which % 2];
        game.restore(start).expect("it is of this game");
        work(game, twin);
    });
}

/// Steps with the player pressing things.
pub(crate) fn play(game: &mut Game, ticks: u64) {
    for _ in 0..ticks {
        let buttons = (game.tick() / 2).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40;
        let _ = game.find("player").and_then(|player| game.set_input(player, Input { buttons, axes: [0.7; _] }));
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

/// Whether it asks for so many entities that it would rightly be slow.
pub(crate) fn is_crowded(value: &Value) -> bool {
    let is_many = |count: &Value| count.as_f64().is_some_and(|count| (200.0..=33_554_432.0).contains(&count));
    let fields = value.as_object().unwrap_or_default();
    is_many(value.at("count"))
        || value.at("capacity").as_object().unwrap_or_default().iter().any(|(_, count)| is_many(count))
        || fields.iter().map(|(_, value)| value).chain(value.as_list().unwrap_or_default()).any(is_crowded)
}
