//! The stage `mode`: each body's triggers propose a change in parallel, and then the hook is asked in row order.

use fearless_simd::dispatch;
use lockstride_engine::{BUTTONS, Chunk, Context, Entity, Name, World, math, record};
use lockstride_spatial::lanes;
use lockstride_spatial::marks::marked;

use crate::body::{self, BodyKind, Feet};
use crate::change::{Request, change, is_ready};
use crate::columns::{AT_RIM, CLAIMANT, HOPPING, LANDED, LEFT_VOLUME, MODE, PLACED, SENSES, STOOD};
use crate::leave;
use crate::mode::{Entry, Modes, Triggers};
use crate::sense::{Senses, is_idle};
use crate::zone::stance::Stance;
use crate::zone::{BATCH, Zones};

const CHUNK_ROWS: usize = 4096;
/// In place of an index: whichever mode follows the present one.
const EXIT: u32 = u32::MAX;

record! {
    struct Proposal = "character.proposal" {
        /// The index of the mode, or [`EXIT`].
        to: u32,
        reason: Name,
        /// The button of the `action:` that caused it, or 0.
        button: u64,
        /// Whether a press of `jump` caused it.
        is_by_jump: bool,
        /// How fast it hops out of a volume, or 0.
        hop: f64,
    }
}

/// What has happened to one body.
struct Edges<'a> {
    world: &'a World,
    bodies: &'a dyn BodyKind,
    modes: &'a Modes,
    /// In the whole table.
    row: usize,
    feet: [f64; 3],
    mode: u32,
    pressed: u64,
    fired: u8,
    /// Whether it presses `jump` in the air.
    jumps_in_air: bool,
    is_driven: bool,
    /// The speed that gets it on to a rim that it swims against, if it has just come to that or presses `jump`.
    rim: Option<f64>,
}

/// The stage `mode`, as a system of `Phase::Decide`. It commits at most one change for each body.
pub fn mode(cx: &mut Context) {
    if is_idle(cx) {
        return;
    }
    let bodies = body::bodies(cx);
    cx.parallel(bodies.name(), CHUNK_ROWS, Senses::query(), |senses, chunk| {
        let level = lanes::level(chunk.simd()).unwrap_or(lanes::portable());
        dispatch!(level, _ => propose(bodies, senses, chunk));
    });
    cx.each_deferred(commit);
}

#[inline(always)]
fn propose(bodies: &dyn BodyKind, mut senses: Senses, chunk: &mut Chunk) {
    let rows = chunk.rows();
    let table = &chunk.world()[bodies.name()];
    let modes = chunk.world().resource::<Modes>();
    let current = &table[MODE][rows.clone()];
    let [buttons, held, claimants] = [BUTTONS, bodies.held_buttons(), CLAIMANT].map(|it| &table[it][rows.clone()]);
    let has_rims = bodies.has_rims();
    let mut feet = Feet::NONE;
    for first in (0..rows.len()).step_by(BATCH) {
        let batch = first..rows.len().min(first + BATCH);
        bodies.read_feet(chunk.world(), rows.start + batch.start..rows.start + batch.end, &mut feet);

        let mut stirred = senses.slice(batch.clone()).stirred(&feet);
        for ((is_stirred, buttons), held) in stirred.iter_mut().zip(&buttons[batch.clone()]).zip(&held[batch.clone()]) {
            *is_stirred |= buttons & !held & modes.buttons != 0;
        }
        if has_rims {
            stirred.iter_mut().zip(&current[batch]).for_each(|(it, mode)| *it |= modes.rates(*mode).has_surface());
        }

        for place in marked(&stirred) {
            let row = first + place;
            let mut edges = Edges {
                world: chunk.world(),
                bodies,
                modes,
                row: rows.start + row,
                feet: feet.positions[place],
                mode: current[row],
                pressed: buttons[row] & !held[row],
                is_driven: claimants[row] != 0 || modes.rates(current[row]).is_driven_by_kit,
                fired: 0,
                jumps_in_air: false,
                rim: None,
            };
            if let Some(proposal) = edges.propose(&mut senses, row, chunk) {
                chunk.defer(chunk.entities()[row], proposal);
            }
        }
    }
}

fn commit(cx: &mut Context, entity: Entity, Proposal { to, reason, button, is_by_jump, hop }: Proposal) {
    let row = body::row(cx, entity).expect("no hook can remove a body");
    let before = body::table(cx)[MODE][row];
    let entered = match to {
        EXIT => leave::ask(cx, row, reason, Some(before)),
        to => change(cx, row, Request::of_trigger(cx, to, reason)),
    };
    if entered.is_none_or(|entered| entered == before) {
        return;
    }
    if is_by_jump {
        body::bodies(cx).use_up_jump(body::table_mut(cx), row, hop);
        body::table_mut(cx)[SENSES][row] |= u8::from(hop > 0.0) * HOPPING;
    } else if button != 0 {
        // The press is used up, and must not cue a move as well.
        let held = body::bodies(cx).held_buttons();
        body::table_mut(cx)[held][row] |= button;
    }
}

impl Edges<'_> {
    /// Fills in the rest from the body's senses, which are at `row` of the chunk, and uses them up.
    #[inline(never)]
    fn propose(&mut self, senses: &mut Senses, row: usize, chunk: &mut Chunk) -> Option<Proposal> {
        let is_newly_placed = senses.is_out_of_date(row, self.feet);
        if is_newly_placed {
            if senses.bits[row] & PLACED == 0 && self.bodies.is_lazy() {
                // It may have landed while modes were idle.
                senses.bits[row] |= u8::from(body::feet(self.world, self.row).1) * STOOD;
            }
            senses.catch_up(row, self.feet, self.mode, chunk);
            self.bodies.note_placed(chunk, chunk.entities()[row]);
        }
        let is_jump = self.pressed & self.modes.jump != 0;
        if self.modes.rates(self.mode).has_surface() {
            let found = self.bodies.speed_to_rim(self.world, self.row, is_jump);
            self.rim = found.filter(|_| is_jump || senses.bits[row] & AT_RIM == 0);
            senses.bits[row] = senses.bits[row] & !AT_RIM | (u8::from(found.is_some()) * AT_RIM);
        }
        self.fired = std::mem::take(&mut senses.fired[row]);
        let wanted = std::mem::take(&mut senses.wanted[row]);
        if (self.pressed == 0) & (self.fired == 0) & (wanted == 0) & self.rim.is_none() {
            return None;
        }
        self.jumps_in_air = is_jump && self.bodies.is_in_air(self.world, self.row, is_newly_placed);
        self.exit().or_else(|| self.volume(wanted)).or_else(|| self.input())
    }

    fn exit(&self) -> Option<Proposal> {
        let Entry { exit, .. } = self.modes.entry(self.mode);
        let is_jump = self.pressed & self.modes.jump != 0;
        if self.fired & LEFT_VOLUME != 0
            && let Some(reason) = exit.volume_reasons.first()
        {
            Some(proposal(EXIT, *reason))
        } else if (is_jump || self.rim.is_some()) && !self.is_driven && self.is_afloat() {
            let jump_speed = if is_jump { self.bodies.jump_speed(self.world, self.row) } else { 0.0 };
            let hop = math::max(jump_speed, self.rim.unwrap_or(0.0));
            Some(Proposal { is_by_jump: true, hop, ..proposal(EXIT, Name::new("jump")) })
        } else {
            (self.action(EXIT, exit).or_else(|| self.air(EXIT, exit))).or_else(|| self.ground(EXIT, exit))
        }
    }

    fn is_afloat(&self) -> bool {
        self.modes
            .floating_depth(self.mode, self.world.resource(), &Stance::of(self.world, self.row, self.feet))
            .is_some()
    }

    fn volume(&self, wanted: u32) -> Option<Proposal> {
        let index = wanted.checked_sub(1).filter(|index| self.precedence(*index).is_some())?;
        let enter = &self.modes.entry(index).enter;
        let zones = self.world.resource::<Zones>();
        let place = enter.volumes.iter().position(|tag| zones.depth(self.feet, &[*tag]).is_some())?;
        Some(proposal(index, enter.volume_reasons[place]))
    }

    /// Whoever drives the body has its buttons too.
    fn input(&self) -> Option<Proposal> {
        if self.is_driven {
            return None;
        }
        let Modes { by_action, by_air, by_ground, .. } = self.modes;
        let is_action = self.pressed & self.modes.action_buttons != 0;
        let is_air_jump = self.jumps_in_air && !self.modes.entry(self.mode).mode.vertical;
        let by_action = is_action.then(|| self.first(Self::action, by_action)).flatten();
        let by_air = || is_air_jump.then(|| self.first(Self::air, by_air)).flatten();
        let by_ground = || (self.fired & LANDED != 0).then(|| self.first(Self::ground, by_ground)).flatten();
        by_action.or_else(by_air).or_else(by_ground)
    }

    fn first(&self, fires: fn(&Self, u32, &Triggers) -> Option<Proposal>, among: &[u32]) -> Option<Proposal> {
        let fired = among.iter().filter_map(|index| fires(self, *index, &self.modes.entry(*index).enter));
        let open = fired.filter_map(|proposal| Some((self.precedence(proposal.to)?, proposal)));
        open.min_by_key(|(precedence, _)| *precedence).map(|(_, proposal)| proposal)
    }

    fn action(&self, to: u32, triggers: &Triggers) -> Option<Proposal> {
        let &(mask, reason) = triggers.actions.iter().find(|(mask, _)| self.pressed & mask != 0)?;
        Some(Proposal { button: mask, is_by_jump: mask == self.modes.jump, ..proposal(to, reason) })
    }

    fn air(&self, to: u32, triggers: &Triggers) -> Option<Proposal> {
        let proposal = Proposal { is_by_jump: true, ..proposal(to, const { Name::new("air") }) };
        (triggers.air && self.jumps_in_air).then_some(proposal)
    }

    fn ground(&self, to: u32, triggers: &Triggers) -> Option<Proposal> {
        (triggers.ground && self.fired & LANDED != 0).then_some(proposal(to, const { Name::new("ground") }))
    }

    /// Nothing if the mode cannot start.
    fn precedence(&self, index: u32) -> Option<u32> {
        let is_open = self.modes.can_enter(self.mode, index) && is_ready(self.world, self.row, index);
        is_open.then(|| self.bodies.precedence(self.world, self.row, index, false))?
    }
}

fn proposal(to: u32, reason: Name) -> Proposal {
    Proposal { to, reason, button: 0, is_by_jump: false, hop: 0.0 }
}
