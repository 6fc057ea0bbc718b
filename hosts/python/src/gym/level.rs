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
    pub(super) ends: Vec<String>,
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
    /// The episodes that have ended and wait for a reset, in order.
    pub(super) ended: Vec<usize>,
    /// Scratch, and all false between uses.
    mask: Vec<bool>,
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
        Ok(Self {
            episodes,
            controls,
            envs,
            inputs: vec![Input::default(); count],
            ended: Vec::new(),
            mask: vec![false; count],
        })
    }

    pub(super) fn find_ended(&mut self) {
        let statuses = self.episodes.statuses().iter().enumerate();
        self.ended.clear();
        self.ended
            .extend(statuses.filter(|(_, status)| !matches!(status, Status::Running)).map(|(episode, _)| episode));
    }

    /// Its index among the environments of all the levels.
    pub(super) fn first_ended(&self) -> Option<usize> {
        self.ended.first().map(|episode| self.envs.start + episode)
    }

    pub(super) fn reset_ended(&mut self) -> Result<(), Error> {
        self.ended.iter().for_each(|episode| self.mask[*episode] = true);
        let done = self.episodes.reset(&self.mask);
        self.ended.drain(..).for_each(|episode| self.mask[episode] = false);
        done
    }
}
