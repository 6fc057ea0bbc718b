//! Many independent episodes of a game's player, for training.

mod cells;
mod cohorts;
mod log;
mod observer;
mod positions;
mod scoring;
mod spans;
mod starts;
mod task;

use lockstride_engine::{Coupling, Error, Game, Input, Name, Random, StandardFloats};

use cohorts::Cohorts;
use log::Log;
pub use observer::{Field, Observations};
use scoring::Scoring;
pub use scoring::Status;
use spans::Span;
use starts::Starts;
pub use task::Task;

/// The stream that starts are drawn from.
const STARTS: Name = Name::new("episodes.start");

/// The items of a mask that are looked at together.
const RUN: usize = 16;

/// Episodes of the entity named `player`. Each is, to the bit, what a fresh game gives for its inputs, whatever the
/// others do and whenever they are reset.
///
/// How many it steps at once follows from the player's [`Coupling`]: all, those of one age, or one.
///
/// ```
/// # use lockstride_engine::{Input, Loader};
/// # use lockstride_search::{Episodes, Status, Task};
/// # let loader = Loader::new().kit(lockstride_physics_2d::TilesKit).kit(lockstride_platformer::PlatformerKit);
/// let game = loader.load_str(
///     r#"{
///         "kits": [{ "id": "physics.platformer" }],
///         "level": { "rows": [".^.@.X", ".#####"] },
///         "entities": [{ "name": "player", "kind": "platformer", "position": "spawn" }]
///     }"#,
/// )?;
/// let mut inputs = [Input::default(); 2];
/// let move_x = game.table("platformer")?.action("move_x")?;
/// inputs[0].set(move_x, 1.0);
/// inputs[1].set(move_x, -1.0);
///
/// let mut task = Task::default();
/// task.observe = Some(vec!["platformer.position@1".into()]);
/// task.frame_skip = 60;
/// let mut episodes = Episodes::new(game, 2, &task)?;
/// episodes.step(&inputs)?;
/// assert_eq!(episodes.statuses(), [Status::Ended(0), Status::Ended(1)]); // "goal" and "hazard"
/// # Ok::<(), lockstride_engine::Error>(())
/// ```
pub struct Episodes {
    cohorts: Cohorts,
    scoring: Scoring,
    observed: Observations,
    watched: Observations,
    frame_skip: u32,
    /// For each episode: its seed, and the starts that have been drawn with it.
    draws: Vec<(u64, u64)>,
    /// For each episode, or none if the task does not record.
    logs: Vec<Log>,
    /// Scratch.
    spans: Vec<Span>,
    /// Scratch: each episode that is being reset, and its start.
    beginners: Vec<(usize, usize)>,
}

impl Episodes {
    /// The most episodes of one game.
    pub const MAX: usize = 1 << 22;

    /// Begins so many episodes, each from the game as it is now. Their seeds are their indexes.
    ///
    /// A player whose `position` in the game file is `"scatter"` begins each at one of up to 4,096 places, which its seed
    /// picks. None is at a hazard or a goal.
    ///
    /// # Errors
    /// Those of [`Player::take`](crate::Player::take). [`Error::Unknown`] if the task names what the game lacks, and
    /// [`Error::Invalid`] if one of its numbers or the count is out of range.
    pub fn new(mut game: Game, count: usize, task: &Task) -> Result<Self, Error> {
        let _floats = StandardFloats::enter();
        if !(1..=Self::MAX).contains(&count) {
            return Err(Error::Invalid(format!("a game has from 1 to {} episodes, not {count}", Self::MAX)));
        }
        task.check()?;
        let player = task.take_player(&mut game)?;
        let table = &game[player.kind];
        let observed = Observations::new(table, &task.observed(table)?, count)?;
        let watched = Observations::new(table, &task.watch, count)?;
        let starts = Starts::new(&mut game, &player)?;
        let mut episodes = Self {
            scoring: Scoring::new(&game, &player, task, &starts.positions, count)?,
            cohorts: Cohorts::new(game, player, starts, count)?,
            observed,
            watched,
            frame_skip: task.frame_skip,
            draws: (0..count as u64).map(|seed| (seed, 0)).collect(),
            logs: vec![Log::default(); if task.records { count } else { 0 }],
            spans: Vec::new(),
            beginners: Vec::new(),
        };
        episodes.reset(&vec![true; count])?;
        Ok(episodes)
    }

    /// What ties the player to the rest of the game, and so how fast its episodes step.
    pub fn coupling(&self) -> Coupling {
        self.cohorts.player().coupling
    }

    /// As [`Game::set_threads`].
    ///
    /// # Errors
    /// The same.
    pub fn set_threads(&mut self, threads: usize) -> Result<(), Error> {
        self.cohorts.set_threads(threads)
    }

    /// Sets what an episode's starts follow from, as of its next reset.
    ///
    /// # Errors
    /// [`Error::Invalid`] if there is no such episode.
    pub fn seed(&mut self, episode: usize, seed: u64) -> Result<(), Error> {
        self.check_episode(episode)?;
        self.draws[episode] = (seed, 0);
        Ok(())
    }

    /// Begins anew the episodes where a mask is true, whether they have ended or not.
    ///
    /// # Errors
    /// [`Error::Invalid`] unless the mask has an item for each episode.
    pub fn reset(&mut self, mask: &[bool]) -> Result<(), Error> {
        let _floats = StandardFloats::enter();
        self.check_count("items of a mask", mask.len())?;
        self.beginners.clear();
        // Few are true, and a run with none is passed over in one compare.
        for first in (0..mask.len()).step_by(RUN).filter(|first| mask[*first..].first_chunk() != Some(&[false; RUN])) {
            (first..mask.len().min(first + RUN)).filter(|episode| mask[*episode]).for_each(|it| self.draw_start(it));
        }
        self.cohorts.begin(&self.beginners, &mut self.spans, &mut |table, spans| {
            self.observed.read(table, spans);
            self.watched.read(table, spans);
            self.scoring.begin(table, spans);
        })
    }

    /// Plays each running episode for the task's `frame_skip` ticks with its input, or up to the tick at which it ends.
    /// One that has ended stays as it is until it is reset.
    ///
    /// # Errors
    /// [`Error::Invalid`] if an axis is not finite or there is not one input for each episode. Then nothing is played.
    pub fn step(&mut self, inputs: &[Input]) -> Result<(), Error> {
        let _floats = StandardFloats::enter();
        self.check_count("inputs", inputs.len())?;
        if self.coupling() == Coupling::None {
            // The one cohort's game checks them, in the pass that it makes anyway.
            self.cohorts.load(0)?;
            self.cohorts.set_inputs(inputs)?;
            self.scoring.clear_rewards();
            self.step_cohort(inputs);
            return Ok(());
        }
        inputs.iter().try_for_each(Input::check)?;
        self.scoring.clear_rewards();
        for cohort in 0..self.cohorts.len() {
            if self.cohorts.members(cohort).any(|episode| self.scoring.is_running(episode)) {
                self.cohorts.load(cohort)?;
                self.cohorts.set_inputs(inputs)?;
                self.step_cohort(inputs);
            }
        }
        Ok(())
    }

    /// The task's `observe`, as each episode was after its last tick.
    pub fn observed(&self) -> &Observations {
        &self.observed
    }

    /// The same for its `watch`.
    pub fn watched(&self) -> &Observations {
        &self.watched
    }

    /// What each episode earned in the last step.
    pub fn rewards(&self) -> &[f64] {
        self.scoring.rewards()
    }

    /// Whether each episode has ended, and how.
    pub fn statuses(&self) -> &[Status] {
        self.scoring.statuses()
    }

    /// The [hash](lockstride_engine::World::hash_rows) of the whole state of a running episode's player.
    ///
    /// # Errors
    /// [`Error::Invalid`] if there is no such episode, or it has ended.
    pub fn hash(&mut self, episode: usize) -> Result<u64, Error> {
        self.check_episode(episode)?;
        if !self.scoring.is_running(episode) {
            return Err(Error::Invalid(format!("episode {episode} has ended")));
        }
        self.cohorts.hash(episode)
    }

    /// The bytes of a replay of an episode, in the whole game. After a reset it is of the one before, until the next
    /// step.
    ///
    /// # Errors
    /// [`Error::Invalid`] if there is no such episode, or the task does not record.
    pub fn replay(&mut self, episode: usize) -> Result<Vec<u8>, Error> {
        self.check_episode(episode)?;
        let log = self.logs.get(episode).ok_or_else(|| Error::Invalid("the episodes are not being recorded".into()))?;
        let player = self.cohorts.player().entity;
        log.replay(self.cohorts.whole_game(log.start())?, player)
    }

    fn draw_start(&mut self, episode: usize) {
        let (seed, drawn) = &mut self.draws[episode];
        let start = self.cohorts.starts().pick(Random::new(*seed, *drawn, STARTS));
        *drawn += 1;
        self.beginners.push((episode, start));
        if let Some(log) = self.logs.get_mut(episode) {
            log.begin(start);
        }
    }

    fn step_cohort(&mut self, inputs: &[Input]) {
        for ticks in 1..=self.frame_skip {
            self.cohorts.step();
            let Some(cast) = self.cohorts.cast() else {
                return self.cohorts.loaded_members().iter().for_each(|episode| self.scoring.lose(*episode));
            };
            // Those that end before the last tick are observed at once, since their rows play on.
            self.scoring.judge(&cast, &mut self.spans);
            if ticks == self.frame_skip {
                cast.add_spans(&mut self.spans, |episode| self.scoring.is_running(episode));
            }
            if self.spans.is_empty() {
                continue;
            }
            self.observed.read(cast.table, &self.spans);
            self.watched.read(cast.table, &self.spans);
            self.scoring.settle(cast.table, &self.spans, ticks);
            if !self.logs.is_empty() {
                let episodes = self.spans.iter().flat_map(|span| span.episodes());
                episodes.for_each(|episode| self.logs[episode].push(inputs[episode], ticks));
            }
        }
    }

    fn check_count(&self, what: &str, given: usize) -> Result<(), Error> {
        let count = self.draws.len();
        if given == count {
            Ok(())
        } else {
            Err(Error::Invalid(format!("{given} {what} were given for {count} episodes")))
        }
    }

    fn check_episode(&self, episode: usize) -> Result<(), Error> {
        let count = self.draws.len();
        if episode < count {
            Ok(())
        } else {
            Err(Error::Invalid(format!("there is no episode {episode} among {count}")))
        }
    }
}

impl std::fmt::Debug for Episodes {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Episodes")
            .field("count", &self.draws.len())
            .field("coupling", &self.coupling())
            .finish_non_exhaustive()
    }
}
