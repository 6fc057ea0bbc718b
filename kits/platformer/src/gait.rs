//! How the bodies of one profile move in one mode.
//!
//! A value comes from the first that sets it: the mode, the profile, the mode `walk`, and the kit's config. So a giant on the
//! moon still jumps as a giant.

use lockstride_engine::Value;
use lockstride_engine::math::min;
use lockstride_modes::{Driver, Mode, STANDARD_GRAVITY};
use lockstride_physics_2d::box_solver::flags;

use crate::columns::MAX_SPEED;
use crate::jump_height::{self, Weight};
use crate::rates::Rates;
use crate::tuning::Tuning;

/// Drag stops a body that is about this slow, in tiles/s.
const CRAWL: f64 = 1e-3;
/// How far a weightless body feels for the ground that it stood on, in tiles.
pub(crate) const PROBE: f64 = 1e-6;

// The traits of a gait. None is among a body's flags, so that a lane holds both in one word.
pub(crate) const CAN_JUMP: u64 = 1 << 24;
pub(crate) const VERTICAL: u64 = 1 << 25;
/// It neither sinks nor rises by itself.
pub(crate) const WEIGHTLESS: u64 = 1 << 26;
/// By a kit. It is the bit that leaves a lane to the scalar step.
pub(crate) const DRIVEN: u64 = flags::SKIP as u64;
/// `move_down` makes it crouch.
pub(crate) const CROUCHES: u64 = 1 << 27;
/// It has a surface.
pub(crate) const FLOATS: u64 = 1 << 28;
/// It is vertical and weightless, and so is `walk`: the body is seen from above, and always has a floor.
pub(crate) const TOP_DOWN: u64 = 1 << 29;
/// Its weight differs on the way down or around the top of a jump, or a wall slows its fall.
pub(crate) const SHAPED_FALL: u64 = 1 << 30;
/// It has air jumps, or [moves at walls or on lifts](Tuning::has_wall_or_lift_moves).
pub(crate) const ACROBATIC: u64 = 1 << 31;
pub(crate) const ANALOG: u64 = 1 << 32;
pub(crate) const CORRECTS_CORNERS: u64 = 1 << 33;

#[derive(Clone, Debug)]
pub(crate) struct Gait {
    /// In the air, and on the ground.
    pub(crate) rates: [Rates<f64>; 2],
    pub(crate) air_jumps: u8,
    /// Which it has of [`CAN_JUMP`] and the bits after that.
    pub(crate) traits: u64,
    /// [`Mode::surface`].
    pub(crate) surface: f64,
}

/// Where the values of a gait come from.
#[derive(Clone, Copy)]
pub(crate) struct Sources<'a> {
    pub(crate) tuning: &'a Tuning,
    /// The profile's entry, unless it is `default`.
    pub(crate) own: &'a Value,
    pub(crate) walk: &'a Mode,
    pub(crate) mode: &'a Mode,
}

impl<'a> Sources<'a> {
    /// The mode that sets any of some keys, unless that is left to the tuning, which has other names for some.
    fn of(self, keys: &[&str], tuning_keys: &[&str]) -> Option<&'a Mode> {
        let sets = |mode: &Mode| keys.iter().any(|key| mode.sets(key));
        let is_own = tuning_keys.iter().any(|key| self.own.get(key).is_some());
        let by_mode = Some(self.mode).filter(|mode| !self.is_walk() && sets(mode));
        by_mode.or(Some(self.walk).filter(|walk| sets(walk) && !is_own))
    }

    fn of_key(self, key: &str) -> Option<&'a Mode> {
        self.of(&[key], &[key])
    }

    fn is_walk(self) -> bool {
        self.mode.id == self.walk.id
    }
}

impl Gait {
    pub(crate) fn new(sources: Sources, dt: f64) -> Self {
        let Sources { tuning, mode, walk, .. } = sources;
        let air = in_air(sources, dt);
        let mut ground = with_grip(air, sources, true, dt);
        let is_weightless = air.gravity == 0.0;
        if is_weightless && (mode.vertical || !sources.is_walk()) {
            ground.gravity = PROBE / dt;
            ground.fall_gravity = ground.gravity;
        }
        // A jump's first step has the ground's rates, but a body that stands must press on it.
        if ground.apex_gravity == 0.0 {
            ground.apex_gravity = ground.gravity;
        }
        let air_jumps = sources.of_key("airJumps").map_or(tuning.air_jumps, |it| it.air_jumps);
        let traits = [
            (mode.jump, CAN_JUMP),
            (mode.vertical, VERTICAL),
            (is_weightless, WEIGHTLESS),
            (mode.driver == Driver::Kit, DRIVEN),
            (mode.surface > 0.0, FLOATS),
            (mode.vertical && is_weightless && is_top_down(walk), TOP_DOWN),
            ([air.fall_gravity, air.apex_gravity] != [air.gravity; 2] || tuning.wall_slide_speed > 0.0, SHAPED_FALL),
            (air_jumps > 0 || tuning.has_wall_or_lift_moves(), ACROBATIC),
            (tuning.analog_speed, ANALOG),
            (tuning.corner_correction > 0.0, CORRECTS_CORNERS),
            (tuning.crouch_height.is_some() && !mode.vertical, CROUCHES),
        ];
        Self {
            rates: [air, ground],
            air_jumps,
            traits: traits.into_iter().map(|(holds, bit)| u64::from(holds) * bit).sum(),
            surface: mode.surface,
        }
    }

    /// Whether it has all of some traits.
    #[inline(always)]
    pub(crate) fn is(&self, traits: u64) -> bool {
        self.traits & traits == traits
    }

    /// What full input asks for.
    #[inline]
    pub(crate) fn speed(&self, is_sprinting: bool) -> f64 {
        if is_sprinting { self.rates[0].run_speed } else { self.rates[0].speed }
    }

    /// Whether it has nothing that a [plain](crate::plain) step leaves out.
    pub(crate) fn is_plain(&self) -> bool {
        let has_drag = self.rates.iter().any(|rates| rates.drag != 0.0 || rates.fall_drag != 0.0);
        !has_drag && self.traits & !WEIGHTLESS == CAN_JUMP && self.speed(false) == self.speed(true)
    }
}

/// Whether a game with this `walk` is seen from above.
pub(crate) fn is_top_down(walk: &Mode) -> bool {
    walk.vertical && walk.gravity == 0.0 && walk.buoyancy == 0.0
}

fn in_air(sources: Sources, dt: f64) -> Rates<f64> {
    let Sources { tuning, mode, .. } = sources;
    // A mode's `accel` has to overcome its weight if it is vertical, and a mod has set that for 3D.
    let one_g = if mode.vertical { min(tuning.gravity, STANDARD_GRAVITY) } else { tuning.gravity };
    let buoyancy = if mode.vertical { mode.buoyancy } else { mode.buoyancy * tuning.gravity / STANDARD_GRAVITY };
    let gravity = (one_g * mode.gravity - buoyancy) * dt;
    let apex_gravity = if mode.vertical || gravity < 0.0 { gravity } else { gravity * tuning.apex_gravity };
    let fall_gravity = sources.of_key("fallGravity").map_or(tuning.fall_gravity, |it| it.fall_gravity);

    let jump = ["jumpSpeed", "jumpHeight"];
    let (written_speed, height) =
        sources.of(&jump, &jump).map_or((tuning.jump_speed, tuning.jump_height), |it| (it.jump_speed, it.jump_height));
    let weight = Weight { usual: gravity, at_apex: apex_gravity, apex_speed: tuning.apex_speed };
    let jump_speed = height.and_then(|height| jump_height::speed_for(height, weight, dt)).unwrap_or(written_speed);

    let no_limit = MAX_SPEED as f64;
    let max_fall = sources.of_key("maxFall").map(|it| if it.max_fall > 0.0 { it.max_fall } else { no_limit });
    let jump_cut_speed = sources.of_key("jumpCutSpeed").map(|it| it.jump_cut_speed.unwrap_or(no_limit));
    let speed = sources.of(&["speed"], &["runSpeed"]).map_or(tuning.run_speed, |it| it.speed);
    let weighed = Rates {
        speed,
        run_speed: sources.of(&["runSpeed"], &[]).map_or(speed, |it| it.run_speed),
        gravity,
        fall_gravity: if gravity > 0.0 { gravity * fall_gravity } else { gravity },
        apex_gravity,
        max_fall: max_fall.unwrap_or(tuning.max_fall),
        jump_speed,
        jump_cut_speed: jump_cut_speed.unwrap_or(tuning.jump_cut_speed),
        vertical_speed: mode.vertical_speed,
        fall_drag: mode.fall_drag * dt,
        coyote: tuning.coyote,
        jump_buffer: tuning.jump_buffer,
        apex_speed: tuning.apex_speed,
        wall_slide_speed: tuning.wall_slide_speed,
        accel: 0.0,
        pushback: 0.0,
        friction: 0.0,
        drag: 0.0,
    };
    with_grip(weighed, sources, false, dt)
}

/// The tuning brakes by so much in a second, and a mode by a share of the speed.
fn with_grip(rates: Rates<f64>, sources: Sources, is_grounded: bool, dt: f64) -> Rates<f64> {
    let Sources { tuning, mode, .. } = sources;
    // A mode's own `accel` and `drag` hold in the air too, but those of `walk` do not, unless it is vertical.
    let is_as_on_ground = |key: &str, air_key: &str| {
        is_grounded || !mode.sets(air_key) && (mode.vertical || mode.sets(key) && !sources.is_walk())
    };
    let (accel, tuned_accel) = if is_as_on_ground("accel", "airAccel") {
        (sources.of(&["accel"], &["runAccel"]).map(|it| it.accel), tuning.run_accel)
    } else {
        (sources.of_key("airAccel").map(|it| it.air_accel), tuning.air_accel)
    };
    let (drag, tuned_friction) = if is_as_on_ground("drag", "airDrag") {
        let by_mode = sources.of(&["drag"], &["runFriction"]).or(mode.vertical.then_some(mode));
        (by_mode.map(|it| it.drag), tuning.run_friction)
    } else {
        (sources.of(&["airDrag"], &["airFriction"]).map(|it| it.air_drag), tuning.air_friction)
    };

    // A mode comes down to the asked speed as fast as it gets up to it.
    let overspeed = accel.unwrap_or(min(tuning.overspeed_friction, tuned_friction));
    let accel = accel.unwrap_or(tuned_accel);
    let share = drag.map(|drag| 1.0 - libm::exp(-drag * dt));
    let friction = share.map_or(tuned_friction * dt, |share| CRAWL * share);
    Rates { accel: accel * dt, pushback: (accel + overspeed) * dt, friction, drag: share.unwrap_or(0.0), ..rates }
}
