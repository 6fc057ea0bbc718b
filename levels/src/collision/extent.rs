//! How large the map is.

use super::plan::{Plan, fault};
use crate::layer::Area;
use crate::map::checked_area;
use crate::{Error, TileLayer, TileLevel, TileMap};

/// A map with room for the level's tiles and the shapes that collide. A finite level grows only up and down, since
/// its sides are walls.
pub(super) fn empty_map(level: &TileLevel, plans: &[Plan<'_>]) -> Result<TileMap, Error> {
    let in_file = |error| Error::in_file(&level.file, error);
    let cells = level.layers.iter().flat_map(TileLayer::filled_cells).map(|(cell, _)| cell);
    let mut area = level.extent.or_else(|| Area::around(cells));
    area.map(|area| checked_area(area.origin, area.size)).transpose().map_err(in_file)?;

    for plan in plans {
        let mut include = |index: usize, reach: Area| {
            let Some(reach) = level.extent.map_or(Some(reach), |extent| rows_of(reach, extent)) else { return Ok(()) };
            area = Area::around(area.into_iter().chain([reach]).flat_map(Area::ends));
            let checked = area.map(|area| checked_area(area.origin, area.size)).transpose();
            checked.map(drop).map_err(|error| fault(level, plan.layer, &plan.layer.items[index], error))
        };
        let reaches = (0..plan.strokes.len()).map(|index| plan.reach(index));
        if plan.layer.has_objects {
            reaches.enumerate().try_for_each(|(index, reach)| reach.map_or(Ok(()), |reach| include(index, reach)))?;
            continue;
        }
        let overhangs: Vec<_> = reaches.map(|reach| reach.filter(|reach| reach.ends() != [[0; 2]; 2])).collect();
        if overhangs.iter().all(Option::is_none) {
            continue;
        }
        for (cell, index) in plan.layer.filled_cells() {
            if let Some(reach) = overhangs[index].filter(|_| level.extent.is_none_or(|extent| extent.holds(cell))) {
                include(index, Area { origin: [0, 1].map(|axis| reach.origin[axis] + cell[axis]), ..reach })?;
            }
        }
    }
    area.ok_or(Error::Empty).and_then(|area| TileMap::empty(area.origin, area.size)).map_err(in_file)
}

/// The rows of an area across the width of a level, unless it lies wholly to one side.
fn rows_of(area: Area, level: Area) -> Option<Area> {
    let rows = Area { origin: [level.origin[0], area.origin[1]], size: [level.size[0], area.size[1]] };
    area.intersection(rows).map(|_| rows)
}
