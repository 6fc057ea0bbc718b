//! The part of the stage `mode` that is about moves, after the triggers. Characters propose a move or its end in
//! parallel, and then the hook is asked in row order.

use lockstride_engine::{BUTTONS, Chunk, Context, Entity, Error, Name, World, record};
use lockstride_modes::{Modes, Trigger, WALK, control};

use super::rows::{self, MoveColumns, move_columns};
use super::set::{Entry, MAX_MOVES, Moves, bit};
use super::state::{BARRED, DONE, velocity_hash};
use super::{Actor, Candidates, MoveState};
use crate::character::{CLAIMANT, Capsules, HELD, KIND, MODE, OWNER};
use crate::controller::Controllers;
use crate::scene::Scene;

/// Small enough for the columns that the first look reads to be in the cache for the second.
const CHUNK_ROWS: usize = 1024;

record! {
    #[derive(Default)]
    struct Proposal = "movement.proposal" {
        /// The slot of the move to start, or 0.
        start: u32,
        /// Whether the present move ends if none starts.
        ends: bool,
    }
}

const END: Proposal = Proposal { start: 0, ends: true };

/// What the decision for each character reads.
struct Decider<'a> {
    scene: &'a Scene<'a>,
    moves: &'a Moves,
    /// The index of each move's mode, unless the move is left out.
    modes: &'a [Option<u32>; MAX_MOVES],
    owners: &'a [u64],
}

pub(super) fn run(cx: &mut Context) {
    let mut modes = [None; MAX_MOVES];
    for (index, (_, entry)) in modes.iter_mut().zip(cx.resource::<Moves>().iter()) {
        let all = cx.resource::<Modes>();
        *index = all.index_of(entry.mode).filter(|index| entry.belongs_to(all, *index));
    }
    let query = (Capsules::query(), Controllers::query(), move_columns());
    cx.parallel(KIND, CHUNK_ROWS, query, |(capsules, controllers, mut columns), chunk| {
        let scene = &Scene::new(chunk.world());
        let decider = Decider { scene, moves: scene.world.resource(), modes: &modes, owners: &scene.table[OWNER] };
        let marks = decider.first_look(&capsules, &controllers, &columns, chunk);
        for (local, row) in chunk.rows().enumerate().filter(|(local, _)| marks[*local]) {
            let mut actor = rows::actor(scene, &capsules, &controllers, &columns, [local, row]);
            let proposal = decider.propose(&mut actor, &mut columns, local);
            if proposal != Proposal::default() {
                chunk.defer(chunk.entities()[local], proposal);
            }
        }
    });
    cx.each_deferred(|cx, entity, proposal| commit(cx, entity, proposal).expect("no hook can remove a character"));
}

/// A trigger starts a move's mode only where the move can start. Modes without one come first, and then the slots.
pub(crate) fn precedence(world: &World, row: usize, mode: u32) -> Option<u32> {
    let found = world.try_resource::<Moves>().and_then(|moves| moves.of_mode(world.resource(), mode));
    let Some((slot, entry)) = found else { return Some(0) };
    first_state(world, row, entry).map(|_| slot.into())
}

impl Decider<'_> {
    /// Marks the characters that are worth a second look. Most walkers are not.
    fn first_look(
        &self,
        capsules: &Capsules,
        controllers: &Controllers,
        (trackers, _): &MoveColumns,
        chunk: &Chunk,
    ) -> [bool; CHUNK_ROWS] {
        let mut marks = [self.modes.contains(&Some(WALK)); CHUNK_ROWS];
        let mut candidates = Candidates {
            world: self.scene.world,
            positions: capsules.position,
            last_positions: trackers.last,
            velocities: capsules.velocity,
            contact_normals: capsules.contact_normal,
            buttons: [&self.scene.buttons[chunk.rows()], controllers.held],
            marks: &mut marks[..chunk.rows().len()],
            presses: 0,
            contacts: false,
        };
        let modes = &self.scene.mode[chunk.rows()];
        candidates.mark(|row| (trackers.slot[row] != 0) | (trackers.barred[row] != 0) | (modes[row] != WALK));
        self.in_use().for_each(|(_, entry, _)| entry.rules.mark_candidates(&mut candidates));
        candidates.finish();
        marks
    }

    /// Each move's slot, and the index of its mode.
    fn in_use(&self) -> impl Iterator<Item = (u8, &Entry, u32)> {
        self.moves.iter().zip(self.modes).filter_map(|((slot, entry), mode)| Some((slot, entry, (*mode)?)))
    }

    fn propose(&self, actor: &mut Actor, (trackers, states): &mut MoveColumns, local: usize) -> Proposal {
        let mode = self.scene.mode[actor.row];
        let claimant = self.scene.claimants[actor.row];
        let is_teleported = actor.last_position != actor.body.position;
        let slot = trackers.slot[local];

        if let Some(entry) = self.moves.get(slot) {
            if entry.is_running(actor.modes, mode, claimant) {
                let expected = trackers.velocity_hash[local];
                if entry.spec.sets_velocity && expected != 0 && expected != velocity_hash(actor.body.velocity) {
                    actor.keep_off();
                    trackers.regrab[local] = actor.regrab;
                    return END;
                } else if has_lost_its_place(actor, entry, is_teleported) {
                    return END;
                }
                let start = self.first_to_start(actor, &mut trackers.barred[local], true);
                return Proposal { start, ends: actor.state.stage == DONE };
            }
            // The game took the character out of it, and the move must not take it straight back.
            if !is_teleported {
                trackers.barred[local] |= bit(slot);
                if entry.spec.clings {
                    actor.keep_off();
                    trackers.regrab[local] = actor.regrab;
                }
            }
            actor.state = MoveState::default();
            states.set(local, actor.state);
            trackers.slot[local] = 0;
            trackers.velocity_hash[local] = 0;
            // A mod has handed its mode to the controller.
            if claimant == entry.kit.to_bits() && actor.modes.name(mode) == entry.mode {
                return END;
            }
        }

        // A trigger or a host has started a move's mode.
        if let Some((slot, entry, _)) = self.in_use().find(|(.., index)| *index == mode) {
            let is_free = |name: u64| name == 0 || entry.spec.drives && name == entry.kit.to_bits();
            if is_free(claimant) && (is_free(self.owners[actor.row]) || !entry.spec.drives) {
                return Proposal { start: slot.into(), ends: true };
            }
        }
        let is_free = claimant == 0 && !actor.rates.is_driven_by_kit;
        Proposal { start: self.first_to_start(actor, &mut trackers.barred[local], is_free), ends: false }
    }

    /// The slot of the first move whose cue starts it, or 0. It also lifts the bar of each whose cue has ceased.
    fn first_to_start(&self, actor: &Actor, barred: &mut u64, is_free: bool) -> u32 {
        let present = self.scene.mode[actor.row];
        let claimant = self.scene.claimants[actor.row];
        let mut first = 0;
        for (slot, Entry { rules, spec, kit, .. }, mode) in self.in_use() {
            if *barred & bit(slot) != 0 {
                // One that clung is a little way off its wall, and needs a few steps to touch it again.
                let is_cued = rules.is_cued(actor) || spec.clings && !actor.can_grab();
                *barred &= if is_cued { !0 } else { !bit(slot) };
            } else if first == 0
                && is_free
                && (claimant == 0 || claimant == kit.to_bits())
                && rules.is_cued(actor)
                && actor.modes.can_enter(present, mode)
                && rules.start(actor, &mut MoveState::default())
            {
                first = slot.into();
            }
        }
        first
    }
}

fn has_lost_its_place(actor: &Actor, entry: &Entry, is_teleported: bool) -> bool {
    // Whether a teleport ends the mode of a volume is for its triggers to say.
    let is_of_a_volume = || !entry.spec.drives && actor.mode.exit.iter().any(|it| matches!(it, Trigger::Volume(_)));
    let surface = actor.state.surface;
    is_teleported && !is_of_a_volume() || surface != Entity::NONE && actor.world.locate(surface).is_err()
}

fn first_state(world: &World, row: usize, entry: &Entry) -> Option<MoveState> {
    let mut state = MoveState::default();
    entry.rules.start(&rows::read_actor(&Scene::new(world), row), &mut state).then_some(state)
}

fn commit(cx: &mut Context, entity: Entity, proposal: Proposal) -> Result<(), Error> {
    let row = control::row(cx, entity)?;
    let mode = cx[KIND][MODE][row];
    let slot = proposal.start as u8;
    if let Some(entry) = cx.resource::<Moves>().get(slot).cloned() {
        if try_start(cx, entity, slot, &entry)? {
            return Ok(());
        }
        cx[KIND][BARRED][row] |= bit(slot);
    }
    // The hook may have redirected it, to a mode that is not ours to end.
    if !proposal.ends || cx[KIND][MODE][row] != mode {
        return Ok(());
    }
    rows::clear_state(&mut cx[KIND], row);
    if cx.resource::<Moves>().of_mode(cx.resource(), mode).is_some() {
        control::end_mode(cx, entity, const { Name::new("release") })
    } else {
        control::take_back(cx, entity, const { Name::new("release") })
    }
}

fn try_start(cx: &mut Context, entity: Entity, slot: u8, entry: &Entry) -> Result<bool, Error> {
    let row = control::row(cx, entity)?;
    let mode = cx.resource::<Modes>().index_of(entry.mode);
    // The controller can drive its mode anywhere, so a part does not undo what a host has set.
    let is_set = !entry.spec.drives && mode == Some(cx[KIND][MODE][row]);
    // Starts are rare, so the state is found again and need not travel in the proposal.
    let Some(state) = first_state(cx, row, entry).or(is_set.then(MoveState::default)) else { return Ok(false) };
    if control::enter_mode(cx, entity, entry.mode, entry.kit, Name::new(&entry.spec.reason))? != mode {
        return Ok(false);
    }
    let table = &mut cx[KIND];
    rows::set_state(table, row, slot, state);
    if entry.spec.drives {
        // The press is used up, and must not end the move that it began.
        table[HELD][row] |= table[BUTTONS][row];
        control::claim(cx, entity, entry.kit)
    } else {
        table[CLAIMANT][row] = 0;
        Ok(true)
    }
}
