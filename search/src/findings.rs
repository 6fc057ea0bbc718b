//! All that a pass has found, and the rule by which a successor is kept or merged.

use lockstride_engine::World;
use lockstride_modes::Modes;
use rstar::Envelope;

use crate::controls::Control;
use crate::course::Course;
use crate::frontier::{Frontier, Open};
use crate::graph::{Graph, Id, Links, Node};
use crate::kinds::{ALL_USES, Point, Pose};
use crate::regions::{Region, Regions};

/// For how long an input that leads to no new key is held on, in seconds.
const PATIENCE: f64 = 3.0;
/// The same for doing nothing, as long as something goes on: a cooldown, a refill or a mover.
const LONGEST_WAIT: f64 = 60.0;

/// The most that one state adds to the graph and the queues.
const LINK_BYTES: usize = 128;

/// What a pass is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    Solve,
    Map,
}

/// What an input has made of a state.
pub(crate) struct Successor {
    pub(crate) control: Control,
    /// That input does nothing.
    pub(crate) is_idle: bool,
    pub(crate) pose: Pose,
    pub(crate) key: u64,
    /// The hash of its row, if it has only waited in a level that stands still. Otherwise 0.
    pub(crate) hash: u64,
    pub(crate) mode: u32,
    /// What the player has [made of the level](crate::keys::of_level).
    pub(crate) level: u64,
}

/// What tells whether a body with no ground can stay where it is.
#[derive(Clone, Copy, Default)]
struct ModeTraits {
    is_vertical: bool,
    is_timed: bool,
}

impl Successor {
    /// Whether waiting has changed nothing at all.
    fn is_frozen(&self, parent: &Open) -> bool {
        (self.hash != 0) & (self.hash == parent.hash)
    }
}

pub(crate) struct Findings<'a> {
    course: &'a Course,
    pub(crate) graph: Graph,
    pub(crate) regions: Regions,
    pub(crate) frontier: Frontier,
    /// The most repeats of any input, and of the one that does nothing.
    patience: [u32; 2],
    modes: Vec<ModeTraits>,
    /// The parent of the last successor that was kept, and the key and the position of each that it has had kept.
    siblings: (Id, Vec<(u64, Point)>),
}

impl<'a> Findings<'a> {
    /// With the start, whose input is the control 0. Each input is held for so many `ticks`.
    pub(crate) fn new(world: &World, course: &'a Course, ticks: u32, purpose: Purpose) -> Self {
        let mut regions = Regions::new(course);
        regions.visit(world, course, course.start, 0);
        let nodes = vec![Node { parent: 0, control: 0 }];
        let graph = Graph { nodes, links: (purpose == Purpose::Map).then(Links::default), ..Graph::default() };
        let mut frontier = Frontier::new(purpose == Purpose::Solve);
        frontier.push(Open { position: course.start, uses: ALL_USES, has_footing: true, ..Open::default() });
        let patience = [PATIENCE, LONGEST_WAIT].map(|seconds| (seconds * world.tick_rate()) as u32 / ticks);
        let modes = world.try_resource::<Modes>().into_iter().flat_map(Modes::iter);
        let modes = modes.map(|it| ModeTraits { is_vertical: it.vertical, is_timed: it.duration > 0.0 }).collect();
        Self { course, graph, regions, frontier, patience, modes, siblings: (0, Vec::new()) }
    }

    /// The most that they hold with so many more states.
    pub(crate) fn bytes_with(&self, more: usize) -> usize {
        let each = size_of::<Open>() + size_of::<Region>() + LINK_BYTES;
        let maps = self.graph.by_key.bytes_with(more) + self.regions.numbers.bytes_with(more);
        maps + self.graph.bytes() + self.regions.bytes() + self.frontier.bytes() + more * each
    }

    /// An input has taken a state into a goal. It has no pose if a kit has despawned it for that.
    #[cold]
    pub(crate) fn add_finish(&mut self, world: &World, parent: &Open, control: Control, pose: Option<&Pose>) {
        self.graph.finish.get_or_insert((parent.id, control));
        self.graph.links.iter_mut().for_each(|links| links.winners.push(parent.id));
        if let Some(pose) = pose {
            self.regions.visit(world, self.course, pose.position, 0);
        }
    }

    /// Merges a successor with the state that has its key, or keeps it and returns its slot.
    ///
    /// One with a known key is still kept, to go on with its input alone, in two cases. A slow climb or a rest takes many
    /// inputs to get to a new key. And a leap would lose a little at every merge, and fall short.
    #[inline(always)]
    pub(crate) fn add(&mut self, world: &World, parent: &Open, successor: &Successor) -> Option<usize> {
        let &Successor { control, is_idle, pose, key, hash, mode, level } = successor;
        if !self.course.bounds.contains_point(&pose.position) {
            return None;
        }
        let id = self.graph.nodes.len() as Id;
        let owner = self.graph.by_key.number(key, id);
        let is_slow =
            (key == parent.key) & (is_idle | (pose.position != parent.position)) & !successor.is_frozen(parent);
        let is_leaping = !pose.has_footing & (parent.has_footing | parent.is_leaping & (control == parent.control));
        let goes_on = (is_slow | is_leaping) & (parent.repeats < self.patience[usize::from(is_slow & is_idle)]);
        let is_kept = ((owner == id) | goes_on) && self.is_new_among_siblings(parent, successor);
        if self.graph.links.is_some() {
            self.link(parent, successor, owner, is_kept);
        }
        if !is_kept {
            return None;
        }
        self.graph.nodes.push(Node { parent: parent.id, control });
        let mut open = Open {
            id,
            control,
            depth: parent.depth + 1,
            repeats: parent.repeats + 1,
            has_footing: pose.has_footing,
            is_leaping,
            key,
            hash,
            position: pose.position,
            ..*parent
        };
        if owner == id {
            let guise = level ^ u64::from(mode << 1 | u32::from(pose.is_standing));
            let region = self.regions.visit(world, self.course, pose.position, guise);
            open.repeats = 0;
            open.priorities = Frontier::priorities(region.visits, region.gap / self.course.cell);
            open.uses = pose.uses | region.uses;
        }
        Some(self.frontier.push(open))
    }

    /// It is not if the button that it holds beside a sibling's has done nothing.
    #[inline]
    fn is_new_among_siblings(&mut self, parent: &Open, successor: &Successor) -> bool {
        let (last_parent, kept) = &mut self.siblings;
        if std::mem::replace(last_parent, parent.id) != parent.id {
            kept.clear();
        }
        let mark = (successor.key, successor.pose.position);
        let is_new = !kept.contains(&mark);
        kept.extend(is_new.then_some(mark));
        is_new
    }

    /// `owner` is the state that has the successor's key. If it is kept, it is about to be the next node.
    fn link(&mut self, parent: &Open, successor: &Successor, owner: Id, is_kept: bool) {
        let id = self.graph.nodes.len() as Id;
        let Some(Links { edges, rests, .. }) = &mut self.graph.links else { return };
        let Pose { position, is_standing, .. } = successor.pose;
        edges.extend((owner != parent.id).then_some([parent.id, owner]));
        edges.extend((is_kept && owner != id).then_some([parent.id, id]));
        let mode = self.modes.get(successor.mode as usize).copied().unwrap_or_default();
        let has_lingered = successor.is_idle && position == parent.position && parent.repeats == self.patience[0] / 2;
        let is_afloat = mode.is_vertical && owner == id;
        if is_standing && owner == id || successor.is_frozen(parent) || !mode.is_timed && (is_afloat || has_lingered) {
            rests.push((owner, position));
        }
    }
}
