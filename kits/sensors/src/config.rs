//! The kit's `config`.

use lockstride_engine::{ColumnDecl, Faults, Value};
use lockstride_schema::check;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::code::Code;

const MAX_WIDTH: usize = ColumnDecl::MAX_WIDTH;

/// It needs `rays`, `window` or both.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Config {
    /// Gives each body `sensors.rays@1`: distances from its centre, evenly round.
    pub(crate) rays: Option<Rays>,
    /// Gives each 2D body `sensors.window@1`: so many columns and rows of cells round its centre, 256 cells at most.
    #[serde(deserialize_with = "check::within::<1, { MAX_WIDTH as i64 }, _, _>")]
    pub(crate) window: Option<[u32; 2]>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
#[schemars(inline)]
pub(crate) struct Rays {
    /// The rays in a ring. In 2D they go from the right toward down, and in 3D from +x toward -z.
    #[serde(deserialize_with = "check::within::<1, { MAX_WIDTH as i64 }, _, _>")]
    pub(crate) count: u32,
    /// How far a ray goes, and what a miss gives. In metres, or in 2D in tiles. A miss costs more the longer it is.
    #[serde(deserialize_with = "check::length::<1000, _, _>")]
    pub(crate) range: f64,
    /// In 3D: the degrees above level, from -90 to 90. A list gives a ring for each, with at most 256 rays in all.
    #[schemars(with = "Option<TiltSchema>")]
    tilt: Value,
    /// Whether the first ray points the way that the body faces. In 2D the ring is mirrored, and in 3D it turns.
    pub(crate) follow_facing: bool,
    /// Whether `sensors.hits@1` tells what each ray has met.
    pub(crate) hits: bool,
    /// Whether rays meet the other bodies of their kind.
    pub(crate) bodies: bool,
    /// What rays pass through, of the things that a body can be in.
    pub(crate) through: Vec<Passable>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(inline)]
#[repr(u8)]
pub(crate) enum Passable {
    OneWay = Code::OneWay as u8,
    Ladder = Code::Ladder as u8,
    Hazard = Code::Hazard as u8,
    Goal = Code::Goal as u8,
}

#[derive(JsonSchema)]
#[schemars(untagged, inline)]
#[expect(dead_code, reason = "it only describes the key")]
enum TiltSchema {
    Ring(f64),
    Rings(Vec<f64>),
}

#[derive(Deserialize)]
#[serde(transparent)]
struct Degrees(#[serde(deserialize_with = "check::within::<-90, 90, _, _>")] f64);

impl Default for Rays {
    fn default() -> Self {
        Self {
            count: 8,
            range: 10.0,
            tilt: Value::default(),
            follow_facing: false,
            hits: false,
            bodies: false,
            through: Vec::new(),
        }
    }
}

impl Rays {
    /// That of each ring, in degrees. `is_flat` says that the game has 2D bodies.
    pub(crate) fn tilts(&self, is_flat: bool) -> Result<Vec<f64>, Faults> {
        if self.tilt.is_null() {
            return Ok(vec![0.0]);
        }
        if is_flat {
            return Err(self.tilt.fault("only rays in 3D can tilt, and this game has 2D bodies").into());
        }
        let rings = self.tilt.as_list().unwrap_or(std::slice::from_ref(&self.tilt));
        let total = rings.len().saturating_mul(self.count as usize);
        if !(1..=MAX_WIDTH).contains(&total) {
            let cause = format!(
                "{} rings of {} make {total} rays, and a body has from 1 to {MAX_WIDTH}",
                rings.len(),
                self.count
            );
            return Err(self.tilt.fault(cause).into());
        }
        let mut tilts = Vec::new();
        for ring in rings {
            tilts.push(ring.read::<Degrees>()?.0);
        }
        Ok(tilts)
    }
}

/// The size of the window that is written at a place.
pub(crate) fn window_size(size: [u32; 2], is_flat: bool, place: &Value) -> Result<[usize; 2], Faults> {
    let [width, height] = size.map(|side| side as usize);
    let cells = width * height;
    if !is_flat {
        Err(place.fault("a window shows the tiles round a 2D body, and this game has none; use `rays`").into())
    } else if cells > MAX_WIDTH {
        Err(place.fault(format!("{width} x {height} make {cells} cells, and the limit is {MAX_WIDTH}")).into())
    } else {
        Ok([width, height])
    }
}
