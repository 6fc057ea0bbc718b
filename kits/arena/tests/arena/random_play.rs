//! Crowds among boxes that move at random, checked with geometry that the solver does not share.

use lockstride_arena::craft;
use lockstride_engine::{Game, Simd};
use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::json;

use crate::support::*;

const SIZE: [f64; 2] = [400.0, 300.0];

#[derive(Clone, Debug)]
struct Bat {
    origin: [f64; 2],
    size: [f64; 2],
    step: [f64; 2],
    growth: f64,
    bounces: bool,
    restitution: f64,
}

/// Round numbers make exact touches, which others never do.
fn number(least: i32, most: i32) -> impl Strategy<Value = f64> {
    prop_oneof![(least..most).prop_map(f64::from), f64::from(least)..f64::from(most)]
}

fn bat() -> impl Strategy<Value = Bat> {
    let step = || prop_oneof![Just(0.0), number(-9, 9), number(-190, 190)];
    let growth = prop_oneof![Just(0.0), number(0, 9)];
    let restitution = prop_oneof![Just(1.0), 0.0..1.0];
    (
        [number(0, 400), number(0, 300)],
        [number(1, 50), number(1, 50)],
        [step(), step()],
        growth,
        any::<bool>(),
        restitution,
    )
        .prop_map(|(origin, size, step, growth, bounces, restitution)| Bat {
            origin,
            size,
            step,
            growth,
            bounces,
            restitution,
        })
}

impl Bat {
    fn at(&self, tick: u32) -> [[f64; 2]; 2] {
        let origin = [0, 1].map(|axis| (self.origin[axis] + self.step[axis] * f64::from(tick)).rem_euclid(SIZE[axis]));
        [origin, self.size.map(|side| side + self.growth * f64::from(tick % 3))]
    }

    fn overlaps(&self, tick: u32, centre: [f64; 2], radius: f64, wraps: bool) -> bool {
        let [origin, size] = self.at(tick);
        (0..2).all(|axis| {
            let apart = (centre[axis] - origin[axis] - size[axis] / 2.0).abs();
            let reach = size[axis] / 2.0 + radius - 1e-6;
            apart < reach || (wraps && (SIZE[axis] - apart).abs() < reach)
        })
    }
}

fn scene(edges: &str, bats: &[Bat], radius: f64, drift: f64) -> Game {
    let mut fields = vec![
        json!({"id": "court", "shape": "bounds", "size": SIZE, "edges": edges}),
        json!({"id": "well", "shape": "well", "position": [390, 280], "strength": 90, "radius": 4}),
    ];
    for (index, bat) in bats.iter().enumerate() {
        let [origin, size] = bat.at(0);
        fields.push(solid(&index.to_string(), origin, size, if bat.bounces { "bounce" } else { "block" }));
        fields[index + 2]["restitution"] = json!(bat.restitution);
    }
    let ids: Vec<_> = fields.iter().map(|field| field["id"].clone()).collect();
    let crowd = |ids| json!({"kind": "craft", "count": 16, "position": "scatter", "drift": drift, "radius": radius, "playfields": ids});
    try_load(json!(fields), json!([crowd(&ids[..]), crowd(&ids[..2])])).unwrap()
}

fn swing(game: &mut Game, bats: &[Bat], tick: u32) {
    for (index, bat) in bats.iter().enumerate() {
        let [origin, size] = bat.at(tick);
        register(game, json!({"id": index.to_string(), "origin": origin, "size": size}));
    }
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn no_craft_ends_a_tick_in_a_box_or_out_of_the_arena(
        edges in prop::sample::select(&["block", "bounce", "wrap"]),
        bats in vec(bat(), 1..4),
        radius in prop_oneof![Just(0.0), number(1, 12)],
        drift in prop_oneof![Just(0.0), number(0, 2000)],
    ) {
        let mut game = scene(edges, &bats, radius, drift);
        let inset = if edges == "wrap" { 0.0 } else { radius - 1e-6 };
        for tick in 1..40 {
            swing(&mut game, &bats, tick);
            game.step();
            for &centre in &game[craft::KIND][craft::POSITION][..16] {
                prop_assert!((0..2).all(|axis| (inset..=SIZE[axis] - inset).contains(&centre[axis])), "{centre:?} at {tick}");
                prop_assert!(!bats.iter().any(|bat| bat.overlaps(tick, centre, radius, edges == "wrap")), "{centre:?} at {tick}");
            }
        }
    }

    #[test]
    fn a_lone_bat_hits_as_a_still_one_does_in_its_own_frame(
        step in [-300.0..300.0, -300.0..300.0], start in [-90.0..-40.0, -90.0..90.0], aim in [-40.0..40.0, -40.0..40.0f64], restitution in 0.0..1.0,
    ) {
        let mut bat = solid("bat", [-20.0; 2], [40.0; 2], "bounce");
        bat["restitution"] = json!(restitution);
        let relative = [0, 1].map(|axis| (aim[axis] - start[axis]) * 90.0);
        let mut still = with_player(json!([bat]), start, relative);
        let mut moving = with_player(json!([bat]), start, [0, 1].map(|axis| relative[axis] + step[axis] * 60.0));
        register(&mut moving, json!({"id": "bat", "origin": step.map(|part: f64| part - 20.0)}));
        prop_assert_eq!(run(&mut moving, 1).len(), run(&mut still, 1).len());
        assert_near(position(&moving), [0, 1].map(|axis| position(&still)[axis] + step[axis]));
        assert_near(velocity(&moving), [0, 1].map(|axis| velocity(&still)[axis] + step[axis] * 60.0));
    }

    #[test]
    fn a_bat_pushes_no_craft_through_a_thin_wall(bat in bat(), radius in prop_oneof![Just(0.0), number(1, 12)], drift in number(0, 900)) {
        let wall = Bat { origin: [200.0, 0.0], size: [1.0, 300.0], step: [0.0; 2], growth: 0.0, ..bat.clone() };
        let bats = [bat, wall];
        let mut game = scene("bounce", &bats, radius, drift);
        // A point could slide round an end that is flush with the arena.
        register(&mut game, json!({"id": "1", "origin": [200, -50], "size": [1, 400]}));
        call(&mut game, "place", json!(["1"]));
        let sides = |game: &Game| game[craft::KIND][craft::POSITION][..16].iter().map(|[x, _]| *x < 200.5).collect::<Vec<_>>();
        let first = sides(&game);
        for tick in 1..40 {
            swing(&mut game, &bats[..1], tick);
            game.step();
            prop_assert_eq!(&sides(&game), &first, "at {}", tick);
        }
    }

    #[test]
    fn a_restore_between_the_move_and_the_step_changes_nothing(edges in prop::sample::select(&["bounce", "wrap"]), bats in vec(bat(), 1..3)) {
        let [mut game, mut twin] = [(); 2].map(|()| scene(edges, &bats, 5.0, 300.0));
        twin.set_simd(Simd::Off);
        for tick in 1..12 {
            swing(&mut game, &bats, tick);
            twin.restore(&game.snapshot()).unwrap();
            game.step();
            twin.step();
            prop_assert_eq!([game.hash(), game.hash_events(0)], [twin.hash(), twin.hash_events(0)]);
        }
    }
}
