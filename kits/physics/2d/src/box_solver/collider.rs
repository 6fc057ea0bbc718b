//! What the solver knows during one body's step: where the body has been, and the movers near that.

use lockstride_engine::Entity;

use super::heap::{HEAP, Shoves};
use super::request::Request;
use super::scene::Scene;
use super::settings::Settings;
use crate::mover::{MoverStep, Near};
use crate::rect::{Bounds, Rect, SKIN};
use crate::tiles::{Blocker, Corners, Footing};

/// What ended a body's own move.
#[derive(Default)]
pub(super) struct Stop {
    pub(super) wall: bool,
    pub(super) floor: bool,
    pub(super) ceiling: bool,
    pub(super) carrier: Entity,
}

impl Stop {
    /// `in_y` is what ended a move in y at this speed.
    #[inline(always)]
    pub(super) fn new(wall: bool, in_y: Blocker, speed: f64) -> Self {
        let floor = in_y.filter(|_| speed > 0.0);
        Self {
            wall,
            floor: floor.is_some(),
            ceiling: in_y.is_some() && speed < 0.0,
            carrier: floor.unwrap_or_default(),
        }
    }
}

/// Without `SHAPES` it knows only whole tiles, so that a level with no shapes pays nothing for them.
pub(super) struct Collider<'a, const SHAPES: bool> {
    pub(super) rect: Rect,
    /// The body after the last step.
    pub(super) before: Rect,
    pub(super) scene: Scene<'a>,
    pub(super) settings: &'a Settings,
    /// As the last step left it.
    pub(super) footing: Footing,
    /// False while it drops through one-way tiles and movers.
    pub(super) meets_one_way: bool,
    /// The movers in `region`, which holds every place where the body has been in this step.
    pub(super) near: &'a mut Near,
    region: Bounds,
    /// The corners of its way: after the carry in x, in y, any pushes, and the first leg of its own move.
    pub(super) way: [[f64; 2]; 4],
    /// Among shapes its own move may have more corners. If there are any, they stand for the last of those.
    pub(super) corners: Corners,
}

impl<'a, const SHAPES: bool> Collider<'a, SHAPES> {
    /// `shift` is the body's own move.
    #[inline(always)]
    pub(super) fn new(
        scene: Scene<'a>,
        settings: &'a Settings,
        request: &Request,
        shift: [f64; 2],
        carrier: Option<&MoverStep>,
        near: &'a mut Near,
    ) -> Self {
        let rect = settings.rect_at(request.position);
        let footing = match carrier {
            Some(_) => Footing::Riding,
            None if request.was_grounded => Footing::Walking,
            None => Footing::Airborne,
        };
        let region = Bounds::of_carried(rect, carrier.map_or([0.0; 2], MoverStep::delta), shift);
        scene.near(region, near);
        Self {
            rect,
            before: rect,
            scene,
            settings,
            footing,
            meets_one_way: request.meets_one_way,
            near,
            region,
            way: [rect.min; 4],
            corners: Corners::new(),
        }
    }

    /// Ends what is done to the body, before its own move by `shift`.
    #[inline]
    pub(super) fn set_out(&mut self, shift: [f64; 2]) {
        self.way[2] = self.rect.min;
        self.cover(self.rect.shifted(shift));
    }

    /// Those near the way so far, in row order.
    #[inline(always)]
    pub(super) fn movers(&self) -> impl Iterator<Item = &'a MoverStep> + Clone {
        let all = self.scene.broad_phase.all();
        self.near.iter().map(|row| &all[*row as usize])
    }

    #[inline(always)]
    pub(super) fn pushers(&self) -> impl Iterator<Item = &'a MoverStep> + Clone {
        self.movers().filter(|mover| mover.pushes())
    }

    #[inline]
    pub(super) fn is_in_a_pusher(&self) -> bool {
        self.pushers().any(|pusher| !self.rect.is_clear_of(pusher.now))
    }

    /// As [`Scene::is_free`], but in a heap it does not search through the ghosts.
    pub(super) fn has_room(&self, rect: Rect) -> bool {
        if !self.is_in_a_heap() {
            return self.scene.is_free(rect);
        }
        let broad_phase = self.scene.broad_phase;
        let is_clear = |row: &u32| rect.is_clear_of(broad_phase.all()[*row as usize].now) || !self.scene.heeds(*row);
        !self.scene.tiles.blocks(rect) && broad_phase.pushers().iter().all(is_clear)
    }

    /// Whether a move from where the body is needs more than the solver for whole tiles.
    #[inline(always)]
    pub(super) fn is_among_shapes(&self, shift: [f64; 2]) -> bool {
        SHAPES && (self.scene.tiles.has_shapes_near(self.rect, shift) || self.settings.steps_on_whole_tiles())
    }

    #[inline(always)]
    pub(super) fn is_in_a_heap(&self) -> bool {
        self.near.len() > HEAP
    }

    /// In row order, even if a visit shoves the body to where there are more.
    #[inline(always)]
    pub(super) fn each_mover(&mut self, mut visit: impl FnMut(&mut Self, &'a MoverStep, &mut Shoves)) {
        let movers = self.scene.broad_phase.all();
        let mut shoves = Shoves::default();
        let mut place = 0;
        while let Some(&row) = self.near.get(place).filter(|_| !shoves.are_spent()) {
            visit(self, &movers[row as usize], &mut shoves);
            let is_in_place = self.near.get(place) == Some(&row);
            place = if is_in_place { place + 1 } else { self.near.partition_point(|other| *other <= row) };
        }
    }

    /// Asks the broad phase again if a place is outside the region so far.
    #[inline(always)]
    pub(super) fn cover(&mut self, rect: Rect) {
        // The movers' own boxes are wider by much more than the skin.
        if !self.region.grown(10.0 * SKIN).contains(Bounds::of(rect)) {
            self.region = self.region.including(rect);
            self.scene.near(self.region, self.near);
        }
    }
}
