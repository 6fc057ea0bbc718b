//! Lockstride's agents.

use lockstride::modes::character::{KIND, POSITION};
use lockstride::{Column, Game};

use super::Agents;

const GOAL: Column<[f64; 3]> = Column::new("navigation.goal@1");
const STATUS: Column<u8> = Column::new("navigation.status@1");
const ARRIVED: u8 = 2;
const UNREACHABLE: u8 = 3;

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
