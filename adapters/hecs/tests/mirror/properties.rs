use lockstride_engine::{Entity, Snapshot};
use lockstride_hecs::Link;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::support::*;

/// What a host does to its hecs world in one frame. The indexes choose among the game's rows.
#[derive(Clone, Debug)]
enum Deed {
    Hurt(Index, u8),
    Despawn(Index),
    Spawn(u8),
}

#[derive(Clone, Debug)]
enum Op {
    Step,
    Spawn(&'static str),
    Despawn(Index),
    Snapshot,
    Restore,
    Pull,
    Push,
    Host(Deed),
    Strip(Index),
    Dress(Index),
}

fn deed() -> impl Strategy<Value = Deed> {
    prop_oneof![
        (any::<Index>(), 0..4u8).prop_map(|(row, health)| Deed::Hurt(row, health)),
        any::<Index>().prop_map(Deed::Despawn),
        any::<u8>().prop_map(Deed::Spawn),
    ]
}

fn op() -> impl Strategy<Value = Op> {
    let plain = [Op::Step, Op::Spawn(MOTE), Op::Spawn("rock"), Op::Snapshot, Op::Restore, Op::Pull, Op::Push];
    prop_oneof![
        7 => prop::sample::select(plain.to_vec()),
        3 => deed().prop_map(Op::Host),
        1 => any::<Index>().prop_map(Op::Despawn),
        1 => any::<Index>().prop_map(Op::Strip),
        1 => any::<Index>().prop_map(Op::Dress),
    ]
}

fn pick(host: &Host, row: &Index) -> Option<Entity> {
    let entities = host.game[MOTE].entities();
    (!entities.is_empty()).then(|| *row.get(entities))
}

fn pick_twin(host: &Host, row: &Index) -> Option<hecs::Entity> {
    host.mirror.twin(pick(host, row)?).filter(|twin| host.ecs.contains(*twin))
}

fn commit(host: &mut Host, deed: &Deed, key: usize) {
    match deed {
        Deed::Hurt(row, health) => pick_twin(host, row).into_iter().for_each(|twin| {
            // The lowest wins, so that two hurts of one mote may come in either order.
            let old = host.ecs.get::<&Health>(twin).map_or(100, |old| old.0 as u8);
            host.set(twin, Health(old.min(*health).into()));
        }),
        Deed::Despawn(row) => pick_twin(host, row).into_iter().for_each(|twin| host.ecs.despawn(twin).unwrap()),
        Deed::Spawn(x) => host.mirror.spawn(host.ecs.spawn(()), key as u64, at((*x).into())),
    }
}

fn apply(host: &mut Host, op: &Op, key: usize, snapshot: &mut Snapshot) {
    match op {
        Op::Step => host.game.step(),
        Op::Spawn(kind) => _ = spawn(&mut host.game, kind, key as f64),
        Op::Despawn(row) => pick(host, row).into_iter().for_each(|entity| host.game.despawn(entity).unwrap()),
        Op::Snapshot => host.game.snapshot_into(snapshot),
        Op::Restore => host.game.restore(snapshot).unwrap(),
        Op::Pull => {
            host.pull();
            host.assert_in_step();
        }
        // An edit of an entity that has gone since the last pull is rightly refused.
        Op::Push => _ = host.push(),
        Op::Host(deed) => commit(host, deed, key),
        Op::Strip(row) => _ = pick_twin(host, row).map(|twin| host.ecs.remove_one::<Health>(twin)),
        Op::Dress(row) => pick_twin(host, row).into_iter().for_each(|twin| host.set(twin, Sprite(0))),
    }
}

/// Moves twins between archetypes, which changes the order of every query.
fn stir(host: &mut Host, choices: u64) {
    let twins: Vec<_> = host.ecs.query_mut::<hecs::With<hecs::Entity, &Link>>().into_iter().collect();
    for (bit, twin) in twins.into_iter().enumerate().rev() {
        if choices >> (bit % 64) & 1 == 1 {
            host.set(twin, Sprite(0));
        } else {
            host.ecs.remove_one::<Sprite>(twin).ok();
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_pull_puts_the_twins_in_step_after_any_history(ops in prop::collection::vec(op(), 0..80)) {
        let mut host = Host::new(5);
        let mut snapshot = host.game.snapshot();
        for (key, op) in ops.iter().chain([&Op::Push, &Op::Pull]).enumerate() {
            apply(&mut host, op, key, &mut snapshot);
        }
        let hash = host.game.hash();
        prop_assert_eq!((host.push(), host.game.hash()), (Ok(()), hash));
    }

    #[test]
    fn the_hosts_order_never_reaches_the_game(
        frames in prop::collection::vec((prop::collection::vec(deed(), 0..8), any::<u64>()), 1..12),
    ) {
        let mut plain = Host::new(12);
        let mut stirred = Host::new(12);
        // Other handles for the same twins.
        stirred.ecs.clear();
        let fillers: Vec<_> = (0..30).map(|_| stirred.ecs.spawn(())).collect();
        fillers.into_iter().for_each(|filler| stirred.ecs.despawn(filler).unwrap());
        stirred.pull();

        for (deeds, choices) in &frames {
            stir(&mut stirred, *choices);
            deeds.iter().enumerate().for_each(|(key, deed)| commit(&mut plain, deed, key));
            deeds.iter().enumerate().rev().for_each(|(key, deed)| commit(&mut stirred, deed, key));
            for host in [&mut plain, &mut stirred] {
                host.push().unwrap();
                host.game.step();
                host.pull();
            }
            prop_assert_eq!(plain.game.hash(), stirred.game.hash());
        }
    }
}
