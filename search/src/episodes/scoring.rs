//! Rewards and ends.

use std::cmp::Reverse;

use lockstride_engine::{Entity, Error, Game, Table, math};
use lockstride_schema::unknown;

use super::Task;
use super::observer::Field;
use super::positions::Positions;
use super::spans::{Cast, Span};
use crate::course::Course;
use crate::goals::Goals;
use crate::{End, Player, Referee};

/// From the one that counts most.
const ENDS: [(&str, End); 3] = [("hazard", End::Hazard), ("fall", End::Fall), ("goal", End::Goal)];
const PROGRESS: &str = "progress";
const SECONDS: &str = "seconds";

/// How an episode stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// It goes on.
    Running,
    /// It has met the end at this index among the task's.
    Ended(u32),
    /// It has made the task's most steps.
    OutOfTime,
    /// A kit has despawned its player.
    Despawned,
}

/// Something that may happen to a player.
#[derive(Clone, Copy, PartialEq)]
enum Outcome {
    End(End),
    Topic(&'static str),
}

/// What the task makes of an outcome.
struct Rule {
    outcome: Outcome,
    reward: f64,
    /// Its index among the ends, if it is one.
    end: Option<u32>,
}

/// An episode so far.
#[derive(Clone, Copy, Default)]
struct Tally {
    ticks: u64,
    /// The weighted sum of its gauges and its progress. A step earns the difference, so no loop can farm it.
    potential: f64,
}

pub(super) struct Scoring {
    referee: Referee,
    /// From the one that counts most.
    rules: Vec<Rule>,
    has_topics: bool,
    goals: Goals,
    /// The rewards for a unit of distance toward a goal, for a tick, and for a unit of each of some fields.
    progress: f64,
    time: f64,
    gauges: Vec<(Field, f64)>,
    max_ticks: u64,

    // For each episode.
    statuses: Vec<Status>,
    rewards: Vec<f64>,
    tallies: Vec<Tally>,

    /// Scratch: the ends of a tick, each with the index of its rule.
    claims: Vec<(Span, usize)>,
    /// Scratch: a potential for each episode of some spans, and the numbers of a column.
    measured: Vec<f64>,
    numbers: Vec<f64>,
}

impl Scoring {
    pub(super) fn new(
        game: &Game,
        player: &Player,
        task: &Task,
        starts: &[[f64; 3]],
        count: usize,
    ) -> Result<Self, Error> {
        let mut scoring = Self {
            referee: Referee::new(game),
            rules: ENDS.map(|(_, end)| Rule { outcome: Outcome::End(end), reward: 0.0, end: None }).into(),
            has_topics: false,
            goals: Course::new(game, player)?.goals,
            progress: 0.0,
            time: 0.0,
            gauges: Vec::new(),
            max_ticks: task.max_ticks(game.tick_rate()),
            statuses: vec![Status::Running; count],
            rewards: vec![0.0; count],
            tallies: vec![Tally::default(); count],
            claims: Vec::new(),
            measured: Vec::new(),
            numbers: Vec::new(),
        };
        for (name, index) in task.ends.iter().zip(0..) {
            scoring.rule(read_outcome(game, name, "end", &[])?).end = Some(index);
        }
        scoring.goals.gaps(starts.iter().copied(), 1.0, &mut scoring.measured);
        let farthest = scoring.measured.iter().copied().fold(1.0, math::max);
        for (term, weight) in &task.rewards {
            match term.as_str() {
                PROGRESS => scoring.progress += weight / farthest,
                SECONDS => scoring.time += weight * game.dt(),
                field if field.contains('@') => scoring.gauges.push((read_gauge(&game[player.kind], field)?, *weight)),
                name => scoring.rule(read_outcome(game, name, "reward", &[PROGRESS, SECONDS])?).reward += weight,
            }
        }
        scoring.has_topics = scoring.rules.len() > ENDS.len();
        Ok(scoring)
    }

    pub(super) fn statuses(&self) -> &[Status] {
        &self.statuses
    }

    pub(super) fn rewards(&self) -> &[f64] {
        &self.rewards
    }

    pub(super) fn is_running(&self, episode: usize) -> bool {
        matches!(self.statuses[episode], Status::Running)
    }

    pub(super) fn clear_rewards(&mut self) {
        self.rewards.fill(0.0);
    }

    pub(super) fn begin(&mut self, table: &Table, spans: &[Span]) {
        self.measure(table, spans);
        for (episode, &potential) in spans.iter().flat_map(|span| span.episodes()).zip(&self.measured) {
            self.statuses[episode] = Status::Running;
            self.tallies[episode] = Tally { ticks: 0, potential };
        }
    }

    /// Rewards the outcomes of the last tick, and lists those whose episodes it has ended.
    pub(super) fn judge(&mut self, cast: &Cast, ended: &mut Vec<Span>) {
        let Self { referee, rules, statuses, rewards, claims, .. } = self;
        let mut meet = |entity: Entity, outcome: Outcome| {
            let Some(index) = rules.iter().position(|rule| rule.outcome == outcome) else { return };
            let Some(span) = cast.span(entity).filter(|span| statuses[span.episode] == Status::Running) else { return };
            match rules[index].end {
                Some(_) => claims.push((span, index)),
                None => rewards[span.episode] += rules[index].reward,
            }
        };
        referee.ends(cast.game).for_each(|(entity, end)| meet(entity, Outcome::End(end)));
        if self.has_topics {
            cast.game.events().for_each(|event| meet(event.entity(), Outcome::Topic(event.topic())));
        }

        ended.clear();
        claims.sort_unstable_by_key(|(span, index)| Reverse((span.row, *index)));
        while let Some((span, index)) = claims.pop() {
            if let (Status::Running, Rule { reward, end: Some(end), .. }) = (statuses[span.episode], &rules[index]) {
                statuses[span.episode] = Status::Ended(*end);
                rewards[span.episode] += reward;
                ended.push(span);
            }
        }
    }

    /// Closes a step, of which some episodes have played so many ticks.
    pub(super) fn settle(&mut self, table: &Table, spans: &[Span], ticks: u32) {
        self.measure(table, spans);
        let for_time = self.time * f64::from(ticks);
        let max_ticks = self.max_ticks;
        let mut measured = &self.measured[..];
        for span in spans {
            let potentials;
            (potentials, measured) = measured.split_at(span.len);
            let accounts = self.rewards[span.episodes()].iter_mut().zip(&mut self.tallies[span.episodes()]);
            for (((reward, tally), status), &potential) in
                accounts.zip(&mut self.statuses[span.episodes()]).zip(potentials)
            {
                *reward += potential - tally.potential + for_time;
                *tally = Tally { ticks: tally.ticks + u64::from(ticks), potential };
                if tally.ticks >= max_ticks && *status == Status::Running {
                    *status = Status::OutOfTime;
                }
            }
        }
    }

    pub(super) fn lose(&mut self, episode: usize) {
        if self.is_running(episode) {
            self.statuses[episode] = Status::Despawned;
        }
    }

    fn measure(&mut self, table: &Table, spans: &[Span]) {
        self.measured.clear();
        let scale = -self.progress;
        if scale == 0.0 {
            self.measured.resize(spans.iter().map(|span| span.len).sum(), 0.0);
        } else {
            let positions = Positions::of(table);
            spans.iter().for_each(|span| positions.gaps(span.rows(), &self.goals, scale, &mut self.measured));
        }
        for (field, weight) in &self.gauges {
            let number = field.exact(table, &mut self.numbers);
            let rows = spans.iter().flat_map(|span| span.rows());
            self.measured.iter_mut().zip(rows).for_each(|(potential, row)| *potential += weight * number(row));
        }
    }

    fn rule(&mut self, outcome: Outcome) -> &mut Rule {
        let index = self.rules.iter().position(|rule| rule.outcome == outcome).unwrap_or_else(|| {
            self.rules.push(Rule { outcome, reward: 0.0, end: None });
            self.rules.len() - 1
        });
        &mut self.rules[index]
    }
}

/// `others` are the names that would have done too.
fn read_outcome(game: &Game, name: &str, what: &str, others: &[&'static str]) -> Result<Outcome, Error> {
    let ends = ENDS.map(|(name, end)| (name, Outcome::End(end)));
    let known: Vec<_> =
        ends.into_iter().chain(game.topics("*")?.into_iter().map(|topic| (topic, Outcome::Topic(topic)))).collect();
    let found = known.iter().find(|(known, _)| *known == name).map(|(_, outcome)| *outcome);
    found.ok_or_else(|| Error::Unknown(unknown(what, name, others.iter().chain(known.iter().map(|(name, _)| name)))))
}

fn read_gauge(table: &Table, name: &str) -> Result<Field, Error> {
    let field = Field::find(table, name, 0)?;
    if field.place.len() > 1 {
        return Err(Error::Invalid(format!("a reward follows one number, such as `{name}[0]`, and `{name}` has more")));
    }
    Ok(field)
}
