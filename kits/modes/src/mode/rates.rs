//! What input and a mode do to a velocity.

use std::hint::select_unpredictable;

use glam::{DVec2, DVec3, Vec3Swizzles};

use lockstride_engine::math;

use super::{Driver, Mode, STANDARD_GRAVITY};

/// Drag stops a body that is slower than this, in m/s.
const CRAWL: f64 = 1e-3;

/// A mode's values in the units of one tick, and what they do to a velocity. Its y is up.
#[derive(Clone, Copy, Debug)]
pub struct Rates {
    /// [`Mode::speed`].
    pub speed: f64,
    /// [`Mode::run_speed`].
    pub run_speed: f64,
    /// [`Mode::gravity`].
    pub gravity: f64,
    /// [`Mode::lift`].
    pub lift: f64,
    /// [`Mode::jump`].
    pub can_jump: bool,
    /// The upward speed at the start of a jump: the one that reaches [`Mode::jump_height`], or else [`Mode::jump_speed`].
    pub jump_speed: f64,
    /// [`Mode::jump_cut_speed`].
    pub jump_cut_speed: Option<f64>,
    /// [`Mode::air_jumps`], or 0 if the controller makes no jumps in it.
    pub air_jumps: u8,
    /// Whether its [`Mode::driver`] is a kit.
    pub is_driven_by_kit: bool,
    is_vertical: bool,
    vertical_speed: f64,
    fall_drag: f64,
    /// What `fallGravity` adds to `lift`.
    extra_lift: f64,
    surface: f64,
    /// The least vertical velocity.
    least_rise: f64,
    /// The least and the most that a step in free flight takes from it. A swimmer or a flier has none.
    free_fall: [f64; 2],
    dt: f64,
    /// On the ground, in 1/s.
    drag: f64,
    ground: Grip,
    air: Grip,
}

#[derive(Clone, Copy, Debug)]
struct Grip {
    /// The most that input changes the velocity.
    change: f64,
    /// What is left of it with no input.
    keep: f64,
}

impl Rates {
    pub(crate) fn new(mode: &Mode, dt: f64) -> Self {
        let grip = |accel: f64, drag: f64| Grip { change: accel * dt, keep: libm::exp(-drag * dt) };
        let extra_lift = STANDARD_GRAVITY * mode.gravity * (1.0 - mode.fall_gravity);
        let loss = |lift: f64| if mode.vertical || mode.surface > 0.0 { 0.0 } else { -lift * dt };
        let [rising, falling] = [mode.lift(), mode.lift() + extra_lift].map(loss);
        let is_driven_by_kit = mode.driver == Driver::Kit;
        Self {
            speed: mode.speed,
            run_speed: mode.run_speed,
            gravity: mode.gravity,
            lift: mode.lift(),
            can_jump: mode.jump,
            jump_speed: Self::speed_to_reach(mode.jump_height, mode.lift()).unwrap_or(mode.jump_speed),
            jump_cut_speed: mode.jump_cut_speed,
            air_jumps: if mode.jump && !is_driven_by_kit { mode.air_jumps } else { 0 },
            is_driven_by_kit,
            is_vertical: mode.vertical,
            vertical_speed: mode.vertical_speed,
            fall_drag: mode.fall_drag,
            extra_lift,
            surface: mode.surface,
            least_rise: if mode.max_fall > 0.0 { -mode.max_fall } else { f64::NEG_INFINITY },
            free_fall: [math::min(math::min(rising, falling), 0.0), math::max(math::max(rising, falling), 0.0)],
            dt,
            drag: mode.drag,
            ground: grip(mode.accel, mode.drag),
            air: grip(mode.air_accel, mode.air_drag),
        }
    }

    /// The upward speed that reaches a height against a `lift`, unless there is no weight to stop it.
    pub fn speed_to_reach(height: Option<f64>, lift: f64) -> Option<f64> {
        height.filter(|_| lift < 0.0).map(|height| math::min((-2.0 * lift * height).sqrt(), super::MAX_SPEED as f64))
    }

    /// [`lift`](Self::lift) while it falls, with [`Mode::fall_gravity`].
    #[inline]
    pub fn falling_lift(&self) -> f64 {
        self.lift + self.extra_lift
    }

    /// The same, if it has no `vertical`, `surface`, `fallDrag`, `fallGravity` or kit to drive it. The compiler can see that of
    /// this copy, so a loop that steers by it has no branch.
    #[inline(always)]
    pub fn if_simple(&self) -> Option<Self> {
        let is_simple =
            !self.is_vertical & !self.is_driven_by_kit & ([self.surface, self.fall_drag, self.extra_lift] == [0.0; 3]);
        is_simple.then_some(Self { is_vertical: false, surface: 0.0, fall_drag: 0.0, extra_lift: 0.0, ..*self })
    }

    /// Whether it has a [`Mode::surface`].
    #[inline]
    pub fn has_surface(&self) -> bool {
        self.surface > 0.0
    }

    /// [`Mode::surface`].
    #[inline]
    pub fn surface(&self) -> f64 {
        self.surface
    }

    /// What one tick of input does to a velocity. `asked` is the x and z of the velocity that the input asks for, if there is any input. `climb` is 1, 0 or -1.
    #[inline(always)]
    pub fn steer(&self, velocity: [f64; 3], asked: Option<[f64; 2]>, climb: f64, is_grounded: bool) -> [f64; 3] {
        let velocity = DVec3::from(velocity);
        let grip = select_unpredictable(is_grounded, self.ground, self.air);
        let flat = grip.apply(velocity.xz(), asked.map(DVec2::from));
        let rise =
            if self.is_vertical { grip.apply_upright(velocity.y, climb, self.vertical_speed) } else { velocity.y };
        [flat.x, rise, flat.y]
    }

    /// The same on ground with a `friction`, which scales its grip along that ground.
    pub fn steer_on(&self, velocity: [f64; 3], asked: Option<[f64; 2]>, climb: f64, friction: f64) -> [f64; 3] {
        let [_, rise, _] = self.steer(velocity, asked, climb, true);
        let grip = Grip { change: self.ground.change * friction, keep: libm::exp(-self.drag * friction * self.dt) };
        let flat = grip.apply(DVec3::from(velocity).xz(), asked.map(DVec2::from));
        [flat.x, rise, flat.y]
    }

    /// What one tick of `gravity`, `fallGravity`, `buoyancy`, `maxFall` and `fallDrag` does to an upward velocity. A
    /// `least_rise` takes the place of `maxFall`.
    #[inline(always)]
    pub fn fall(&self, rise: f64, least_rise: Option<f64>) -> f64 {
        let free = rise + self.lift * self.dt;
        let free = if self.extra_lift == 0.0 { free } else { free + self.extra_lift * self.time_falling(rise) };
        let rise = math::max(free, least_rise.unwrap_or(self.least_rise));
        let excess = -rise - self.vertical_speed;
        if self.fall_drag > 0.0 && excess > 0.0 {
            // The exact solution of a quadratic drag, so that no tick rate overshoots.
            return rise + (excess - excess / (1.0 + self.fall_drag * excess * self.dt));
        }
        rise
    }

    /// By how much the mean vertical velocity of a step in free flight is above the one that it ends with. Moving by
    /// the mean follows the parabola exactly, so a jump is as high at any tick rate.
    #[inline(always)]
    pub fn lag(&self, before: f64, after: f64) -> f64 {
        let lag = math::clamp(before - after, self.free_fall[0], self.free_fall[1]) / 2.0;
        if self.extra_lift == 0.0 { lag } else { lag - self.apex_error(before, after) }
    }

    /// The step that passes the apex is two parabolas. This is by how much one would put its mean velocity too high.
    fn apex_error(&self, before: f64, after: f64) -> f64 {
        let falling = self.time_falling(before) / self.dt;
        let has_apex = falling > 0.0 && falling < 1.0 && self.free_fall != [0.0; 2];
        if has_apex { (before * falling + after * (1.0 - falling)) / 2.0 } else { 0.0 }
    }

    /// For how long of a step that starts at an upward velocity it goes the way of its gravity.
    fn time_falling(&self, rise: f64) -> f64 {
        let [against, pull] = [rise, -self.lift].map(|it| it * self.gravity.signum());
        if pull > 0.0 {
            math::clamp(self.dt - against / pull, 0.0, self.dt)
        } else if against < 0.0 {
            self.dt
        } else {
            0.0
        }
    }

    /// The upward velocity of feet at a `depth`: they rise no further than the `surface`, and from above it they fall back
    /// as in `walk`.
    #[inline]
    pub fn float(&self, before: f64, steered: f64, depth: f64, walk: &Self) -> f64 {
        let room = depth - self.surface;
        if room >= -1e-6 {
            return math::min(steered, if room > 1e-6 { room / self.dt } else { 0.0 });
        }
        math::max(before + walk.lift * self.dt, room / self.dt)
    }
}

impl Grip {
    #[inline]
    fn apply_upright(self, rise: f64, climb: f64, speed: f64) -> f64 {
        let coasting = if (rise * self.keep).abs() < CRAWL { 0.0 } else { rise * self.keep };
        let steered = math::clamp(climb * speed, rise - self.change, rise + self.change);
        select_unpredictable(climb == 0.0, coasting, steered)
    }

    #[inline(always)]
    fn apply(self, velocity: DVec2, asked: Option<DVec2>) -> DVec2 {
        match asked {
            Some(asked) => {
                let share = self.change / velocity.distance(asked);
                select_unpredictable(share < 1.0, velocity + (asked - velocity) * share, asked)
            }
            None if (velocity * self.keep).length_squared() < CRAWL * CRAWL => DVec2::ZERO,
            None => velocity * self.keep,
        }
    }
}
