//! The numbers that steering works with, in the units of one tick.

use fearless_simd::Simd;
use lockstride_spatial::lanes::{Lanes, Wide};

/// Declares the fields of [`Rates`] in pairs that are used together, and so are gathered together.
macro_rules! rates {
    ($($(#[$doc:meta])* $first:ident, $(#[$second_doc:meta])* $second:ident;)*) => {
        /// Those of a mode, on the ground or in the air. Down is positive.
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[repr(C)]
        pub(crate) struct Rates<L> {
            $($(#[$doc])* pub(crate) $first: L, $(#[$second_doc])* pub(crate) $second: L,)*
        }

        impl<S: Simd> Rates<Wide<S>> {
            /// Each lane's own.
            #[inline(always)]
            pub(crate) fn gather(simd: S, lanes: &[&Rates<f64>]) -> Self {
                $(let [$first, $second] = Wide::gather_pairs(simd, |lane| [lanes[lane].$first, lanes[lane].$second]);)*
                Self { $($first, $second,)* }
            }

            /// The same in every lane.
            #[inline(always)]
            pub(crate) fn splat(simd: S, rates: &Rates<f64>) -> Self {
                Self { $($first: Wide::splat(simd, rates.$first), $second: Wide::splat(simd, rates.$second),)* }
            }
        }
    };
}

rates! {
    /// The speed that full input asks for.
    speed,
    /// As the tuning has it, in seconds.
    jump_buffer;
    /// What steering adds to a speed.
    accel,
    /// What is taken back of a push past the top speed: all of it, and the overspeed's friction.
    pushback;
    /// What is taken from a speed with no input.
    friction,
    /// As the tuning has it, in seconds.
    coyote;
    /// What weight adds to a speed.
    gravity,
    max_fall;
    jump_speed,
    jump_cut_speed;

    // A plain step needs none of the rest.
    /// The same as `speed`, with `sprint`.
    run_speed,
    /// The share of a speed that drag takes with no input.
    drag;
    /// The speed that a climb asks for, and the fall past which `fall_drag` brakes.
    vertical_speed,
    fall_drag;
    /// The same as `gravity` in a fall, and around the top of a jump.
    fall_gravity,
    apex_gravity;
    /// As the tuning has them.
    apex_speed,
    wall_slide_speed;
}

impl<L: Lanes> Rates<L> {
    /// With the grip of the ground in the lanes of a mask. That is all that a plain walk has otherwise there.
    #[inline(always)]
    pub(crate) fn or_on_ground(mut self, ground: &Self, is_grounded: L::Mask) -> Self {
        self.accel.set_if(is_grounded, ground.accel);
        self.pushback.set_if(is_grounded, ground.pushback);
        self.friction.set_if(is_grounded, ground.friction);
        self
    }
}
