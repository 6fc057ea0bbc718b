//! What one cell of a map does to a body.

/// What one cell of a map does to a body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize, serde::Serialize), serde(rename_all = "camelCase"))]
#[repr(u8)]
#[non_exhaustive]
pub enum Tile {
    /// Nothing. Its glyph is `.` or a space.
    #[default]
    Empty,
    /// Blocks from every side. Its glyph is `#`.
    Solid,
    /// Blocks only what comes from above. Its glyph is `-`.
    OneWay,
    /// Can be climbed. Its glyph is `H`.
    Ladder,
    /// Hurts on contact. Its glyph is `^`.
    Hazard,
    /// Marks the end of the level. Its glyph is `X`.
    Goal,
}

/// The glyph of an empty cell that holds a spawn marker.
pub(crate) const SPAWN_GLYPH: char = '@';

/// The glyphs of solid slopes, each with its heights at the left and at the right.
pub(crate) const SLOPE_GLYPHS: [(char, [f64; 2]); 2] = [('/', [0.0, 1.0]), ('\\', [1.0, 0.0])];

/// Every glyph, for messages.
pub(crate) const GLYPHS: &str = "'.' or a space (empty), '#' (solid), '/' and '\\' (slopes), \
    '-' (one-way), 'H' (ladder), '^' (hazard), 'X' (goal) and '@' (spawn)";

impl Tile {
    /// The tile that a glyph stands for. `@` is [`Tile::Empty`]: it marks a place, and leaves the cell free.
    pub(crate) fn from_glyph(glyph: char) -> Option<Tile> {
        match glyph {
            '.' | ' ' | SPAWN_GLYPH => Some(Tile::Empty),
            '#' => Some(Tile::Solid),
            '-' => Some(Tile::OneWay),
            'H' => Some(Tile::Ladder),
            '^' => Some(Tile::Hazard),
            'X' => Some(Tile::Goal),
            _ => None,
        }
    }
}
