//! The loop of agents.py in Rust. Given the game file and the ticks, it prints the median tick's seconds and the hash.

use std::error::Error;
use std::time::Instant;

use lockstride::Input;
use lockstride::physics::platformer::{FLAGS, KIND, POSITION};

const HIT_WALL: u32 = 8;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, path, ticks] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: native_agents GAME TICKS".into());
    };
    let mut game = lockstride::loader().load(path)?;
    game.set_threads(1)?;
    let table = game.table(KIND)?;
    let move_x = table.action("move_x")?;
    let jump = table.action("jump")?;
    let mut inputs = vec![Input::default(); table.len()];

    let mut times = Vec::new();
    for tick in 0..ticks.parse::<u32>()? {
        let start = Instant::now();
        let goal = if tick / 120 % 2 == 0 { 32.0 } else { 224.0 };
        let bodies = game.column(KIND, POSITION)?.iter().zip(game.column(KIND, FLAGS)?);
        for (input, ([x, _], flags)) in inputs.iter_mut().zip(bodies) {
            input.set(move_x, (goal - x) as f32);
            input.set(jump, (flags & HIT_WALL) as f32);
        }
        game.set_inputs(KIND, &inputs)?;
        game.step();
        times.push(start.elapsed());
    }
    times.sort();
    let median = times.get(times.len() / 2).ok_or("there must be at least one tick")?;
    println!("{} {:016x}", median.as_secs_f64(), game.hash());
    Ok(())
}
