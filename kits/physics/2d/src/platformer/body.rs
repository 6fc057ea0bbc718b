//! One body's step, in full. The [vector path](super::vector) is a shortcut to the same bits for the usual case.

use lockstride_engine::{BUTTONS, Entity, query};

use super::collide::{Collider, Gait, Scene};
use super::ladder::Climb;
use super::marks::{self, Marks};
use super::steer::{Contacts, Controls, Motion, Rates};
use super::tuning::Tuning;
use super::{BOT, CARRIER, COYOTE, FACING, FLAGS, JUMP, JUMP_BUFFER, MOVE_X, POSITION, USED_UP, VELOCITY};
use super::{CLIMBING, CRUSHED, EMBEDDED, GROUNDED, HIT_WALL, JUMPED, LANDED, MOVE_DOWN};
use crate::mover::{Mover, Near};
use crate::rect::{Rect, X, Y};
use crate::tiles::Footing;

query! {
    pub(super) struct Body in Bodies {
        position: [f64; 2] = POSITION,
        velocity: [f64; 2] = VELOCITY,
        coyote: f64 = COYOTE,
        jump_buffer: f64 = JUMP_BUFFER,
        flags: u32 = FLAGS,
        carrier: Entity = CARRIER,
        facing: i8 = FACING,
        used_up: u8 = USED_UP,
        bot: u8 = BOT,
        move_x: f32 = MOVE_X,
        buttons: u64 = BUTTONS,
    }
}

/// What happened to a body in a step, beyond its flags.
#[derive(Default)]
pub(super) struct News {
    /// How fast it was falling before anything stopped it.
    pub(super) fall: f64,
    pub(super) crush: Option<[Entity; 2]>,
    pub(super) marks: Marks,
}

impl Body {
    /// `carrier` is the mover that it stands on, and `is_clear` whether it is known to be in nothing solid.
    #[inline(always)]
    pub(super) fn step<const SHAPES: bool>(
        &mut self,
        tuning: &Tuning,
        rates: &Rates<f64>,
        carrier: Option<&Mover>,
        scene: Scene,
        is_clear: bool,
    ) -> News {
        let rect = Rect { min: self.position, size: rates.size };
        let Some(rect) =
            (if !is_clear && scene.tiles.blocks(rect) { scene.tiles.nearest_free(rect) } else { Some(rect) })
        else {
            self.velocity = [0.0; 2];
            self.coyote = 0.0;
            self.jump_buffer = 0.0;
            self.flags = EMBEDDED;
            self.carrier = Entity::NONE;
            return News::default();
        };
        let mut motion = self.motion();
        let was_grounded = self.flags & GROUNDED != 0;
        let climb = self.climb(tuning, rates.dt, rect, scene, &mut motion);
        let jumped = motion.steer(&self.controls(), rates);
        let climb = climb.filter(|_| !jumped);
        let velocity = climb.map_or(motion.velocity, |climb| climb.velocity);
        let shift = velocity.map(|speed| speed * rates.dt);

        let footing = match carrier {
            Some(_) => Footing::Riding,
            None if was_grounded => Footing::Walking,
            None => Footing::Airborne,
        };
        let is_dropping = self.buttons & !u64::from(self.used_up) & MOVE_DOWN != 0;
        let has_ledges = climb.map_or(!is_dropping, |climb| climb.has_ledges);
        let gait = Gait { tuning, dt: rates.dt, footing, has_ledges };
        let mut near = Near::new();
        let mut collider = Collider::<SHAPES>::new(rect, shift, carrier, gait, scene, &mut near);
        let carried_into_wall = carrier.is_some_and(|carrier| collider.ride(carrier));
        let was_crushed = self.flags & CRUSHED != 0;
        let crush = collider.give_way(was_crushed);
        if let Some(Climb { sidestep: Some(x), .. }) = climb {
            collider.shove(X, x + (collider.rect.min[X] - rect.min[X]), Entity::NONE);
        }
        collider.set_out(shift);
        let stop = if collider.is_among_shapes(shift) {
            let walks = was_grounded && shift[Y] > 0.0 && climb.is_none();
            collider.move_among_shapes(velocity, shift, if walks { Footing::Walking } else { Footing::Airborne })
        } else {
            collider.move_among_tiles(velocity, shift)
        };
        motion.velocity = velocity;
        motion.settle(&Contacts { wall: stop.wall, floor: stop.floor, ceiling: stop.ceiling }, rates);

        let (marks, inside) = marks::find(&collider, scene.tiles, self.flags).unwrap_or_default();
        self.position = collider.rect.min;
        self.velocity = motion.velocity;
        self.carrier = stop.carrier;
        self.coyote = motion.coyote;
        self.jump_buffer = motion.jump_buffer;
        if climb.is_some() {
            // The press that climbs down does not go on to drop through what the climb ends on.
            self.used_up |= (self.buttons & MOVE_DOWN) as u8;
        }
        self.flags = flag(stop.floor, GROUNDED)
            | flag(jumped, JUMPED)
            | flag(stop.floor && !was_grounded, LANDED)
            | flag(stop.wall || carried_into_wall, HIT_WALL)
            | flag(climb.is_some() && !stop.floor, CLIMBING)
            | flag((was_crushed || crush.is_some()) && collider.is_in_a_pusher(), CRUSHED)
            | inside;
        News { fall: velocity[Y], crush, marks }
    }

    fn motion(&self) -> Motion<f64> {
        let Self { velocity, coyote, jump_buffer, flags, .. } = *self;
        Motion { velocity, coyote, jump_buffer, grounded: flags & GROUNDED != 0 }
    }

    fn controls(&self) -> Controls<f64> {
        let jump = self.buttons & JUMP != 0;
        let jump_before = u64::from(self.used_up) & JUMP != 0;
        Controls { move_x: self.move_x.into(), jump, jump_before }
    }
}

impl Bodies<'_> {
    /// Keeps what the next step needs of this one's input.
    #[inline(always)]
    pub(super) fn remember_input(&mut self) {
        for (used_up, buttons) in self.used_up.iter_mut().zip(&*self.buttons) {
            // One step uses up a press of `jump`, and letting a button go makes it fresh.
            *used_up = (*used_up | JUMP as u8) & *buttons as u8;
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
