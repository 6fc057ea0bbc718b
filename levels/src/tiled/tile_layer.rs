//! A tile layer's cells, and what is lost by treating each as a whole tile.

use super::chunks;
use super::flatten::{Context, Placement};
use super::raw::{self, Gid, Number};
use super::tileset::Lookup;
use crate::TileLayer;
use crate::budget::Budget;
use crate::layer::{Content, Patch, Tally};

pub(super) fn read(
    layer: &raw::Layer,
    placement: &Placement,
    context: &Context<'_>,
    budget: &mut Budget,
) -> Result<TileLayer, String> {
    let offset = [0, 1].map(|axis| placement.offset[axis] / context.grid[axis]);
    let [x, y] = offset.map(|tiles| raw::whole("the offset in tiles", Some(Number(tiles.round()))));
    let shift = [x?, y?];
    let chunks = chunks::of(layer, context.map, shift)?;
    chunks.iter().try_for_each(|chunk| budget.charge_cells(chunk.area.size[0] * chunk.area.size[1]))?;

    let (mut patches, mut misfits) = (Vec::new(), Misfits::default());
    for chunk in chunks {
        let gids = chunk.gids()?;
        for (cell, &gid) in chunk.area.cells().zip(gids.iter()).filter(|(_, gid)| gid.id() != 0) {
            misfits.note(cell, gid, context);
        }
        patches.push(Patch { area: chunk.area, filled: gids.iter().map(|gid| gid.id() != 0).collect() });
    }
    let caveats: Vec<_> = misplacements(placement, offset, shift).chain(misfits.caveats()).collect();
    budget.charge_bytes(caveats.iter().map(String::len).sum())?;
    Ok(TileLayer { path: placement.path.clone(), content: Content::Patches(patches), caveats })
}

fn misplacements(placement: &Placement, offset: [f64; 2], shift: [i64; 2]) -> impl Iterator<Item = String> {
    // The offsets of nested groups may sum to a whole tile only up to rounding.
    let off_grid = (0..2).any(|axis| (offset[axis] - shift[axis] as f64).abs() > 1e-6).then(|| {
        let ([x, y], [columns, rows]) = (placement.offset, shift);
        format!("the offset of ({x}, {y}) pixels is not whole tiles, so it is rounded to ({columns}, {rows}) tiles")
    });
    let parallax = (placement.parallax != [1.0; 2]).then(|| {
        let [x, y] = placement.parallax;
        format!("the parallax factor of ({x}, {y}) is ignored, so tiles may not collide where they are drawn")
    });
    off_grid.into_iter().chain(parallax)
}

/// The cells whose tile is, or may be, something other than the cell.
#[derive(Default)]
struct Misfits<'a> {
    shaped: Tally,
    wrong_size: Tally,
    offset: Tally,
    unknown: Tally,
    unreadable: Tally,
    first_cause: Option<&'a str>,
}

impl<'a> Misfits<'a> {
    fn note(&mut self, cell: [i64; 2], gid: Gid, context: &'a Context<'_>) {
        match context.tilesets.find(gid) {
            Lookup::Found(tileset, tile) => {
                if tile.shaped {
                    self.shaped.add(cell);
                }
                if !tileset.fits(tile, gid, context.grid) {
                    self.wrong_size.add(cell);
                }
                if tileset.offset != [0.0; 2] {
                    self.offset.add(cell);
                }
            }
            Lookup::Unreadable(cause) => {
                self.unreadable.add(cell);
                self.first_cause.get_or_insert(cause);
            }
            Lookup::Unknown => self.unknown.add(cell),
        }
    }

    fn caveats(self) -> impl Iterator<Item = String> {
        let cause = self.first_cause.map(|cause| format!(": {cause}")).unwrap_or_default();
        let kinds = [
            (self.shaped, "tiles whose collision shapes are not the whole cell", String::new()),
            (self.wrong_size, "tiles larger or smaller than the grid", String::new()),
            (self.offset, "tiles drawn at an offset", String::new()),
            (self.unknown, "tiles that are in no tileset", String::new()),
            (self.unreadable, "tiles whose tileset cannot be read", cause),
        ];
        let found = kinds.into_iter().filter(|(tally, ..)| tally.count > 0);
        found.map(|(tally, tiles, cause)| format!("{tiles} collide as exactly their cell ({tally}){cause}"))
    }
}
