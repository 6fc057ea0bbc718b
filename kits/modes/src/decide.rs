//! The stage `mode`: each body's triggers propose a change in parallel, and then the hook is asked in row order.

use lockstride_engine::{BUTTONS, Chunk, Context, Entity, Name, World, math, record};

use crate::body::{self, BodyKind, Feet};
use crate::change::{Request, change};
use crate::columns::{AT_RIM, CLAIMANT, HOPPING, LANDED, LEFT_VOLUME, MODE, SENSES};
use crate::leave;
use crate::mode::{Entry, Modes, Triggers};
use crate::sense::Senses;
use crate::zone::{BATCH, Zones};

const CHUNK_ROWS: usize = 4096;
/// In place of an index: whichever mode follows the present one.
const EXIT: u32 = u32::MAX;

record! {
    struct Proposal = "character.proposal" {
        /// The index of the mode, or [`EXIT`].
        to: u32,
        reason: Name,
        /// Whether a press of `jump` caused it.
        is_by_jump: bool,
        /// How fast it hops out of a volume, or 0.
        hop: f64,
    }
}

/// What has happened to one body.
struct Edges<'a> {
    world: &'a World,
    modes: &'a Modes,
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
    let bodies = body::bodies(cx);
    cx.parallel(bodies.name(), CHUNK_ROWS, Senses::query(), |senses, chunk| propose(bodies, senses, chunk));
    cx.each_deferred(commit);
}

fn propose(bodies: &dyn BodyKind, mut senses: Senses, chunk: &mut Chunk) {
    let world = chunk.world();
    let rows = chunk.rows();
    let table = &world[bodies.name()];
    let modes = world.resource::<Modes>();
    let current = &table[MODE][rows.clone()];
    let [buttons, held, claimants] = [BUTTONS, bodies.held_buttons(), CLAIMANT].map(|it| &table[it][rows.clone()]);
    let mut batch = [Feet::default(); BATCH];
    for first in (0..rows.len()).step_by(BATCH) {
        let end = rows.len().min(first + BATCH);
        bodies.read_feet(table, rows.start + first..rows.start + end, &mut batch[..end - first]);
        for (row, &Feet { position: feet, .. }) in (first..end).zip(&batch) {
            let mode = current[row];
            let is_newly_placed = senses.is_out_of_date(row, feet);
            if is_newly_placed {
                senses.catch_up(row, feet, mode, chunk);
                bodies.note_placed(chunk, chunk.entities()[row]);
            }
            let pressed = buttons[row] & !held[row];
            let fired = std::mem::take(&mut senses.fired[row]);
            let has_surface = modes.entry(mode).rates.has_surface();
            let is_jump_afloat = has_surface & (pressed & modes.jump != 0);
            let mut rim = None;
            if has_surface {
                let found = bodies.speed_to_rim(world, rows.start + row, is_jump_afloat);
                rim = found.filter(|_| is_jump_afloat || senses.bits[row] & AT_RIM == 0);
                senses.bits[row] = senses.bits[row] & !AT_RIM | (u8::from(found.is_some()) * AT_RIM);
            }
            // One branch for all, which nearly every body passes by.
            let has_edge = (pressed & modes.buttons != 0) | (fired != 0) | (senses.wanted[row] != 0);
            if has_edge | is_jump_afloat | rim.is_some() {
                let is_jump = pressed & modes.jump != 0;
                let jumps_in_air = is_jump && bodies.is_in_air(world, rows.start + row, is_newly_placed);
                let is_driven = claimants[row] != 0 || modes.entry(mode).is_driven_by_kit();
                let edges = Edges {
                    world,
                    modes,
                    row: rows.start + row,
                    feet,
                    mode,
                    pressed,
                    fired,
                    jumps_in_air,
                    is_driven,
                    rim,
                };
                let wanted = std::mem::take(&mut senses.wanted[row]);
                if let Some(proposal) = edges.exit().or_else(|| edges.volume(wanted)).or_else(|| edges.input()) {
                    chunk.defer(chunk.entities()[row], proposal);
                }
            }
        }
    }
}

fn commit(cx: &mut Context, entity: Entity, Proposal { to, reason, is_by_jump, hop }: Proposal) {
    let row = body::row(cx, entity).expect("no hook can remove a body");
    let before = body::table(cx)[MODE][row];
    let entered = match to {
        EXIT => leave::ask(cx, row, reason, Some(before)),
        to => change(cx, row, Request::of_trigger(cx, to, reason)),
    };
    if is_by_jump && entered.is_some_and(|entered| entered != before) {
        body::bodies(cx).use_up_jump(body::table_mut(cx), row, hop);
        body::table_mut(cx)[SENSES][row] |= u8::from(hop > 0.0) * HOPPING;
    }
}

impl Edges<'_> {
    fn exit(&self) -> Option<Proposal> {
        let Entry { exit, .. } = self.modes.entry(self.mode);
        let is_jump = self.pressed & self.modes.jump != 0;
        if self.fired & LEFT_VOLUME != 0
            && let Some(reason) = exit.volume_reasons.first()
        {
            Some(proposal(EXIT, *reason))
        } else if (is_jump || self.rim.is_some())
            && !self.is_driven
            && self.modes.floating_depth(self.mode, self.world.resource(), self.feet).is_some()
        {
            let jump_speed = if is_jump { body::bodies(self.world).jump_speed(self.world) } else { 0.0 };
            let hop = math::max(jump_speed, self.rim.unwrap_or(0.0));
            Some(Proposal { is_by_jump: true, hop, ..proposal(EXIT, Name::new("jump")) })
        } else {
            (self.action(EXIT, exit).or_else(|| self.air(EXIT, exit))).or_else(|| self.ground(EXIT, exit))
        }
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
        Some(Proposal { is_by_jump: mask == self.modes.jump, ..proposal(to, reason) })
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
        let is_open = self.modes.can_enter(self.mode, index);
        is_open.then(|| body::bodies(self.world).precedence(self.world, self.row, index, false))?
    }
}

fn proposal(to: u32, reason: Name) -> Proposal {
    Proposal { to, reason, is_by_jump: false, hop: 0.0 }
}
