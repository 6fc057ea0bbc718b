//! What is asked of the player.

use lockstride_character::character;
use lockstride_engine::{Error, Game, Record, Table};
use lockstride_platformer as platformer;

use crate::Player;

const MAX_FRAME_SKIP: u32 = 1000;
/// The time limit of a task that sets none, in seconds.
const TIME_LIMIT: f64 = 60.0;

/// What [`Episodes`](crate::Episodes) observe, reward and end at.
///
/// A **field** is a column of the player, such as `platformer.position@1`, or one of its numbers:
/// `platformer.position@1[0]`. An **outcome** is `goal`, `hazard` or `fall`, as an [`End`](crate::End) is, or the topic
/// of an event about the player.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Task {
    /// The fields of an observation. By default they are the columns of the kit `sensors`, and then the velocity.
    pub observe: Option<Vec<String>>,
    /// More fields, which are kept apart from those, as for a reward of your own.
    pub watch: Vec<String>,
    /// The outcomes that end an episode: by default `goal`, `hazard` and `fall`. Of several in a tick only one counts,
    /// and only that is rewarded: a hazard before a fall, that before a goal, and that before the topics in their
    /// order.
    pub ends: Vec<String>,
    /// The terms of the reward, each with its weight. The default is 1 for `goal` and `progress`, and -1 for `hazard`
    /// and `fall`.
    ///
    /// | Term | Counts |
    /// |---|---|
    /// | An outcome | Each time that it happens |
    /// | `progress` | The way made straight toward the nearest goal, as a part of that from the farthest start |
    /// | `seconds` | The game's time |
    /// | A field of one number | How much it has grown |
    pub rewards: Vec<(String, f64)>,
    /// The ticks in a step, for which an input holds: from 1, which is the default, to 1,000.
    pub frame_skip: u32,
    /// The steps after which an episode is out of time. By default they make a minute.
    pub max_steps: Option<u32>,
    /// Whether each episode's inputs are kept for a replay. That takes 48 bytes for each change of input.
    pub records: bool,
}

impl Default for Task {
    fn default() -> Self {
        let rewards = [("goal", 1.0), ("progress", 1.0), ("hazard", -1.0), ("fall", -1.0)];
        Self {
            observe: None,
            watch: Vec::new(),
            ends: ["goal", "hazard", "fall"].map(String::from).into(),
            rewards: rewards.map(|(term, weight)| (term.into(), weight)).into(),
            frame_skip: 1,
            max_steps: None,
            records: false,
        }
    }
}

impl Task {
    pub(super) fn check(&self) -> Result<(), Error> {
        let skip = self.frame_skip;
        let repeated = self.ends.iter().enumerate().find(|(index, end)| self.ends[..*index].contains(end));
        let cause = if !(1..=MAX_FRAME_SKIP).contains(&skip) {
            format!("`frame_skip` is from 1 to {MAX_FRAME_SKIP}, not {skip}")
        } else if self.max_steps == Some(0) {
            "an episode has at least 1 step".into()
        } else if let Some((term, weight)) = self.rewards.iter().find(|(_, weight)| !weight.is_finite()) {
            format!("the reward for `{term}` must be a finite number, not {weight}")
        } else if let Some((_, end)) = repeated {
            format!("the end `{end}` is named twice")
        } else {
            return Ok(());
        };
        Err(Error::Invalid(cause))
    }

    /// As [`Player::take`], but one whose touches the task asks about goes on reporting them.
    pub(super) fn take_player(&self, game: &mut Game) -> Result<Player, Error> {
        let had_touches = game.get(game.find("player")?, platformer::TOUCHES) == Ok(1);
        let mut player = Player::take(game)?;
        let mut outcomes = self.ends.iter().chain(self.rewards.iter().map(|(term, _)| term));
        if had_touches && outcomes.any(|outcome| outcome == platformer::Touched::NAME) {
            game.set(player.entity, platformer::TOUCHES, 1)?;
            player.coupling = game.coupling(player.entity)?;
        }
        Ok(player)
    }

    pub(super) fn observed(&self, table: &Table) -> Result<Vec<String>, Error> {
        if let Some(chosen) = &self.observe {
            return Ok(chosen.clone());
        }
        let columns = table.layout().columns.iter().filter(|column| column.owner == "sensors");
        let mut names: Vec<_> = columns.map(|column| column.name.clone()).collect();
        if names.is_empty() {
            let remedy = "add the kit `sensors` to the game, or choose the columns to observe";
            return Err(Error::Invalid(format!("the player has no sensors; {remedy}")));
        }
        let is_flat = table.kind() == platformer::KIND;
        names.push(if is_flat { platformer::VELOCITY.name() } else { character::VELOCITY.name() }.into());
        Ok(names)
    }

    pub(super) fn max_ticks(&self, tick_rate: f64) -> u64 {
        let skip = u64::from(self.frame_skip);
        let steps = self.max_steps.map_or_else(|| ((TIME_LIMIT * tick_rate) as u64).div_ceil(skip), u64::from);
        steps * skip
    }
}
