//! The start of a step: each character's triggers propose a change of mode in parallel, and then the hook is asked in
//! row order.

use lockstride_engine::{BUTTONS, Context, Entity, Name, World, math, record};
use lockstride_physics_3d::Geometry;
use lockstride_physics_3d::capsule::Mover;

use crate::character::{CLAIMANT, COYOTE, GROUNDED, HELD, JUMP, JUMP_BUFFER, KIND, MODE, POSITION, VELOCITY};
use crate::config::Config;
use crate::control::{self, Request};
use crate::hop;
use crate::mode::{Entry, Modes, Triggers, WALK};
use crate::sense::{AT_RIM, LANDED, LEFT_VOLUME, Senses};
use crate::zone::Zones;

/// Feet that are put this near to a floor are on it. In metres.
const FOOTING: f64 = 0.01;

record! {
    struct Proposal = "character.proposal" {
        to: u32,
        reason: Name,
        /// Whether a press of `jump` caused it.
        is_by_jump: bool,
        /// How fast it hops out of a volume, or 0.
        hop: f64,
    }
}

/// What has happened to one character.
struct Edges<'a> {
    world: &'a World,
    modes: &'a Modes,
    feet: [f64; 3],
    mode: u32,
    pressed: u64,
    fired: u8,
    is_in_air: bool,
    is_driven: bool,
    /// The speed that gets it on to a rim that it swims against, if it has just come to that or presses `jump`.
    rim: Option<f64>,
}

pub(crate) fn run(cx: &mut Context) {
    cx.parallel(KIND, 4096, Senses::query(), |mut senses, chunk| {
        let (world, rows) = (chunk.world(), chunk.rows());
        let (table, modes) = (&world[KIND], world.resource::<Modes>());
        let (positions, current) = (&table[POSITION][rows.clone()], &table[MODE][rows.clone()]);
        let [buttons, held, claimants] = [BUTTONS, HELD, CLAIMANT].map(|column| &table[column][rows.clone()]);
        let (grounded, coyote) = (&table[GROUNDED][rows.clone()], &table[COYOTE][rows]);
        for (row, (&feet, &mode)) in positions.iter().zip(current).enumerate() {
            let is_newly_placed = senses.is_out_of_date(row, feet);
            if is_newly_placed {
                senses.catch_up(row, feet, mode, chunk);
            }
            let (pressed, fired) = (buttons[row] & !held[row], std::mem::take(&mut senses.fired[row]));
            let has_surface = modes.entry(mode).rates.has_surface;
            let is_jump_afloat = has_surface & (pressed & JUMP != 0);
            let mut rim = None;
            if has_surface {
                let found = hop::swimmer_on_to_rim(world, chunk.rows().start + row, is_jump_afloat);
                rim = found.filter(|_| is_jump_afloat || senses.bits[row] & AT_RIM == 0);
                senses.bits[row] = senses.bits[row] & !AT_RIM | (u8::from(found.is_some()) * AT_RIM);
            }
            if (pressed & modes.buttons != 0)
                | (fired != 0)
                | (senses.wanted[row] != 0)
                | is_jump_afloat
                | rim.is_some()
            {
                let is_in_air =
                    grounded[row] == 0 && coyote[row] == 0.0 && !(is_newly_placed && is_on_a_floor(world, feet));
                let is_driven = claimants[row] != 0 || modes.entry(mode).is_driven_by_kit();
                let edges = Edges { world, modes, feet, mode, pressed, fired, is_in_air, is_driven, rim };
                // A volume that an exit comes before has its turn in the next step.
                let entry = || edges.volume(std::mem::take(&mut senses.wanted[row])).or_else(|| edges.input());
                if let Some(proposal) = edges.exit().or_else(entry) {
                    chunk.defer(chunk.entities()[row], proposal);
                }
            }
        }
    });
    cx.each_deferred(commit);
}

/// A character that was just put on a floor has not landed yet, but a jump from there is none in the air.
#[cold]
fn is_on_a_floor(world: &World, [x, y, z]: [f64; 3]) -> bool {
    let (geometry, capsule) = (world.resource::<Geometry>(), control::capsule(world));
    let hit = geometry.cast_capsule(capsule, [x, y + FOOTING, z], [0.0, -1.0, 0.0], 2.0 * FOOTING);
    hit.is_some_and(|hit| world.resource::<Mover>().is_walkable(hit.normal))
}

fn commit(cx: &mut Context, entity: Entity, Proposal { to, reason, is_by_jump, hop }: Proposal) {
    let (before, to) = (cx.get(entity, MODE), cx.resource::<Modes>().entry(to).name);
    let entered = control::change(cx, entity, Request { to, reason, owner: None, is_trigger: true });
    if let (Ok(Some(entered)), Ok(before), Ok((_, row))) = (entered, before, cx.locate(entity))
        && entered != before
        && is_by_jump
    {
        // The press is used up, and must not jump as well on a landing soon after.
        let table = &mut cx[KIND];
        table[HELD][row] |= JUMP;
        table[JUMP_BUFFER][row] = 0.0;
        if hop > 0.0 {
            table[VELOCITY][row][1] = hop;
        }
    }
}

impl Edges<'_> {
    fn exit(&self) -> Option<Proposal> {
        let entry @ Entry { exit, .. } = self.modes.entry(self.mode);
        let is_jump = self.pressed & JUMP != 0;
        if self.fired & LEFT_VOLUME != 0
            && let Some(reason) = exit.volume_reasons.first()
        {
            Some(proposal(WALK, *reason))
        } else if (is_jump || self.rim.is_some())
            && !self.is_driven
            && hop::floating_depth(self.world, self.feet, entry).is_some()
        {
            let jump_speed = if is_jump { self.world.resource::<Config>().jump_speed } else { 0.0 };
            let hop = math::max(jump_speed, self.rim.unwrap_or(0.0));
            Some(Proposal { is_by_jump: true, hop, ..proposal(WALK, Name::new("jump")) })
        } else {
            (self.action(WALK, exit).or_else(|| self.air(WALK, exit))).or_else(|| self.ground(WALK, exit))
        }
    }

    fn volume(&self, wanted: u32) -> Option<Proposal> {
        let index = wanted.checked_sub(1).filter(|index| self.can_enter(*index))?;
        let (enter, zones) = (&self.modes.entry(index).enter, self.world.resource::<Zones>());
        let place = enter.volumes.iter().position(|tag| zones.depth(self.feet, &[*tag]).is_some())?;
        Some(proposal(index, enter.volume_reasons[place]))
    }

    /// Whoever drives the capsule has its buttons too.
    fn input(&self) -> Option<Proposal> {
        let is_vertical = self.modes.entry(self.mode).mode.vertical;
        let first = |fires: fn(&Self, u32, &Triggers) -> Option<Proposal>, among: &[u32]| {
            let mut fired = among.iter().filter_map(|index| fires(self, *index, &self.modes.entry(*index).enter));
            fired.find(|proposal| self.can_enter(proposal.to))
        };
        let Modes { by_action, by_air, by_ground, .. } = self.modes;
        let by_action =
            (self.pressed & self.modes.action_buttons != 0).then(|| first(Self::action, by_action)).flatten();
        let is_air_jump = self.is_in_air && !is_vertical && self.pressed & JUMP != 0;
        let by_air = || is_air_jump.then(|| first(Self::air, by_air)).flatten();
        let by_ground = || (self.fired & LANDED != 0).then(|| first(Self::ground, by_ground)).flatten();
        by_action.or_else(by_air).or_else(by_ground).filter(|_| !self.is_driven)
    }

    fn action(&self, to: u32, triggers: &Triggers) -> Option<Proposal> {
        let &(mask, reason) = triggers.actions.iter().find(|(mask, _)| self.pressed & mask != 0)?;
        Some(Proposal { is_by_jump: mask == JUMP, ..proposal(to, reason) })
    }

    fn air(&self, to: u32, triggers: &Triggers) -> Option<Proposal> {
        let fires = triggers.air && self.is_in_air && self.pressed & JUMP != 0;
        fires.then_some(Proposal { is_by_jump: true, ..proposal(to, const { Name::new("air") }) })
    }

    fn ground(&self, to: u32, triggers: &Triggers) -> Option<Proposal> {
        (triggers.ground && self.fired & LANDED != 0).then_some(proposal(to, const { Name::new("ground") }))
    }

    fn can_enter(&self, index: u32) -> bool {
        self.modes.can_enter(self.mode, index)
    }
}

fn proposal(to: u32, reason: Name) -> Proposal {
    Proposal { to, reason, is_by_jump: false, hop: 0.0 }
}
