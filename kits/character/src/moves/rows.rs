//! From a character's columns to an [`Actor`].

use lockstride_engine::{Table, query};
use smallvec::SmallVec;

use super::Actor;
use super::move_state::{MoveState, MoveStates};
use super::state::*;
use crate::capsules::{CapsuleRow, Capsules};
use crate::controller::{Controller, Controllers};
use crate::intent::intent;
use crate::scene::Scene;

query! {
    /// What the controller keeps about a character's moves.
    pub(crate) struct Tracker in Trackers {
        slot: u8 = SLOT,
        velocity_hash: u32 = VELOCITY_HASH,
        regrab: f64 = REGRAB,
        barred: u16 = BARRED,
        barred_more: [u16; 3] = BARRED_MORE,
        last: [f64; 3] = LAST,
    }
}

impl Tracker {
    /// The bit of a move is `1 << slot`.
    #[inline(always)]
    pub(super) fn bars(&self) -> u64 {
        self.barred_more.iter().rfold(0, |bars, part| bars << 16 | u64::from(*part)) << 16 | u64::from(self.barred)
    }

    pub(super) fn set_bars(&mut self, bars: u64) {
        self.barred = bars as u16;
        self.barred_more = [16, 32, 48].map(|shift| (bars >> shift) as u16);
    }
}

/// The columns that only a game with moves has.
pub(crate) type MoveColumns<'a> = (Trackers<'a>, MoveStates<'a>);

pub(crate) fn move_columns() -> MoveColumns<'static> {
    (Trackers::query(), MoveStates::query())
}

/// `local` is the character's place in these slices, and `row` in the table.
#[inline(always)]
pub(super) fn actor<'a>(
    scene: &'a Scene<'a>,
    capsules: &Capsules,
    controllers: &Controllers,
    (trackers, states): &MoveColumns,
    [local, row]: [usize; 2],
) -> Actor<'a> {
    // Between moves it is all zeros, and reading those would miss the cache ten times.
    let state = if trackers.slot[local] == 0 { MoveState::default() } else { states.get(local) };
    assemble(scene, row, capsules.get(local), controllers.get(local), trackers.get(local), state)
}

/// The same outside a query. It looks up every column.
pub(super) fn read_actor<'a>(scene: &'a Scene<'a>, row: usize) -> Actor<'a> {
    let table = scene.table;
    let state = MoveStates::read(table, row);
    assemble(scene, row, Capsules::read(table, row), Controllers::read(table, row), Trackers::read(table, row), state)
}

#[inline(always)]
fn assemble<'a>(
    scene: &'a Scene<'a>,
    row: usize,
    capsule: CapsuleRow,
    controller: Controller,
    tracker: Tracker,
    state: MoveState,
) -> Actor<'a> {
    let mode = scene.inputs.mode[row];
    let size = scene.figures.size(row);
    let solver = scene.figures.mover(row, controller.height);
    let frame = solver.frame();
    Actor {
        world: scene.world,
        geometry: scene.geometry,
        zones: scene.zones,
        modes: scene.modes,
        dt: scene.dt,
        row,
        mode: scene.modes.get(mode).expect("a character is in a mode of the game"),
        rates: scene.modes.rates(mode),
        solver,
        capsule: size.capsule(controller.height),
        scale: size.scale,
        eye_height: size.eye_height(scene.config, controller.height),
        world_velocity: capsule.velocity,
        wish: intent(&scene.inputs, row, scene.modes),
        held: scene.inputs.buttons[row],
        pressed: scene.inputs.buttons[row] & !controller.held,
        yaw: controller.yaw,
        contact_normal: frame.normal_to_local(capsule.contact_normal),
        contact_entity: capsule.contact_entity,
        last_position: frame.to_local(tracker.last),
        body: scene.lazy.with_material(capsule.body().to_local(frame), row),
        outcome: Default::default(),
        state: state.to_local(frame),
        table: scene.table,
        regrab: tracker.regrab,
        has_moved: false,
        purse: None,
        writes: SmallVec::new(),
    }
}

pub(super) fn set_state(table: &mut Table, row: usize, slot: u8, state: MoveState) {
    table[SLOT][row] = slot;
    table[VELOCITY_HASH][row] = 0;
    table.query(MoveStates::query()).set(row, state);
}

pub(super) fn clear_state(table: &mut Table, row: usize) {
    set_state(table, row, 0, MoveState::default());
}
