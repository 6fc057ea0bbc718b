//! The part of the stage `mode` that is about moves, after the triggers. Characters propose a move or its end in
//! parallel, and then the hook is asked in row order.

use lockstride_engine::{BUTTONS, Chunk, Context, Entity, Error, Name, World};
use lockstride_modes::{Modes, Trigger, WALK, control};

use super::proposal::Proposal;
use super::rows::{self, MoveColumns, Tracker, Trackers, move_columns};
use super::set::{Entry, MAX_MOVES, Moves};
use super::state::{DONE, LAST, SLOT, velocity_hash};
use super::{Actor, Candidates, MoveState};
use crate::character::{Capsules, FRAME, HELD, KIND, MODE, OWNER, POSITION};
use crate::controller::Controllers;
use crate::scene::Scene;

/// Small enough for the columns that the first look reads to be in the cache for the second.
const CHUNK_ROWS: usize = 1024;

/// What the decision for each character reads.
struct Decider<'a> {
    scene: &'a Scene<'a>,
    moves: &'a Moves,
    /// By priority: the index of each move's mode, unless the move is left out.
    modes: [Option<u32>; MAX_MOVES],
}

pub(super) fn run(cx: &mut Context) {
    let query = (Capsules::query(), Controllers::query(), move_columns());
    cx.parallel(KIND, CHUNK_ROWS, query, |(capsules, controllers, mut columns), chunk| {
        let scene = &Scene::new(chunk.world());
        let decider = Decider::new(scene, scene.world.resource());
        let marks = decider.first_look(&capsules, &controllers, &columns, chunk);
        for (local, row) in chunk.rows().enumerate().filter(|(local, _)| marks[*local]) {
            let mut actor = rows::actor(scene, &capsules, &controllers, &columns, [local, row]);
            let (trackers, states) = &mut columns;
            let mut tracker = trackers.get(local);
            let proposal = decider.propose(&mut actor, &mut tracker);
            if tracker.slot != trackers.slot[local] {
                states.set(local, MoveState::default());
            }
            trackers.set(local, Tracker { regrab: actor.regrab, ..tracker });
            if let Some(proposal) = proposal {
                chunk.defer(actor.entity(), proposal);
            }
        }
    });
    cx.each_deferred(|cx, entity, proposal| commit(cx, entity, proposal).expect("no hook can remove a character"));
}

/// A trigger starts a move's mode only where the move can start. Modes without one come first, and then the moves by
/// priority.
pub(crate) fn precedence(world: &World, row: usize, mode: u32, is_leaving: bool) -> Option<u32> {
    let mut ranked = world.try_resource::<Moves>().into_iter().flat_map(|moves| moves.iter().zip(1..));
    let Some((entry, rank)) = ranked.find(|(entry, _)| entry.belongs_to(world.resource(), mode)) else {
        return Some(0);
    };
    let scene = Scene::new(world);
    let mut actor = rows::read_actor(&scene, row);
    if is_leaving {
        actor.mode = scene.modes.get(WALK)?;
        actor.rates = scene.modes.rates(WALK);
        actor.state = MoveState::default();
    }
    entry.start(&actor).map(|_| rank)
}

/// Whether the cue of any move would start it, for a character that no kit drives.
pub(crate) fn would_start(world: &World, row: usize) -> bool {
    let Some(moves) = world.try_resource::<Moves>() else { return false };
    let scene = &Scene::new(world);
    let actor = rows::read_actor(scene, row);
    Decider::new(scene, moves).first_to_start(&actor, &mut Trackers::read(scene.table, row), true).is_some()
}

impl<'a> Decider<'a> {
    fn new(scene: &'a Scene<'a>, moves: &'a Moves) -> Self {
        let mut modes = [None; MAX_MOVES];
        for (index, entry) in modes.iter_mut().zip(moves.iter()) {
            *index = scene.modes.index_of(entry.mode).filter(|index| entry.belongs_to(scene.modes, *index));
        }
        Self { scene, moves, modes }
    }

    /// Each move that is not left out, and the index of its mode.
    fn in_use(&self) -> impl Iterator<Item = (&Entry, u32)> {
        self.moves.iter().zip(&self.modes).filter_map(|(entry, mode)| Some((entry, (*mode)?)))
    }

    /// Marks the characters that are worth a second look. Most walkers are not.
    fn first_look(
        &self,
        capsules: &Capsules,
        controllers: &Controllers,
        (trackers, _): &MoveColumns,
        chunk: &Chunk,
    ) -> [bool; CHUNK_ROWS] {
        let mut marks = [self.in_use().any(|(_, mode)| mode == WALK); CHUNK_ROWS];
        let mut candidates = Candidates {
            world: self.scene.world,
            positions: capsules.position,
            last_positions: trackers.last,
            velocities: capsules.velocity,
            heights: controllers.height,
            contact_normals: capsules.contact_normal,
            buttons: [&self.scene.inputs.buttons[chunk.rows()], controllers.held],
            marks: &mut marks[..chunk.rows().len()],
            presses: 0,
            contacts: false,
        };
        let modes = &self.scene.inputs.mode[chunk.rows()];
        candidates.mark(|row| (trackers.slot[row] != 0) | (trackers.barred[row] != 0) | (modes[row] != WALK));
        if self.moves.iter().len() >= u16::BITS as usize {
            candidates.mark(|row| trackers.barred_more[row] != [0; 3]);
        }
        // A move's own look takes y for up.
        if let Some(frames) = self.scene.table.if_awake(FRAME).get(chunk.rows()) {
            candidates.mark(|row| frames[row] != [0.0; 4]);
        }
        let cued = self.in_use().filter(|(entry, _)| entry.spec.cue.is_some());
        cued.for_each(|(entry, _)| entry.rules.mark_candidates(&mut candidates));
        candidates.finish();
        marks
    }

    fn propose(&self, actor: &mut Actor, tracker: &mut Tracker) -> Option<Proposal> {
        let mode = self.scene.inputs.mode[actor.row];
        let claimant = self.scene.inputs.claimants[actor.row];
        if let Some(entry) = self.moves.get(tracker.slot) {
            if entry.is_running(actor.modes, mode, claimant) {
                return self.go_on(actor, tracker, entry);
            }
            note_taken_out(actor, tracker, entry);
            // A mod has handed its mode to the controller.
            if entry.spec.drives && claimant == entry.kit.to_bits() && actor.modes.name(mode) == entry.mode {
                return Some(Proposal::end());
            }
        }

        // A trigger or a host has started a move's mode.
        if let Some((entry, _)) = self.in_use().find(|(_, index)| *index == mode) {
            let is_free = |name: u64| name == 0 || entry.spec.drives && name == entry.kit.to_bits();
            if is_free(claimant) && (!entry.spec.drives || is_free(self.scene.table[OWNER][actor.row])) {
                // The controller can drive its mode anywhere, so a part does not undo what a host has set.
                let Some(state) = entry.start(actor).or_else(|| (!entry.spec.drives).then(MoveState::default)) else {
                    tracker.set_bars(tracker.bars() | entry.bit());
                    return Some(Proposal::end());
                };
                return Some(Proposal::start(entry.slot, state).or_end());
            }
        }
        let is_free = claimant == 0 && !actor.rates.is_driven_by_kit;
        self.first_to_start(actor, tracker, is_free)
    }

    /// For a character whose move is running.
    fn go_on(&self, actor: &mut Actor, tracker: &mut Tracker, entry: &Entry) -> Option<Proposal> {
        // Whether a teleport ends the mode of a volume is for its triggers to say.
        let is_of_a_volume = || !entry.spec.drives && actor.mode.exit.iter().any(|it| matches!(it, Trigger::Volume(_)));
        let surface = actor.state.surface;
        if is_teleported(actor) && !is_of_a_volume() || surface != Entity::NONE && actor.world.locate(surface).is_err()
        {
            return Some(Proposal::end());
        }
        let expected = tracker.velocity_hash;
        if entry.spec.sets_velocity && expected != 0 && expected != velocity_hash(actor.world_velocity) {
            actor.keep_off();
            return Some(Proposal::end());
        }
        let next = self.first_to_start(actor, tracker, true);
        if actor.state.stage == DONE { Some(next.unwrap_or_default().or_end()) } else { next }
    }

    /// The first move whose cue starts it. It also lifts the bar of each whose cue has ceased.
    fn first_to_start(&self, actor: &Actor, tracker: &mut Tracker, is_free: bool) -> Option<Proposal> {
        let present = self.scene.inputs.mode[actor.row];
        let claimant = self.scene.inputs.claimants[actor.row];
        let mut bars = tracker.bars();
        let mut first = None;
        for (entry @ Entry { spec, kit, .. }, mode) in self.in_use() {
            if bars & entry.bit() != 0 {
                // One that clung is a little way off its wall, and needs a few steps to touch it again.
                let is_cued = entry.is_cued(actor) || spec.clings && !actor.can_grab();
                bars &= if is_cued { !0 } else { !entry.bit() };
            } else if first.is_none()
                && is_free
                && (claimant == 0 || claimant == kit.to_bits())
                && entry.is_cued(actor)
                && actor.modes.can_enter(present, mode)
            {
                let state = entry.start(actor).filter(|_| control::is_ready(actor.world, actor.row, mode));
                first = state.map(|state| Proposal::start(entry.slot, state));
            }
        }
        tracker.set_bars(bars);
        first
    }
}

fn is_teleported(actor: &Actor) -> bool {
    actor.last_position != actor.body.position
}

/// The game has taken a character out of its move, which must not take it straight back.
fn note_taken_out(actor: &mut Actor, tracker: &mut Tracker, entry: &Entry) {
    if !is_teleported(actor) {
        tracker.set_bars(tracker.bars() | entry.bit());
        if entry.spec.clings {
            actor.keep_off();
        }
    }
    actor.state = MoveState::default();
    tracker.slot = 0;
    tracker.velocity_hash = 0;
}

fn commit(cx: &mut Context, entity: Entity, proposal: Proposal) -> Result<(), Error> {
    let row = control::row(cx, entity)?;
    let mode = cx[KIND][MODE][row];
    if let Some(entry) = cx.resource::<Moves>().get(proposal.start as u8).cloned() {
        if try_start(cx, entity, row, &entry, proposal.state())? {
            return Ok(());
        }
        let mut tracker = Trackers::read(&cx[KIND], row);
        tracker.set_bars(tracker.bars() | entry.bit());
        cx[KIND].query(Trackers::query()).set(row, tracker);
    }
    // The hook may have redirected it, to a mode that is not ours to end.
    if !proposal.ends || cx[KIND][MODE][row] != mode {
        return Ok(());
    }
    let table = &mut cx[KIND];
    let is_teleported = table[SLOT][row] != 0 && table[LAST][row] != table[POSITION][row];
    let reason = Name::new(if is_teleported { "teleport" } else { "release" });
    rows::clear_state(table, row);
    if cx.resource::<Moves>().of_mode(cx.resource(), mode).is_some() {
        control::end_mode(cx, entity, reason)
    } else {
        control::take_back(cx, entity, reason)
    }
}

fn try_start(cx: &mut Context, entity: Entity, row: usize, entry: &Entry, state: MoveState) -> Result<bool, Error> {
    let mode = cx.resource::<Modes>().index_of(entry.mode);
    // With no cue it is in its mode already, and nobody hears of a reason.
    let reason = Name::new(entry.spec.cue.as_deref().unwrap_or_default());
    if control::enter_mode(cx, entity, entry.mode, entry.kit, reason)? != mode {
        return Ok(false);
    }
    let table = &mut cx[KIND];
    rows::set_state(table, row, entry.slot, state);
    if entry.spec.drives {
        // The press is used up, and must not end the move that it began.
        table[HELD][row] |= table[BUTTONS][row];
        control::claim(cx, entity, entry.kit)
    } else {
        // Its kit may still have the capsule, from the move before.
        control::release(cx, entity, entry.kit).map(|_| true)
    }
}
