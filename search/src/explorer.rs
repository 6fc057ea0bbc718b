//! One pass of a search: it expands batches of states until something ends it.

use std::ops::{ControlFlow, Range};

use lockstride_engine::{Coupling, Error, Game, Input};
use lockstride_modes::columns::MODE;
use rstar::Envelope;

use crate::controls::{Control, Controls};
use crate::course::Course;
use crate::frontier::{Frontier, Open};
use crate::graph::{Graph, Id, Links, Node};
use crate::keys::{self, Keys, mix};
use crate::kinds::{Grain, Pose};
use crate::regions::Regions;
use crate::stage::Stage;
use crate::{End, Outcome, Player, Progress, Settings};

/// For how long an input that leads to no new key is held on, in seconds. A slow climb or a rest needs that.
const PATIENCE: f64 = 3.0;
/// The same for doing nothing, where something moves by itself.
const LONGEST_WAIT: f64 = 60.0;
/// With a whole game for each successor, so many states are expanded between two reports.
const SLOW_BATCH: usize = 8;

pub(crate) type Observer<'a> = &'a mut dyn FnMut(&Progress) -> ControlFlow<()>;

/// What a pass is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    Solve,
    Map,
}

pub(crate) struct Explorer<'a> {
    player: Player,
    course: &'a Course,
    grain: Grain,
    stage: Stage<'a>,
    keys: Keys,
    controls: Controls,
    pub(crate) graph: Graph,
    pub(crate) regions: Regions,
    pub(crate) frontier: Frontier,
    /// The most repeats of any input, and of the one that does nothing.
    patience: [u32; 2],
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
        let position = course.start;
        let mut controls = Controls::default();
        let control = controls.number(Input::default());
        let mut regions = Regions::default();
        regions.visit(game, course, position, 0);
        let nodes = vec![Node { parent: 0, control }];
        let graph = Graph { nodes, links: (purpose == Purpose::Map).then(Links::default), ..Graph::default() };
        let mut frontier = Frontier::new(purpose == Purpose::Solve);
        frontier.push(Open { id: 0, control, depth: 0, repeats: 0, uses: 3, key: 0, position, priorities: [0; 2] });
        let ticks = grain.ticks(game);
        let longest_wait = if player.coupling == Coupling::None { PATIENCE } else { LONGEST_WAIT };
        let patience = [PATIENCE, longest_wait].map(|seconds| (seconds * game.tick_rate()) as u32 / ticks);
        let keys = Keys::new(game, &player, course, &grain);
        let stage = Stage::new(game, player, ticks)?;
        Ok(Self { player, course, grain, stage, keys, controls, graph, regions, frontier, patience })
    }

    /// For how long each input is held.
    pub(crate) fn ticks(&self) -> u32 {
        self.stage.ticks
    }

    /// The inputs from the start into a goal, once one is reached.
    pub(crate) fn way_to_goal(&self) -> Option<Vec<Input>> {
        Some(self.graph.way_to_goal()?.into_iter().map(|control| self.controls.input(control)).collect())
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
            self.frontier.take(size, &mut batch);
            if batch.is_empty() {
                progress.exhausted_passes += 1;
                return Ok(Outcome::Exhausted);
            }
            batch.sort_by_key(|(_, open)| self.stage.era(open.depth));
            self.list_attempts(&batch, &mut attempts);
            self.expand(&batch, &attempts, &mut group)?;
            self.frontier.free(&batch);
            progress.expanded += batch.iter().filter(|(_, open)| open.repeats == 0).count() as u64;
            progress.played += attempts.len() as u64;
            self.report(progress);
            if self.graph.finish.is_some() && self.graph.links.is_none() {
                return Ok(Outcome::Solved);
            } else if progress.memory > settings.memory || self.graph.nodes.len() > Id::MAX as usize / 2 {
                return Ok(Outcome::OutOfMemory);
            } else if observe(progress).is_break() {
                return Ok(Outcome::Stopped);
            }
        }
    }

    fn report(&self, progress: &mut Progress) {
        progress.open = self.frontier.len();
        progress.memory = self.stage.bytes() + self.graph.bytes() + self.regions.bytes() + self.frontier.bytes();
        let least = progress.nearest.as_ref().map_or(f64::INFINITY, |(gap, _)| *gap);
        if let Some((gap, position)) = self.regions.nearest.filter(|(gap, _)| *gap < least) {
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
        self.graph.by_key.fetch(keys);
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
            if group.ends[place] == Some(End::Goal) {
                self.graph.finish.get_or_insert((parent.id, control));
                self.graph.links.iter_mut().for_each(|links| links.winners.push(parent.id));
                if row < rows.end {
                    self.regions.visit(game, self.course, group.poses[row].position, 0);
                }
            }
            if group.ends[place].is_some()
                || row >= rows.end
                || !self.course.bounds.contains_point(&group.poses[row].position)
            {
                continue;
            }
            let Pose { position, is_standing, uses } = group.poses[row];
            let key = group.keys[place];
            let is_stuck = key == parent.key;
            let goes_on = is_stuck
                && parent.repeats < self.patience[usize::from(is_idle)]
                && (position != parent.position || is_idle);
            // At the top of a jump it is slow too, but never for long.
            let stays = is_stuck && is_idle && (position == parent.position || parent.repeats == self.patience[0] / 2);
            if let Some(links) = self.graph.links.as_mut().filter(|_| stays) {
                links.rests.push((parent.id, parent.position));
            }
            let next = self.graph.nodes.len() as Id;
            let id = if goes_on { next } else { self.graph.by_key.number(key, next) };
            if let Some(links) = self.graph.links.as_mut().filter(|_| id != parent.id) {
                links.edges.push([parent.id, id]);
            }
            if id != next {
                continue;
            }
            let mut open = Open { id, control, depth: parent.depth + 1, repeats: 0, key, position, ..*parent };
            if goes_on {
                open.repeats = parent.repeats + 1;
            } else {
                let guise = mix(level, u64::from(modes[row]) << 1 | u64::from(is_standing));
                let region = self.regions.visit(game, self.course, position, guise);
                open.priorities = Frontier::priorities(region.visits, region.gap / self.course.cell);
                open.uses = uses | region.uses;
                self.graph.links.iter_mut().filter(|_| is_standing).for_each(|links| links.rests.push((id, position)));
            }
            self.graph.nodes.push(Node { parent: parent.id, control });
            group.slots.push(self.frontier.push(open));
            group.kept_rows.push(row);
        }
        self.stage.keep(&group.kept_rows, &group.slots)
    }
}
