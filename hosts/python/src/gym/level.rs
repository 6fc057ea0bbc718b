//! The environments of one game.

use std::ops::Range;

use lockstride::search::{Episodes, Status, Task};
use lockstride::{Error, Input};
use pyo3::prelude::*;

use super::controls::Controls;
use crate::sources::Sources;

/// What python/lockstride/gym/_core.py makes of an environment's arguments.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(super) struct Settings {
    actions: Vec<(String, Vec<f32>)>,
    observe: Option<Vec<String>>,
    watch: Vec<String>,
    ends: Vec<String>,
    rewards: Vec<(String, f64)>,
    frame_skip: u32,
    max_steps: Option<u32>,
    records: bool,
    pub(super) threads: usize,
    /// A value of Gymnasium's `AutoresetMode`.
    pub(super) autoreset: String,
}

pub(super) struct Level {
    pub(super) episodes: Episodes,
    pub(super) controls: Controls,
    /// Its environments, among those of all the levels.
    pub(super) envs: Range<usize>,
    pub(super) inputs: Vec<Input>,
    /// Which are to be reset.
    pub(super) mask: Vec<bool>,
}

impl Level {
    pub(super) fn load(
        sources: &Sources,
        envs: Range<usize>,
        settings: &Settings,
        threads: usize,
    ) -> Result<Self, Error> {
        let mut game = sources.reload()?;
        game.set_threads(threads)?;
        let controls = Controls::new(game.locate(game.find("player")?)?.0, &settings.actions)?;
        let mut task = Task::default();
        task.observe.clone_from(&settings.observe);
        task.watch.clone_from(&settings.watch);
        task.ends.clone_from(&settings.ends);
        task.rewards.clone_from(&settings.rewards);
        task.frame_skip = settings.frame_skip;
        task.max_steps = settings.max_steps;
        task.records = settings.records;
        let count = envs.len();
        let episodes = Episodes::new(game, count, &task)?;
        Ok(Self { episodes, controls, envs, inputs: vec![Input::default(); count], mask: vec![false; count] })
    }

    /// Marks those that have ended, for the next reset.
    pub(super) fn mark_ended(&mut self) {
        self.mask.iter_mut().zip(self.episodes.statuses()).for_each(|(it, status)| *it = *status != Status::Running);
    }

    pub(super) fn reset_marked(&mut self) -> Result<(), Error> {
        self.episodes.reset(&self.mask)
    }
}
