//! From objects to markers, and to items that can collide.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use super::excerpt;
use super::files::{Files, Template};
use super::outline::Outline;
use super::placement::{Context, Placement};
use super::raw::{self, Gid};
use super::tileset::{BOTTOM_LEFT, Lookup};
use crate::budget::Budget;
use crate::layer::{Affine, Figure, Item, Label};
use crate::{MAX_COORDINATE, Marker, Properties};

/// The most unreadable files that get a warning each.
const MAX_NAMED_FILES: usize = 20;

pub(super) struct Objects<'a> {
    pub(super) markers: Vec<Marker>,
    pub(super) files: Files<'a>,
    /// How many objects go without each file, by the kind of file and why it could not be read.
    missing: BTreeMap<(&'static str, Rc<str>), u64>,
}

impl<'a> Objects<'a> {
    pub(super) fn new(files: Files<'a>) -> Objects<'a> {
        Objects { markers: Vec::new(), files, missing: BTreeMap::new() }
    }

    /// Keeps an object's marker. Returns it as an item too, unless it cannot collide.
    pub(super) fn add(
        &mut self,
        object: &raw::Object,
        placement: &Placement,
        context: &Context<'_>,
        budget: &mut Budget,
    ) -> Result<Option<Item>, String> {
        let template = self.template(object, context);
        let base = template.as_ref().map_or(object, |template| &template.object);
        let mut outline = Outline::of(object, base);
        budget.charge_bytes(size_of::<[f64; 2]>() * outline.points().len())?;
        let to_level = Affine::IDENTITY.moved(placement.offset).divided(context.grid);
        let mut item = match tile_of(object, template.as_deref(), context) {
            Some((tile, gid)) => Some(self.tile_object(tile, gid, &mut outline, context.grid, to_level)),
            None => outline.form().map(|form| {
                let figure = Figure { form, transform: outline.placement(), label: Label::default() };
                Item { figures: Arc::new([figure]), image: to_level, is_bare_shape: true, ..Item::default() }
            }),
        };

        let tile = item.as_ref().map(|item| &*item.label);
        let name = raw::given(&object.name).or(raw::given(&base.name)).unwrap_or_default();
        let class = object.class().or(base.class()).or(tile.map(|tile| tile.class.as_str())).unwrap_or_default();
        let layer = placement.path.as_str();
        budget.charge_bytes(name.len() + class.len() + layer.len())?;
        let mut properties = Properties::new();
        for inherited in [tile.map(|tile| &tile.properties), template.as_ref().map(|template| &template.properties)] {
            inherited.map_or(Ok(()), |inherited| budget.charge_properties(inherited))?;
            properties.extend(inherited.cloned().unwrap_or_default());
        }
        properties.extend(object.properties.read(budget)?);

        let (min, size) = in_tiles(&outline, placement.offset, context.grid)
            .ok_or_else(|| format!("object {} reaches beyond the limit of ±{MAX_COORDINATE} tiles", excerpt(name)))?;
        let to_tiles = |point: [f64; 2]| [0, 1].map(|axis| (point[axis] + placement.offset[axis]) / context.grid[axis]);
        let points = outline.placed_points().map(to_tiles).collect();
        let marker =
            Marker { name: name.into(), class: class.into(), layer: layer.into(), min, size, properties, points };
        if let Some(item) = &mut item {
            budget.charge_bytes(item.weight())?;
            item.label = Label::new(&marker.class, marker.properties.clone()).into();
            item.object_id = object.id.map(|id| id.0);
            item.uses.add(min.map(|tiles| tiles.floor() as i64));
        }
        self.markers.push(marker);
        Ok(item)
    }

    pub(super) fn warnings(&self) -> impl Iterator<Item = String> {
        let named = self.missing.iter().take(MAX_NAMED_FILES).map(|((file, cause), &count)| {
            let objects = if count == 1 { "1 object".into() } else { format!("{count} objects") };
            format!("a {file} cannot be read, so {objects} may have the wrong name, class, size or place: {cause}")
        });
        let more = self.missing.len().saturating_sub(MAX_NAMED_FILES);
        let rest = (more > 0).then(|| format!("{more} more of the objects' templates and tilesets cannot be read"));
        named.chain(rest).chain(self.files.warning())
    }

    fn template(&mut self, object: &raw::Object, context: &Context<'_>) -> Option<Rc<Template>> {
        let template = self.files.template(context.file, raw::given(&object.template)?);
        template.inspect_err(|cause| self.note_missing("template", cause)).ok()
    }

    /// Also sizes and anchors the outline.
    fn tile_object(
        &mut self,
        tile: Lookup<'_>,
        gid: Gid,
        outline: &mut Outline<'_>,
        grid: [f64; 2],
        to_level: Affine,
    ) -> Item {
        let (natural, anchor, offset) = match tile {
            Lookup::Found(tileset, tile, _) => (tile.size, tileset.anchor, tileset.offset),
            Lookup::Unreadable(cause, _) => {
                self.note_missing("tileset", cause);
                (grid, BOTTOM_LEFT, [0.0; 2])
            }
            Lookup::Unknown => (grid, BOTTOM_LEFT, [0.0; 2]),
        };
        // Tile objects had no size of their own before Tiled 0.12.
        let size = [0, 1].map(|axis| if outline.size[axis] == 0.0 { natural[axis] } else { outline.size[axis] });
        outline.size = size;
        outline.corner = [0, 1].map(|axis| -anchor[axis] * size[axis]);
        let in_box = match tile {
            Lookup::Found(tileset, tile, _) => tileset.in_box(tile, gid, size),
            _ => Affine::flipped_square(gid.flips()).scaled(size),
        };
        let image = in_box.then(outline.placement()).then(to_level);
        // The tileset's offset stretches with the tile.
        outline.corner = [0, 1].map(|axis| (offset[axis] / natural[axis] - anchor[axis]) * size[axis]);
        Item {
            image,
            frame: image,
            size: [0, 1].map(|axis| natural[axis] / grid[axis]),
            tile_pixels: grid[1],
            ..tile.item()
        }
    }

    fn note_missing(&mut self, file: &'static str, cause: &Rc<str>) {
        *self.missing.entry((file, cause.clone())).or_default() += 1;
    }
}

fn tile_of<'t>(
    object: &raw::Object,
    template: Option<&'t Template>,
    context: &'t Context<'_>,
) -> Option<(Lookup<'t>, Gid)> {
    let gid = |object: &raw::Object| object.gid.filter(|gid| gid.id() != 0);
    let (tilesets, gid) = match gid(object) {
        Some(own) => (&context.tilesets, own),
        None => (&template?.tilesets, gid(&template?.object)?),
    };
    Some((tilesets.find(gid), gid))
}

/// The top left corner and size of an outline's bounds, unless they are out of range or not numbers at all.
fn in_tiles(outline: &Outline<'_>, offset: [f64; 2], grid: [f64; 2]) -> Option<([f64; 2], [f64; 2])> {
    let bounds = outline.bounds();
    let [min, max] = [bounds.min, bounds.max].map(|point| [0, 1].map(|axis| (point[axis] + offset[axis]) / grid[axis]));
    let in_range = min.iter().chain(&max).all(|tiles| tiles.abs() <= f64::from(MAX_COORDINATE));
    in_range.then(|| (min, [max[0] - min[0], max[1] - min[1]]))
}
