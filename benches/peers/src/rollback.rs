//! What a rollback costs: beside Jolt's ticks, a plain copy, and cloning a rapier3d world.

use std::hint::black_box;

use lockstride::modes::character::{KIND, POSITION};
use lockstride_scenes::character::{controls, crowd};
use lockstride_scenes::run;
use lockstride_scenes::stage::Stage;

use crate::timing::{medians, time};

pub(crate) fn compare() {
    let stage = Stage::terrain();
    resimulate(&stage);
    snapshots(&stage);
}

fn resimulate(stage: &Stage) {
    let mut game = crowd(stage, 1000);
    let mut peers = crate::jolt::entrants(stage, &game[KIND][POSITION], false);
    let rounds = medians(41, || {
        let start = game.snapshot();
        let inputs: Vec<_> = (0..8).map(|_| (game.step(), controls(&game)).1).collect();
        let ours = time(|| {
            game.restore(&start).expect("it is this game's own");
            run(&mut game, 8);
        });
        let theirs = peers.iter_mut().map(|(.., peer)| time(|| inputs.iter().for_each(|it| peer.step(it))) / 4.0);
        [ours, theirs.min_by(f64::total_cmp).expect("Jolt has a setting for terrain")]
    });
    let [ours, theirs] = rounds.map(|cost| cost / 1e6);
    println!("| 1,000 characters on terrain | ms |\n|---|--:|\n| Lockstride, a restore and 8 ticks | {ours:.2} |");
    println!("| Jolt at its fastest, 2 ticks | {theirs:.2} |\n");
}

fn snapshots(stage: &Stage) {
    let mut game = crowd(stage, 10_000);
    run(&mut game, 60);
    let mut snapshot = game.snapshot();
    let clone = crate::rapier_3d::cloner(stage, &game[KIND][POSITION]);
    let from = vec![1u8; snapshot.copied_bytes()];
    let mut to = vec![2; snapshot.copied_bytes()];
    let warm = |work: &mut dyn FnMut()| (work(), time(work)).1;
    let costs = medians(41, || {
        [
            warm(&mut || black_box(&mut to).copy_from_slice(black_box(&from))),
            warm(&mut || game.snapshot_into(&mut snapshot)),
            warm(&mut || game.restore(&snapshot).expect("it is this game's own")),
            warm(&mut || clone()),
        ]
    });
    println!("| 10,000 characters, {} bytes each | µs | Times a plain copy |\n|---|--:|--:|", from.len() / 10_000);
    for (name, cost) in ["A plain copy", "Snapshot", "Restore", "Cloning a rapier3d world"].iter().zip(costs) {
        println!("| {name} | {:.0} | {:.2} |", cost / 1e3, cost / costs[0]);
    }
}
