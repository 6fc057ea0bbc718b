//! A controller of one's own, on the public box solver.

use lockstride::physics::box_solver::{BoxSolver, Request, Scene, Settings};
use lockstride::physics::mover;
use lockstride::{Context, Entity, Faults, Game, Kit, Phase, Setup, columns};
use serde_json::json;

columns! {
    fn columns();

    const POSITION: [f64; 2] = "barrel.position@1";
    const CARRIER: Entity = "barrel.carrier@1";
}

/// Barrels of half a tile, which only fall. The game has no platformer.
struct Barrels;

impl Kit for Barrels {
    fn id(&self) -> &str {
        "barrels"
    }

    fn needs(&self) -> &[&str] {
        &["physics.tiles"]
    }

    fn setup(&self, setup: &mut Setup) -> Result<(), Faults> {
        setup.kind("barrel");
        setup.columns("barrel", columns());
        setup.system("barrel.fall", Phase::Move, fall);
        mover::setup(setup);
        Ok(())
    }
}

fn fall(cx: &mut Context) {
    let settings = Settings::new([0.5; 2], 50.0);
    cx.parallel("barrel", 64, (POSITION, CARRIER), |(positions, carriers), chunk| {
        let solver = BoxSolver::new(Scene::of(chunk.world()), &settings);
        for (position, carrier) in positions.iter_mut().zip(carriers) {
            let Some(free) = solver.depenetrate(*position) else { continue };
            let mut request = Request::new(free, [0.0, 600.0]);
            request.carrier = *carrier;
            let outcome = solver.solve(&request);
            *position = outcome.position;
            *carrier = outcome.carrier;
        }
    });
}

fn barrel_at(position: [f64; 2]) -> (Game, Entity) {
    let file = json!({
        "kits": [{ "id": "barrels" }],
        "level": { "rows": ["........", "#.......", "......#.", "......#.", "########"] },
        "entities": [
            { "name": "barrel", "kind": "barrel" },
            { "name": "raft", "kind": "mover", "size": [2, 0.5], "position": [2, 3] },
        ],
    });
    let mut game = lockstride::loader().kit(Barrels).load_str(&file.to_string()).unwrap();
    let barrel = game.find("barrel").unwrap();
    game.set(barrel, POSITION, position).unwrap();
    (game, barrel)
}

#[test]
fn a_box_is_freed_from_a_tile_and_then_falls_to_the_floor() {
    let (mut game, barrel) = barrel_at([0.875, 1.25]);
    game.step();
    assert_eq!(game.get(barrel, POSITION).unwrap(), [1.0, 3.5]);
}

#[test]
fn a_box_rides_a_mover_until_a_wall_stops_it() {
    let (mut game, barrel) = barrel_at([3.0, 0.0]);
    let raft = game.find("raft").unwrap();
    game.step();
    assert_eq!(game.get(barrel, CARRIER).unwrap(), raft);
    for (raft_x, barrel_x) in [(3.0, 4.0), (5.0, 5.5)] {
        game.set(raft, mover::POSITION, [raft_x, 3.0]).unwrap();
        game.step();
        assert_eq!(game.get(barrel, POSITION).unwrap(), [barrel_x, 2.5]);
    }
}
