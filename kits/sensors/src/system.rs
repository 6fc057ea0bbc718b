//! Filling the columns.

use lockstride_engine::{Chunk, Context, Repeated};

use crate::columns::{HITS, RAYS, WINDOW};
use crate::fan::{Fan, Readings};

/// The bodies in a chunk of windows.
const WINDOWS_A_CHUNK: usize = 4096;

/// The kit's settings, as a resource.
pub(crate) struct Sensors {
    pub(crate) fan: Option<Fan>,
    /// Its columns and rows.
    pub(crate) window: Option<[usize; 2]>,
    /// The game's 3D and 2D bodies.
    pub(crate) kinds: [Option<&'static Kind>; 2],
}

impl Sensors {
    pub(crate) fn has_characters(&self) -> bool {
        self.kinds[0].is_some()
    }
}

/// A kind of body that can sense.
pub(crate) struct Kind {
    pub(crate) name: &'static str,
    /// Of its lengths.
    pub(crate) unit: &'static str,
    pub(crate) rays_a_chunk: usize,
    pub(crate) cast: fn(&Fan, &Chunk, Readings),
    /// Only a kind that is among tiles has one.
    pub(crate) look: Option<Look>,
}

/// Fills a chunk's windows of a size.
type Look = fn([usize; 2], &Chunk, &mut [u8]);

/// Fills every body's sensors from the world as it is now, with no step. In a game without the kit it does nothing.
///
/// The load and each step do so already. This is for what has changed since, by a spawn, a teleport or an edit.
pub fn refresh(cx: &mut Context) {
    let Some(sensors) = cx.try_resource::<Sensors>() else { return };
    let rays = sensors.fan.as_ref().map(|fan| (fan.directions.len(), fan.tells_hits));
    let window = sensors.window;
    for kind in sensors.kinds.into_iter().flatten() {
        if let Some((count, tells_hits)) = rays {
            cast_rays(cx, kind, count, tells_hits);
        }
        if let Some((size @ [width, height], look)) = window.zip(kind.look) {
            let column = Repeated::new(WINDOW, width * height);
            cx.parallel(kind.name, WINDOWS_A_CHUNK, column, |codes, chunk| look(size, chunk, codes));
        }
    }
}

fn cast_rays(cx: &mut Context, kind: &Kind, count: usize, tells_hits: bool) {
    let rows = kind.rays_a_chunk.div_ceil(count);
    let rays = Repeated::new(RAYS, count);
    let cast = |chunk: &Chunk, readings: Readings| {
        if let Some(fan) = &chunk.resource::<Sensors>().fan {
            (kind.cast)(fan, chunk, readings);
        }
    };
    if tells_hits {
        let columns = (rays, Repeated::new(HITS, count));
        cx.parallel(kind.name, rows, columns, |(distances, codes), chunk| cast(chunk, Readings { distances, codes }));
    } else {
        cx.parallel(kind.name, rows, rays, |distances, chunk| cast(chunk, Readings { distances, codes: &mut [] }));
    }
}
