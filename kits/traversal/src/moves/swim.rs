//! What the traversal kit adds to the preset `swim`: breath, and staying on a wall that leads out of the water.

use glam::DVec3;
use lockstride_character::moves::state::STEADY;
use lockstride_character::moves::{Actor, Candidates, Move, MoveSpec, MoveState};
use lockstride_engine::{Chunk, Setup, math, record};

use crate::settings::settings;
use crate::stages::DROWNING;
use crate::vectors::Vectors;
use crate::{input, stamina, water};

record! {
    /// A swimmer's stamina ran out. It swims on, and the game decides what follows.
    #[non_exhaustive]
    pub struct Drowned = "character.drowned" {}
}

settings! {
    /// In zones with the tag `water`. `jump` rises, and `move_down` or `crouch` dives.
    struct Swim {
        /// In m/s.
        speed = 2.2,
        /// The same while `sprint` is held and there is stamina.
        sprint_speed = 4.5,
        /// Up and down, in m/s.
        vertical_speed = 2.0,
        /// How fast it drifts up with no input, in m/s.
        buoyancy = 1.0,
        /// Toward the asked velocity, in m/s².
        accel = 8.0,
        /// How fast speed dies away with no input, in 1/s. Too little lets a swimmer coast like a boat.
        drag = 3.0,
        /// How deep the feet must be for it to start, in metres.
        depth = 1.1,
        /// How deep they float, in metres. It is at least `depth`.
        float_depth = 1.3,
        /// What a second costs.
        stamina = 3.0,
        /// The same while sprinting.
        sprint_stamina = 18.0,
        ;
        /// Whether the move is on.
        enabled: bool = true,
    }
}

impl Move for Swim {
    fn spec(&self) -> MoveSpec {
        let spec = MoveSpec::part_of("swim")
            .with("enabled", true)
            .with("speed", self.speed)
            .with("runSpeed", self.sprint_speed)
            .with("verticalSpeed", self.vertical_speed)
            .with("accel", self.accel)
            .with("drag", self.drag)
            // The acceleration that the drag balances at that speed.
            .with("buoyancy", math::min(self.buoyancy * math::max(self.drag, 1.0), 1e6))
            .with("startDepth", self.depth)
            // A `surface` of 0 would be none.
            .with("surface", math::max(math::max(self.float_depth, self.depth), 1e-9))
            .cued("volume:water")
            .priority(50);
        stamina::with_cost(spec, [self.stamina, 0.0, self.sprint_stamina])
    }

    fn setup(&self, setup: &mut Setup) {
        setup.event::<Drowned>();
    }

    /// Only a character in another move has the cue, and those are always looked at.
    fn mark_candidates(&self, _: &mut Candidates) {}

    /// One who is getting out has passed the depth of the trigger, and swims again once its head is under.
    fn is_cued(&self, actor: &Actor) -> bool {
        is_getting_out(actor) && water::covers(actor, 1.0)
    }

    fn start(&self, actor: &Actor, _: &mut MoveState) -> bool {
        !is_getting_out(actor) || water::covers(actor, 1.0)
    }

    fn step(&self, actor: &mut Actor, chunk: &mut Chunk) {
        input::descend_on_crouch(actor);
        let was_drowning = actor.state.stage == DROWNING;
        actor.wish.sprint &= !was_drowning && actor.way() != DVec3::ZERO;
        let sprint = stamina::effort(actor, self.sprint_stamina, self.stamina);
        let has_breath = if actor.wish.sprint { actor.spend_at(sprint) } else { actor.spend() };
        actor.state.stage = if has_breath { STEADY } else { DROWNING };
        if !has_breath && !was_drowning {
            chunk.emit(actor.entity(), Drowned {});
        }
    }
}

fn is_getting_out(actor: &Actor) -> bool {
    actor.is_in("climb") || actor.is_in("ledge") || actor.is_in("grapple")
}
