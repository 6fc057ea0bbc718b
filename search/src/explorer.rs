//! One pass of a search: it expands batches of states until something ends it.

use std::ops::{ControlFlow, Range};

use lockstride_engine::{Coupling, Error, Game, Input};
use lockstride_modes::columns::MODE;

use crate::controls::{Control, Controls};
use crate::course::Course;
use crate::findings::{Findings, Purpose, Successor};
use crate::frontier::Open;
use crate::graph::Id;
use crate::keys::{self, Keys, mix};
use crate::kinds::{Grain, Pose};
use crate::stage::Stage;
use crate::{End, Outcome, Player, Progress, Settings};

/// With a whole game for each successor, so many states are expanded between two reports.
const SLOW_BATCH: usize = 8;

pub(crate) type Observer<'a> = &'a mut dyn FnMut(&Progress) -> ControlFlow<()>;

pub(crate) struct Explorer<'a> {
    player: Player,
    course: &'a Course,
    grain: Grain,
    stage: Stage<'a>,
    keys: Keys,
    controls: Controls,
    pub(crate) findings: Findings<'a>,
}

/// A state, and an input to play it with.
#[derive(Clone, Copy)]
struct Attempt {
    /// Its place in the batch.
    parent: u32,
    control: Control,
    is_idle: bool,
}

/// The copies that are played together. It only lends its memory from one group to the next.
#[derive(Default)]
struct Group {
    slots: Vec<usize>,
    inputs: Vec<Input>,
    ends: Vec<Option<End>>,
    poses: Vec<Pose>,
    keys: Vec<u64>,
    kept_rows: Vec<usize>,
}

impl<'a> Explorer<'a> {
    /// The player is at its start, in a game that this changes at will.
    pub(crate) fn new(
        game: &'a mut Game,
        player: Player,
        course: &'a Course,
        grain: Grain,
        purpose: Purpose,
    ) -> Result<Self, Error> {
        let ticks = grain.ticks(game);
        let findings = Findings::new(game, course, ticks, purpose);
        let keys = Keys::new(game, &player, course, &grain);
        let stage = Stage::new(game, player, ticks)?;
        Ok(Self { player, course, grain, stage, keys, controls: Controls::new(), findings })
    }

    /// For how long each input is held.
    pub(crate) fn ticks(&self) -> u32 {
        self.stage.ticks
    }

    /// The inputs from the start into a goal, once one is reached.
    pub(crate) fn way_to_goal(&self) -> Option<Vec<Input>> {
        Some(self.findings.graph.way_to_goal()?.into_iter().map(|control| self.controls.input(control)).collect())
    }

    pub(crate) fn run(
        &mut self,
        settings: &Settings,
        progress: &mut Progress,
        observe: Observer,
    ) -> Result<Outcome, Error> {
        let size = if self.stage.width() == 1 { SLOW_BATCH } else { self.course.kind.batch() };
        let mut batch = Vec::new();
        let mut attempts = Vec::new();
        let mut group = Group::default();
        progress.pass += 1;
        progress.grain = self.grain.spacing * self.course.cell;
        loop {
            self.findings.frontier.take(size, &mut batch);
            if batch.is_empty() {
                progress.exhausted_passes += 1;
                return Ok(Outcome::Exhausted);
            }
            batch.sort_by_key(|(_, open)| self.stage.era(open.depth));
            self.list_attempts(&batch, &mut attempts);
            // A batch is begun only if all that it may keep has room.
            let bytes = self.stage.bytes_with(attempts.len()) + self.findings.bytes_with(attempts.len());
            if bytes > settings.memory || self.findings.graph.nodes.len() > Id::MAX as usize / 2 {
                self.findings.frontier.put_back(&batch);
                return Ok(Outcome::OutOfMemory);
            }
            self.expand(&batch, &attempts, &mut group)?;
            self.findings.frontier.free(&batch);
            progress.expanded += batch.iter().filter(|(_, open)| open.repeats == 0).count() as u64;
            progress.played += attempts.len() as u64;
            self.report(progress);
            if self.findings.graph.finish.is_some() && self.findings.graph.links.is_none() {
                return Ok(Outcome::Solved);
            } else if observe(progress).is_break() {
                return Ok(Outcome::Stopped);
            }
        }
    }

    fn report(&self, progress: &mut Progress) {
        progress.open = self.findings.frontier.len();
        progress.memory = self.stage.bytes_with(0) + self.findings.bytes_with(0);
        let least = progress.nearest.as_ref().map_or(f64::INFINITY, |(gap, _)| *gap);
        if let Some((gap, position)) = self.findings.regions.nearest.filter(|(gap, _)| *gap < least) {
            progress.nearest = Some((gap, self.course.written(position)));
        }
    }

    fn list_attempts(&mut self, batch: &[(usize, Open)], attempts: &mut Vec<Attempt>) {
        attempts.clear();
        for ((_, open), parent) in batch.iter().zip(0..) {
            let successors = self.controls.after(open.control, open.uses, &*self.course.kind, &self.grain);
            let attempt = |control: &Control| Attempt { parent, control: *control, is_idle: *control == successors[0] };
            let tried = if open.repeats == 0 { successors } else { std::slice::from_ref(&open.control) };
            attempts.extend(tried.iter().map(attempt));
        }
    }

    fn expand(&mut self, batch: &[(usize, Open)], mut attempts: &[Attempt], group: &mut Group) -> Result<(), Error> {
        while let Some(first) = attempts.first() {
            let era_of = |attempt: &Attempt| self.stage.era(batch[attempt.parent as usize].1.depth);
            let era = era_of(first);
            let count = attempts.partition_point(|attempt| era_of(attempt) == era).min(self.stage.width());
            let together;
            (together, attempts) = attempts.split_at(count);
            group.slots.clear();
            group.slots.extend(together.iter().map(|attempt| batch[attempt.parent as usize].0));
            group.inputs.clear();
            group.inputs.extend(together.iter().map(|attempt| self.controls.input(attempt.control)));
            let rows = self.stage.play(era, &group.slots, &group.inputs, &mut group.ends)?;
            let level = self.read(rows.clone(), group);
            self.judge(batch, together, rows, level, group)?;
        }
        Ok(())
    }

    /// Finds the poses and the keys of the rows that were played. Returns what the player has made of the level.
    fn read(&mut self, rows: Range<usize>, group: &mut Group) -> u64 {
        let Group { poses, keys, .. } = group;
        let game = &*self.stage.game;
        let table = &game[self.player.kind];
        poses.clear();
        self.course.kind.poses(table, poses);
        self.keys.of_rows(table, rows.clone(), keys);
        self.keys.add_movers(game, self.course, &poses[rows.clone()], keys);
        let mut level = 0;
        if let (Coupling::World, [key]) = (self.player.coupling, &mut keys[..]) {
            level = keys::of_level(game);
            *key = mix(*key, level);
            self.keys.add_world(game, self.course, poses, rows.start, key);
        }
        self.findings.graph.by_key.fetch(keys);
        level
    }

    /// Merges each of the rows that were played with a known state, or keeps it as a new one.
    fn judge(
        &mut self,
        batch: &[(usize, Open)],
        attempts: &[Attempt],
        rows: Range<usize>,
        level: u64,
        group: &mut Group,
    ) -> Result<(), Error> {
        let game = &*self.stage.game;
        let modes = &game[self.player.kind][MODE];
        group.slots.clear();
        group.kept_rows.clear();
        for (place, &Attempt { parent, control, is_idle }) in attempts.iter().enumerate() {
            let parent = &batch[parent as usize].1;
            let row = rows.start + place;
            match (group.ends[place], group.poses[..rows.end].get(row)) {
                (Some(End::Goal), pose) => self.findings.add_finish(game, parent, control, pose),
                (None, Some(&pose)) => {
                    let key = group.keys[place];
                    let mut hash = [0];
                    if is_idle && key == parent.key && self.player.coupling == Coupling::None {
                        game.hash_rows(self.player.kind, row, &mut hash)?;
                    }
                    let successor = Successor { control, is_idle, pose, key, hash: hash[0], mode: modes[row], level };
                    if let Some(slot) = self.findings.add(game, parent, &successor) {
                        group.slots.push(slot);
                        group.kept_rows.push(row);
                    }
                }
                _ => {}
            }
        }
        self.stage.keep(&group.kept_rows, &group.slots)
    }
}
