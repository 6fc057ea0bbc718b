//! A town in which thousands go about their errands. Run it from the repository's root, with
//! `cargo run --release --example errands`.
//!
//! The kit here only chooses where each goes next, and how fast. `navigation` does the rest.

use lockstride::modes::character::KIND;
use lockstride::navigation::{Arrived, GOAL, SPEED, STATUS, Unreachable, WALKING};
use lockstride::{Context, Error, Faults, Game, Kit, Name, Phase, Setup, columns};

/// The middles of the places where there is something to do, and how far each reaches along x and z.
const PLACES: [([f64; 3], [f64; 2]); 7] = [
    ([0.0, 0.0, 0.0], [5.0, 5.0]),      // the market
    ([-27.0, 0.0, 0.0], [14.0, 3.0]),   // the shops of the west street
    ([27.0, 0.0, 0.0], [14.0, 3.0]),    // and of the east street
    ([0.0, 0.0, -28.0], [3.0, 12.0]),   // the north street
    ([0.0, 0.0, 44.0], [38.0, 1.0]),    // the lane over the canal
    ([-31.0, 4.0, -33.0], [10.0, 5.0]), // the terrace
    ([28.0, 4.5, -28.0], [3.0, 3.0]),   // the hill
];

columns! {
    fn columns();

    /// How long it will yet stay where it is.
    const STAY: f64 = "errands.stay@1", unit = "s";
}

struct Errands;

impl Kit for Errands {
    fn id(&self) -> &str {
        "errands"
    }

    fn needs(&self) -> &[&str] {
        &["navigation"]
    }

    fn setup(&self, setup: &mut Setup) -> Result<(), Faults> {
        setup.columns(KIND, columns());
        setup.system("errands.choose", Phase::Input, choose).before("navigation.steer");
        Ok(())
    }
}

fn choose(cx: &mut Context) {
    let random = cx.random(Name::new("errands"));
    let dt = cx.dt();
    cx.parallel(KIND, 8192, (GOAL, SPEED, STAY), |(goals, speeds, stays), chunk| {
        let statuses = &chunk.world()[KIND][STATUS][chunk.rows()];
        for (row, &person) in chunk.entities().iter().enumerate() {
            if statuses[row] == WALKING {
                continue;
            }
            stays[row] -= dt;
            if stays[row] <= 0.0 {
                let [place, across, along, speed, stay] = [0, 1, 2, 3, 4].map(|die| random.fork(die).unit(person));
                let ([x, y, z], [width, depth]) = PLACES[(place * PLACES.len() as f64) as usize];
                goals[row] = [x + width * (2.0 * across - 1.0), y, z + depth * (2.0 * along - 1.0)];
                speeds[row] = 2.0 + 2.0 * speed as f32;
                stays[row] = 1.0 + 4.0 * stay;
            }
        }
    });
}

fn town() -> Result<Game, Error> {
    lockstride::loader().kit(Errands).load("examples/errands/errands.game.json")
}

/// The errands that were done in some seconds, and those that were given up.
fn play(game: &mut Game, seconds: u32) -> [usize; 2] {
    let mut counts = [0; 2];
    for _ in 0..60 * seconds {
        game.step();
        counts[0] += game.events().filter_map(|event| event.get::<Arrived>()).count();
        counts[1] += game.events().filter_map(|event| event.get::<Unreachable>()).count();
    }
    counts
}

fn main() -> Result<(), Error> {
    let mut game = town()?;
    for _ in 0..6 {
        let [done, given_up] = play(&mut game, 20);
        println!("{:3} s: {done} errands done, {given_up} given up", game.tick() / 60);
    }
    println!("hash {:016x}", game.hash());
    Ok(())
}

#[test]
fn errands_get_done() -> Result<(), Error> {
    let mut game = town()?;
    // Some start on roofs that have no way down.
    play(&mut game, 5);
    let [done, given_up] = play(&mut game, 15);
    assert!(done > 300 && given_up < done / 10, "{done} and {given_up}");
    Ok(())
}
