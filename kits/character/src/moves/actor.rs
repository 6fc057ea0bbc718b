use glam::DVec3;
use lockstride_engine::{Column, Entity, Name, Table, World, math};
use lockstride_modes::costs::{self, Purse};
use lockstride_modes::{Mode, Modes, Rates, Stance, WALK, Zones};
use lockstride_physics_3d::capsule::{Body, Mover, Outcome};
use lockstride_physics_3d::{Capsule, Frame, Geometry, View, platform};
use smallvec::SmallVec;

use super::move_state::MoveState;
use super::state::DONE;
use crate::character::{JUMP, LOOK_PITCH, LOOK_YAW};
use crate::heading::look;
use crate::wish::Wish;

/// After letting go, a character takes hold of nothing for so many seconds.
const REGRAB: f64 = 0.35;

/// A copy of one character, as a move sees it. A step's changes to `wish`, `body`, `outcome` and `state` are kept.
///
/// All of it is in the character's [`frame`](Self::frame), so a move that knows only of y works with gravity in any direction.
/// The columns that the controller writes are lent out meanwhile, so read those here and not from the `world`.
pub struct Actor<'a> {
    /// The frozen world.
    pub world: &'a World,
    /// The game's zones, which are on the world's axes.
    pub zones: &'a Zones,
    /// The game's modes.
    pub modes: &'a Modes,
    /// The length of a tick, in seconds.
    pub dt: f64,
    /// Its row among the characters.
    pub row: usize,
    /// The mode that it is in. Until a move has started, that is not the move's.
    pub mode: &'a Mode,
    /// That mode's values for one tick.
    pub rates: &'a Rates,
    /// The capsule solver, at its present height.
    pub solver: Mover,
    /// Its present size.
    pub capsule: Capsule,
    /// Its [scale](crate::control::Size::scale), by which a move multiplies its reach and other such lengths.
    pub scale: f64,
    /// What its input asks for.
    pub wish: Wish,
    /// The bits of the buttons that are down.
    pub held: u64,
    /// Those of them that were up in the last step.
    pub pressed: u64,
    /// The way that it faces.
    pub yaw: f32,
    /// The normal of the wall or ceiling that it hit in the last step, or zero.
    pub contact_normal: [f32; 3],
    /// The piece or platform that it hit, or [`Entity::NONE`].
    pub contact_entity: Entity,
    /// Where its feet began the last step, if it is in no move.
    pub last_position: [f64; 3],
    /// Its feet, its velocity and its ground.
    pub body: Body,
    /// What it has run into in this step.
    pub outcome: Outcome,
    /// The state of the move that it is in.
    pub state: MoveState,
    pub(super) table: &'a Table,
    pub(super) geometry: &'a Geometry,
    pub(super) eye_height: f64,
    /// As its column has it.
    pub(super) world_velocity: [f64; 3],
    pub(super) regrab: f64,
    pub(super) has_moved: bool,
    /// In the step of a move that pays a cost.
    pub(super) purse: Option<Purse>,
    pub(super) writes: SmallVec<[(Column<f64>, f64); 4]>,
}

/// What it asks for, and what it has.
impl Actor<'_> {
    /// The character.
    #[inline]
    pub fn entity(&self) -> Entity {
        self.table.entities()[self.row]
    }

    /// The axes on which its up is y.
    #[inline]
    pub fn frame(&self) -> &Frame {
        self.solver.frame()
    }

    /// The level with its pieces and platforms, on those axes and without the layers that it ignores.
    #[inline]
    pub fn geometry(&self) -> View<'_> {
        self.solver.view(self.geometry)
    }

    /// Where its eyes are, with no easing.
    #[inline]
    pub fn eye(&self) -> [f64; 3] {
        (DVec3::from(self.body.position) + DVec3::Y * self.eye_height).into()
    }

    /// The direction of its look.
    pub fn look(&self) -> [f64; 3] {
        look(self.table[LOOK_YAW][self.row], self.table[LOOK_PITCH][self.row]).into()
    }

    /// How deep a point is in the zones with a tag, along its up.
    #[inline]
    pub fn depth(&self, point: impl Into<[f64; 3]>, tag: Name) -> Option<f64> {
        self.zones.depth_of(&self.stance(point.into()), &[tag])
    }

    /// The wind at its feet.
    pub fn wind(&self) -> [f64; 3] {
        self.frame().velocity_to_local(self.zones.wind(self.stance(self.body.position).feet))
    }

    fn stance(&self, point: [f64; 3]) -> Stance {
        Stance::new(self.frame().to_world(point), self.frame().up(), self.scale)
    }

    /// Whether its mode has this id.
    #[inline]
    pub fn is_in(&self, id: &str) -> bool {
        self.mode.id == id
    }

    /// Whether a button is down. One that the game lacks is not.
    #[inline]
    pub fn holds(&self, button: &str) -> bool {
        self.held != 0 && self.held & self.table.button_bit(button) != 0
    }

    /// Whether a button has gone down since the last step.
    #[inline]
    pub fn presses(&self, button: &str) -> bool {
        self.pressed != 0 && self.pressed & self.table.button_bit(button) != 0
    }

    /// Whether it presses `jump`, and its mode's `jump` is on.
    #[inline]
    pub fn jumps(&self) -> bool {
        self.pressed & JUMP != 0 && self.mode.jump
    }

    /// Its mode's `speed`, or with `sprint` its `runSpeed` if that is faster.
    #[inline]
    pub fn speed(&self) -> f64 {
        if self.wish.sprint { math::max(self.mode.speed, self.mode.run_speed) } else { self.mode.speed }
    }

    /// False for a moment after it has [let go](Self::let_go), so that it gets clear of what it held.
    #[inline]
    pub fn can_grab(&self) -> bool {
        self.regrab == 0.0
    }

    /// Its number in a column of a kit or of the game, with what this step has [`set`](Self::set).
    ///
    /// # Panics
    /// If characters have no such column, or it is one that this actor has a copy of, such as those of its `state`.
    pub fn get(&self, column: Column<f64>) -> f64 {
        let written = self.writes.iter().find(|(known, _)| known.name() == column.name());
        written.map_or_else(|| self.table[column][self.row], |(_, value)| *value)
    }

    /// Writes that number. [`Chunk::set`](lockstride_engine::Chunk::set) does so for other types.
    ///
    /// # Panics
    /// As [`get`](Self::get) does.
    pub fn set(&mut self, column: Column<f64>, value: f64) {
        if self.get(column) != value {
            self.writes.retain(|(known, _)| known.name() != column.name());
            self.writes.push((column, value));
        }
    }

    /// How far a platform has taken a point in this step. That is zero for any other entity, and for the level.
    #[inline]
    pub fn carry(&self, entity: Entity, point: impl Into<[f64; 3]>) -> [f64; 3] {
        if entity == Entity::NONE {
            return [0.0; 3];
        }
        let velocity = platform::velocity_at(self.world, entity, self.frame().to_world(point));
        self.frame().velocity_to_local(velocity).map(|speed| speed * self.dt)
    }
}

/// For a move that [pays](super::MoveSpec::pays) its mode's `cost`. Where the mode has none, all is free.
impl Actor<'_> {
    /// Whether it has enough to start the mode with an id.
    pub fn can_afford(&self, id: &str) -> bool {
        self.modes.index_of(Name::new(id)).is_none_or(|mode| costs::can_afford(self.world, self.row, mode))
    }

    /// The cost's `perSecond`.
    pub fn cost_per_second(&self) -> f64 {
        self.mode.cost.as_ref().map_or(0.0, |cost| cost.per_second)
    }

    /// In a step: what it has left to pay with.
    pub fn spare(&self) -> f64 {
        self.purse.as_ref().map_or(f64::INFINITY, Purse::spare)
    }

    /// Pays the cost's `perSecond` for this step, and says whether it can go on.
    pub fn spend(&mut self) -> bool {
        self.spend_at(self.cost_per_second())
    }

    /// The same at another rate.
    pub fn spend_at(&mut self, per_second: f64) -> bool {
        self.purse.as_mut().is_none_or(|purse| purse.spend(per_second))
    }

    /// In a step: pays once, as much of a price as it has.
    pub fn pay(&mut self, price: f64) {
        self.purse.iter_mut().for_each(|purse| purse.pay(price));
    }
}

/// The stage `collision`, for a move that drives.
impl Actor<'_> {
    /// Shifts it along whatever it meets.
    pub fn slide(&mut self, shift: impl Into<[f64; 3]>) {
        let outcome = self.solver.slide(self.geometry, &mut self.body, shift.into());
        self.note(outcome);
    }

    /// Shifts it as a walker, over steps and slopes.
    pub fn walk(&mut self, shift: impl Into<[f64; 3]>) {
        let outcome = self.solver.walk(self.geometry, &mut self.body, shift.into());
        self.note(outcome);
    }

    /// Ends the move after this step.
    pub fn finish(&mut self) {
        self.state.stage = DONE;
    }

    /// Ends the move, and spends this step falling from a velocity as a walker would.
    pub fn fall(&mut self, velocity: impl Into<[f64; 3]>) {
        let velocity = DVec3::from(velocity.into());
        let walk = self.modes.rates(WALK);
        let lift = if velocity.y > 0.0 { walk.lift } else { walk.falling_lift() };
        let gain = DVec3::Y * (lift * self.dt);
        self.body.velocity = (velocity + gain).into();
        self.walk((velocity + gain / 2.0) * self.dt);
        self.finish();
    }

    /// The same from a wall, a ledge or a rail, whose own velocity it takes along.
    pub fn let_go(&mut self, velocity: impl Into<[f64; 3]>) {
        let carry = DVec3::from(self.carry(self.state.surface, self.body.position));
        self.keep_off();
        self.fall(DVec3::from(velocity.into()) + carry / self.dt);
    }

    /// Keeps it from [taking hold](Self::can_grab) again at once.
    pub fn keep_off(&mut self) {
        self.regrab = REGRAB;
    }

    fn note(&mut self, outcome: Outcome) {
        self.has_moved = true;
        if outcome.bump.is_some() || outcome.is_embedded {
            self.outcome = outcome;
        }
    }
}
