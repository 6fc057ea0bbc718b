/// What is in a cell of a window, or what a ray has met. A column holds it `as u8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
#[non_exhaustive]
pub enum Code {
    /// Nothing: an empty cell, or a miss.
    Empty = 0,
    /// A solid tile, or the wall beside a level. In 3D, the level or a piece.
    Solid = 1,
    /// A plank, which holds only feet from above.
    OneWay = 2,
    /// A ladder.
    Ladder = 3,
    /// A hazard.
    Hazard = 4,
    /// A goal.
    Goal = 5,
    /// A solid slope or shape, which fills a part of its cell.
    Shape = 6,
    /// A mover. In 3D, a platform.
    Mover = 7,
    /// Another body. Only rays meet those.
    Body = 8,
}

impl Code {
    /// How many there are, which is the length of a one-hot encoding.
    pub(crate) const COUNT: usize = 9;
}

/// A set of codes.
#[derive(Clone, Copy, Default)]
pub(crate) struct Codes(u16);

impl Codes {
    #[inline(always)]
    pub(crate) fn has(self, code: u8) -> bool {
        self.0 >> code & 1 != 0
    }

    #[inline(always)]
    pub(crate) fn with(self, code: u8) -> Self {
        Self(self.0 | 1 << code)
    }

    /// Those that the other has too.
    #[inline(always)]
    pub(crate) fn shared_with(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}
