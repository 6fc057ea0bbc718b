//! One body's step, in full. The [vector path](super::vector) is a shortcut to the same bits for the usual case.

use lockstride_engine::{BUTTONS, Entity, query};

use super::collide::{Collider, Scene};
use super::steer::{Contacts, Controls, Motion, Rates};
use super::{BOT, CARRIER, COYOTE, FACING, FLAGS, HELD, JUMP, JUMP_BUFFER, MOVE_X, POSITION, VELOCITY};
use super::{EMBEDDED, GROUNDED, HIT_WALL, JUMPED, LANDED};
use crate::rect::{Rect, X, Y};

query! {
    pub(super) struct Body in Bodies {
        position: [f64; 2] = POSITION,
        velocity: [f64; 2] = VELOCITY,
        coyote: f64 = COYOTE,
        jump_buffer: f64 = JUMP_BUFFER,
        flags: u32 = FLAGS,
        carrier: Entity = CARRIER,
        facing: i8 = FACING,
        held: u8 = HELD,
        bot: u8 = BOT,
        move_x: f32 = MOVE_X,
        buttons: u64 = BUTTONS,
    }
}

impl Body {
    /// Steps the body, and returns how fast it was falling before anything stopped it.
    pub(super) fn step(&mut self, rates: &Rates<f64>, scene: Scene) -> f64 {
        let rect = Rect { min: self.position, size: rates.size };
        let Some(rect) = (if scene.tiles.blocks(rect) { scene.tiles.nearest_free(rect) } else { Some(rect) }) else {
            (self.velocity, self.coyote, self.jump_buffer) = ([0.0; 2], 0.0, 0.0);
            (self.flags, self.carrier) = (EMBEDDED, Entity::NONE);
            return 0.0;
        };
        let mut motion = self.motion();
        let jumped = motion.steer(&self.controls(), rates);
        let velocity = motion.velocity;

        let mut collider = Collider::new(rect, scene);
        let carried_into_wall = collider.ride(self.carrier);
        let wall = collider.move_x(velocity[X], rates.dt);
        let stop = collider.move_y(velocity[Y], rates.dt);
        motion.settle(&Contacts { wall, floor: stop.floor, ceiling: stop.ceiling }, rates);

        (self.position, self.velocity, self.carrier) = (collider.position(), motion.velocity, stop.carrier);
        (self.coyote, self.jump_buffer) = (motion.coyote, motion.jump_buffer);
        self.flags = flag(stop.floor, GROUNDED)
            | flag(jumped, JUMPED)
            | flag(stop.floor && !motion.grounded, LANDED)
            | flag(wall || carried_into_wall, HIT_WALL);
        velocity[Y]
    }

    fn motion(&self) -> Motion<f64> {
        let Self { velocity, coyote, jump_buffer, flags, .. } = *self;
        Motion { velocity, coyote, jump_buffer, grounded: flags & GROUNDED != 0 }
    }

    fn controls(&self) -> Controls<f64> {
        let (jump, jump_before) = (self.buttons & JUMP != 0, u64::from(self.held) & JUMP != 0);
        Controls { move_x: self.move_x.into(), jump, jump_before }
    }
}

impl Bodies<'_> {
    /// Keeps what the next step needs of this one's input.
    #[inline(always)]
    pub(super) fn remember_input(&mut self) {
        for (held, buttons) in self.held.iter_mut().zip(&*self.buttons) {
            *held = *buttons as u8;
        }
        for (facing, move_x) in self.facing.iter_mut().zip(&*self.move_x) {
            let way = i8::from(*move_x > 0.0) - i8::from(*move_x < 0.0);
            *facing = if way == 0 { *facing } else { way };
        }
    }
}

fn flag(is_set: bool, bit: u32) -> u32 {
    u32::from(is_set) * bit
}
