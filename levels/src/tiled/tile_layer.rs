//! A tile layer's cells, and the distinct tiles in them.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use super::chunks;
use super::placement::{Context, Placement};
use super::raw::{self, Gid, Number};
use super::tileset::Lookup;
use crate::TileLayer;
use crate::budget::Budget;
use crate::layer::{Affine, Item, Patch, Tally};

/// In tiles. The offsets of nested groups may sum to a whole tile only up to rounding.
const ROUNDING: f64 = 1e-6;

/// Fills a layer that has only its name and its label.
pub(super) fn read(
    mut read: TileLayer,
    layer: &raw::Layer,
    placement: &Placement,
    context: &Context<'_>,
    budget: &mut Budget,
) -> Result<TileLayer, String> {
    let offset = [0, 1].map(|axis| placement.offset[axis] / context.grid[axis]);
    let [x, y] = offset.map(|tiles| raw::whole("the offset in tiles", Some(Number(tiles.round()))));
    let chunks = chunks::of(layer, context.map, [x?, y?])?;
    chunks.iter().try_for_each(|chunk| budget.charge_cells(chunk.area.size[0] * chunk.area.size[1]))?;
    read.nudge = offset.map(|tiles| tiles - tiles.round()).map(|rest| if rest.abs() > ROUNDING { rest } else { 0.0 });

    let mut palette = BTreeMap::new();
    for chunk in chunks {
        // Each gid gives way to its item's index, so that a cell is looked up once and needs no second copy.
        let mut cells = chunk.gids()?.into_owned();
        for (cell, gid) in chunk.area.cells().zip(&mut cells) {
            if gid.id() == 0 {
                *gid = Gid(0);
                continue;
            }
            let index = match palette.entry(gid.0) {
                Entry::Occupied(index) => *index.get(),
                Entry::Vacant(place) => {
                    let item = item(*gid, read.nudge, context);
                    budget.charge_bytes(size_of::<Item>() + item.weight())?;
                    read.items.push(item);
                    *place.insert(read.items.len() - 1)
                }
            };
            read.items[index].uses.add(cell);
            *gid = Gid(index as u32 + 1);
        }
        let indices = cells.iter().map(|number| (number.0 as usize).checked_sub(1));
        read.patches.push(Patch::new(chunk.area, 1, read.items.len(), indices));
    }
    read.caveats.extend(strangers(&palette, &read.items, context));
    budget.charge_bytes(read.caveats.iter().map(String::len).sum())?;
    Ok(read)
}

fn item(gid: Gid, nudge: [f64; 2], context: &Context<'_>) -> Item {
    let tile = context.tilesets.find(gid);
    let frame = Affine::flipped_square(gid.flips()).moved(nudge);
    let image = match tile {
        Lookup::Found(tileset, tile, _) => tileset.in_cell(tile, gid, context.grid).divided(context.grid).moved(nudge),
        _ => frame,
    };
    Item { image, frame, size: [1.0; 2], tile_pixels: context.grid[1], is_misfit: !image.is_near(frame), ..tile.item() }
}

/// Caveats for the tiles of which nothing is known.
fn strangers(palette: &BTreeMap<u32, usize>, items: &[Item], context: &Context<'_>) -> impl Iterator<Item = String> {
    let mut unknown = Tally::default();
    let mut unreadable = Tally::default();
    let mut first_cause = String::new();
    for (&gid, &index) in palette {
        match context.tilesets.find(Gid(gid)) {
            Lookup::Found(..) => {}
            Lookup::Unknown => unknown.merge(items[index].uses),
            Lookup::Unreadable(cause, _) => {
                if unreadable.count == 0 {
                    first_cause = format!(": {cause}");
                }
                unreadable.merge(items[index].uses);
            }
        }
    }
    let kinds =
        [(unknown, "that are in no tileset", String::new()), (unreadable, "whose tileset cannot be read", first_cause)];
    let found = kinds.into_iter().filter(|(tally, ..)| tally.count > 0);
    found.map(|(tally, which, cause)| {
        format!("tiles {which} collide as exactly their cell ({}){cause}", tally.of("cell"))
    })
}
