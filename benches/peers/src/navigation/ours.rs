//! Lockstride's agents.

use lockstride::Game;
use lockstride::modes::character::{KIND, POSITION};
use lockstride::navigation::{ARRIVED, GOAL, STATUS, UNREACHABLE};

use super::Agents;

impl Agents for Game {
    fn step(&mut self) {
        Game::step(self);
    }

    fn order(&mut self, row: usize, goal: [f64; 3]) {
        self.write(KIND, GOAL, row, &[goal]).expect("the goal is on the level");
    }

    fn arrived(&self) -> Vec<usize> {
        let statuses = &self[KIND][STATUS];
        assert!(!statuses.contains(&UNREACHABLE), "one has given up, though every goal can be reached");
        (0..statuses.len()).filter(|row| statuses[*row] == ARRIVED).collect()
    }

    fn positions(&self) -> Vec<[f64; 3]> {
        self[KIND][POSITION].to_vec()
    }

    fn bytes(&self) -> usize {
        self.snapshot().copied_bytes()
    }
}
