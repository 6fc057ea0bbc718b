//! What the traversal kit adds to the preset `glide`: a least height, stamina and the wind.

use glam::DVec3;
use lockstride_character::moves::{Actor, Move, MoveSpec, MoveState};
use lockstride_engine::{Chunk, math};

use crate::settings::settings;
use crate::stamina;
use crate::vectors::Vectors;

settings! {
    /// A press of `jump` in the air opens it, and another closes it.
    struct Glide {
        /// Through the air, in m/s.
        speed = 6.0,
        /// How fast it sinks through the air, in m/s.
        sink = 1.6,
        /// The least height over what is below at which it opens, in metres. Below a jump's height, hopping opens it.
        min_height = 2.5,
        /// Toward the asked velocity, in m/s². The wind takes hold as fast.
        accel = 12.0,
        /// How fast speed dies away with no input, in 1/s.
        drag = 0.5,
        /// What a second costs.
        stamina = 3.0,
        ;
        /// Whether the move is on.
        enabled: bool = true,
    }
}

impl Move for Glide {
    fn spec(&self) -> MoveSpec {
        let spec = MoveSpec::part_of("glide")
            .with("enabled", true)
            .with("speed", self.speed)
            .with("runSpeed", self.speed)
            .with("accel", self.accel)
            .with("drag", self.drag)
            // A `maxFall` of 0 would be no limit.
            .with("maxFall", math::max(self.sink, 1e-9))
            .with_list("from", &[]);
        stamina::with_cost(spec, [self.stamina, 0.0, 0.0])
    }

    fn start(&self, actor: &Actor, _: &mut MoveState) -> bool {
        let below = || actor.geometry().raycast(actor.body.position, DVec3::NEG_Y.into(), self.min_height - 1e-4);
        actor.body.ground.is_none() && actor.can_afford("glide") && below().is_none()
    }

    fn step(&self, actor: &mut Actor, _: &mut Chunk) {
        // A host may have set the mode on the ground, where no landing would end it.
        if !actor.spend() || actor.body.ground.is_some() {
            actor.finish();
        }
        let [x, updraught, z] = actor.wind();
        actor.wish.crouch = false;
        actor.wish.drift = (x != 0.0 || z != 0.0).then_some([x, z]);
        if updraught != 0.0 {
            // A fall is caught at once, and the air lifts it from there.
            let sink = actor.mode.max_fall;
            let lifted = math::max(actor.velocity().y, -sink) + actor.mode.accel * actor.dt;
            actor.wish.least_rise = Some(math::min(lifted, updraught - sink));
        }
    }
}
