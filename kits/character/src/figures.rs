//! What sets one character's capsule apart from another's: its size, its frame, and the layers that it ignores.

use lockstride_engine::{Table, World};
use lockstride_modes::Stance;
use lockstride_physics_3d::Frame;
use lockstride_physics_3d::capsule::Mover;
use lockstride_spatial::layers::Ignores;

use crate::character::{FRAME, IGNORES, KIND, SIZE};
use crate::config::Config;
use crate::size::Size;

/// Those of the whole table. A column that is dormant is empty here, and reads as zeros.
pub(crate) struct Figures<'a> {
    pub(crate) config: &'a Config,
    /// That of a character that has none of the three.
    pub(crate) usual_mover: &'a Mover,
    sizes: &'a [[f64; 2]],
    ignores: &'a [[u64; Ignores::MAX]],
    frames: &'a [[f64; 4]],
}

impl<'a> Figures<'a> {
    pub(crate) fn of(world: &'a World) -> Self {
        let table = &world[KIND];
        Self::in_table(world, table, table.are_all_dormant())
    }

    /// `is_asleep` says that all the table's lazy columns are dormant.
    #[inline]
    pub(crate) fn in_table(world: &'a World, table: &'a Table, is_asleep: bool) -> Self {
        let usual =
            Self { config: world.resource(), usual_mover: world.resource(), sizes: &[], ignores: &[], frames: &[] };
        if is_asleep {
            return usual;
        }
        Self { sizes: table.if_awake(SIZE), ignores: table.if_awake(IGNORES), frames: table.if_awake(FRAME), ..usual }
    }

    /// Without the frames, for the system that writes those.
    pub(crate) fn upright(world: &'a World) -> Self {
        let table = &world[KIND];
        Self { sizes: table.if_awake(SIZE), ignores: table.if_awake(IGNORES), ..Self::in_table(world, table, true) }
    }

    /// Whether a character has none of the three.
    #[inline]
    pub(crate) fn is_usual(&self, row: usize) -> bool {
        self.own_size(row).is_none() && self.ignores.get(row).is_none_or(|bits| bits[0] == 0) && self.is_upright(row)
    }

    #[inline]
    pub(crate) fn is_upright(&self, row: usize) -> bool {
        self.frames.get(row).is_none_or(|frame| *frame == [0.0; 4])
    }

    /// True only if nobody has any of the three.
    #[inline]
    pub(crate) fn are_all_usual(&self) -> bool {
        self.sizes.is_empty() && self.ignores.is_empty() && self.frames.is_empty()
    }

    #[inline]
    pub(crate) fn size(&self, row: usize) -> Size {
        self.own_size(row).unwrap_or(Size::usual(self.config))
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn frame(&self, row: usize) -> Frame {
        Frame::new(self.frames.get(row).copied().unwrap_or_default())
    }

    #[inline(always)]
    pub(crate) fn up(&self, row: usize) -> [f64; 3] {
        Frame::up_of(self.frames.get(row).copied().unwrap_or_default())
    }

    /// True only if all have y up.
    #[inline]
    pub(crate) fn are_all_upright(&self) -> bool {
        self.frames.is_empty()
    }

    /// That of a character with its feet at a place.
    #[inline]
    pub(crate) fn stance(&self, row: usize, feet: [f64; 3]) -> Stance {
        Stance::new(feet, self.up(row), self.size(row).scale)
    }

    #[inline]
    pub(crate) fn ignores(&self, row: usize) -> Ignores {
        self.ignores.get(row).filter(|bits| bits[0] != 0).map_or(Ignores::NONE, |bits| Ignores::from_bits(*bits))
    }

    /// The mover of a character whose capsule has a height.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn mover(&self, row: usize, height: f32) -> Mover {
        self.sized_mover(self.own_size(row), height).in_frame(self.frame(row)).ignoring(self.ignores(row))
    }

    /// An upright one that ignores nothing, for the size in a cell of a column.
    pub(crate) fn mover_for(&self, size: [f64; 2], height: f32) -> Mover {
        self.sized_mover(self.size_in(size), height)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn sized_mover(&self, size: Option<Size>, height: f32) -> Mover {
        match size {
            None => self.usual_mover.with_height(height),
            Some(size) => self.usual_mover.with_size(size.radius as f32, height, size.step_scale() as f32),
        }
    }

    #[inline]
    fn own_size(&self, row: usize) -> Option<Size> {
        self.size_in(*self.sizes.get(row)?)
    }

    /// A cell of zeros holds none.
    #[inline]
    fn size_in(&self, cell: [f64; 2]) -> Option<Size> {
        (cell != [0.0; 2]).then(|| Size::of(self.config, cell))
    }
}
