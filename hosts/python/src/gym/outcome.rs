//! What a step has left, before any reset in it.

use lockstride::search::{Observations, Status};

use super::level::Level;

const TERMINATED: usize = 0;
const TRUNCATED: usize = 1;
const FIRST_END: usize = 2;

pub(super) struct Outcome {
    pub(super) rewards: Vec<f64>,
    /// Rows with an item for each environment: terminated, truncated, and then for each end whether it was met and
    /// whether the episode is over, which is Gymnasium's mask for that.
    pub(super) flags: Vec<bool>,
    /// What was observed and watched of those that were reset in the same step, and how many they are.
    pub(super) last_seen: (Vec<f32>, Vec<f32>),
    pub(super) kept: usize,
    count: usize,
    ends: usize,
}

impl Outcome {
    pub(super) fn new(count: usize, ends: usize) -> Self {
        let flags = vec![false; Self::flag_rows(ends) * count];
        Self { rewards: Vec::with_capacity(count), flags, last_seen: Default::default(), kept: 0, count, ends }
    }

    pub(super) fn flag_rows(ends: usize) -> usize {
        FIRST_END + 2 * ends
    }

    /// The levels come in order.
    pub(super) fn add(&mut self, level: &Level) {
        self.rewards.extend(level.episodes.rewards());
        for episode in &level.ended {
            let mut raise = |row: usize| self.flags[row * self.count + level.envs.start + episode] = true;
            let status = level.episodes.statuses()[*episode];
            raise(if status == Status::OutOfTime { TRUNCATED } else { TERMINATED });
            (0..self.ends).for_each(|end| raise(FIRST_END + 2 * end + 1));
            if let Status::Ended(end) = status {
                raise(FIRST_END + 2 * end as usize);
            }
        }
    }

    pub(super) fn keep_last_seen(&mut self, level: &Level) {
        let keep = |all: &Observations, kept: &mut Vec<f32>| {
            let width = all.width();
            for episode in &level.ended {
                let start = kept.len();
                kept.resize(start + width, 0.0);
                all.write(*episode, &mut kept[start..]);
            }
        };
        keep(level.episodes.observed(), &mut self.last_seen.0);
        keep(level.episodes.watched(), &mut self.last_seen.1);
        self.kept += level.ended.len();
    }
}
