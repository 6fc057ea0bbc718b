//! From objects to markers.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::excerpt;
use super::files::{Files, Template};
use super::flatten::{Context, Placement};
use super::raw;
use super::shape::Shape;
use super::tileset::{BOTTOM_LEFT, Lookup};
use crate::budget::Budget;
use crate::{MAX_COORDINATE, Marker};

/// The most unreadable files that get a warning each.
const MAX_NAMED_FILES: usize = 20;

pub(super) struct Objects<'a> {
    pub(super) markers: Vec<Marker>,
    files: Files<'a>,
    /// How many objects go without each file, by the kind of file and why it could not be read.
    missing: BTreeMap<(&'static str, Rc<str>), u64>,
}

impl<'a> Objects<'a> {
    pub(super) fn new(files: Files<'a>) -> Objects<'a> {
        Objects { markers: Vec::new(), files, missing: BTreeMap::new() }
    }

    pub(super) fn add(
        &mut self,
        object: &raw::Object,
        placement: &Placement,
        context: &Context<'_>,
        budget: &mut Budget,
    ) -> Result<(), String> {
        let template = self.template(object, context);
        let base = template.as_ref().map_or(object, |template| &template.object);
        let mut shape = Shape::of(object, Some(base));
        let tile = tile_of(object, template.as_deref(), context);
        let tile_class = tile.and_then(|tile| self.apply_tile(tile, &mut shape, context.grid));

        let name = raw::given(&object.name).or(raw::given(&base.name)).unwrap_or_default();
        let class = class_of(object).or(class_of(base)).or(tile_class).unwrap_or_default();
        let layer = placement.path.as_str();
        budget.charge_bytes(
            name.len() + class.len() + layer.len() + size_of::<[f64; 2]>() * shape.outline.points().len(),
        )?;
        let (min, size) = in_tiles(&shape, placement.offset, context.grid)
            .ok_or_else(|| format!("object {} reaches beyond the limit of ±{MAX_COORDINATE} tiles", excerpt(name)))?;
        self.markers.push(Marker {
            name: name.into(),
            class: class.into(),
            layer: layer.into(),
            min,
            size,
            ..Marker::default()
        });
        Ok(())
    }

    pub(super) fn warnings(&self) -> impl Iterator<Item = String> {
        let named = self.missing.iter().take(MAX_NAMED_FILES).map(|((file, cause), &count)| {
            let objects = if count == 1 { "1 object".into() } else { format!("{count} objects") };
            format!("a {file} cannot be read, so {objects} may have the wrong name, class, size or place: {cause}")
        });
        let more = self.missing.len().saturating_sub(MAX_NAMED_FILES);
        named.chain((more > 0).then(|| format!("{more} more of the objects' templates and tilesets cannot be read")))
    }

    fn template(&mut self, object: &raw::Object, context: &Context<'_>) -> Option<Rc<Template>> {
        let template = self.files.template(context.file, raw::given(&object.template)?);
        template.inspect_err(|cause| self.note_missing("template", cause)).ok()
    }

    /// Sizes and anchors a tile object. Returns the class that it inherits from its tile.
    fn apply_tile<'t>(&mut self, tile: Lookup<'t>, shape: &mut Shape<'_>, grid: [f64; 2]) -> Option<&'t str> {
        let (natural, anchor, offset, class) = match tile {
            Lookup::Found(tileset, tile) => (tile.size, tileset.anchor, tileset.offset, Some(tile.class.as_str())),
            Lookup::Unreadable(cause) => {
                self.note_missing("tileset", cause);
                (grid, BOTTOM_LEFT, [0.0; 2], None)
            }
            Lookup::Unknown => (grid, BOTTOM_LEFT, [0.0; 2], None),
        };
        // Tile objects had no size of their own before Tiled 0.12.
        shape.size = [0, 1].map(|axis| if shape.size[axis] == 0.0 { natural[axis] } else { shape.size[axis] });
        // The tileset's offset stretches with the tile.
        shape.corner = [0, 1].map(|axis| (offset[axis] / natural[axis] - anchor[axis]) * shape.size[axis]);
        class
    }

    fn note_missing(&mut self, file: &'static str, cause: &Rc<str>) {
        *self.missing.entry((file, cause.clone())).or_default() += 1;
    }
}

fn tile_of<'t>(object: &raw::Object, template: Option<&'t Template>, context: &'t Context<'_>) -> Option<Lookup<'t>> {
    let gid = |object: &raw::Object| object.gid.filter(|gid| gid.id() != 0);
    match gid(object) {
        Some(own) => Some(context.tilesets.find(own)),
        None => template.and_then(|template| Some(template.tilesets.find(gid(&template.object)?))),
    }
}

fn class_of(object: &raw::Object) -> Option<&str> {
    raw::given(&object.class).or(raw::given(&object.kind))
}

/// The top left corner and size of a shape's bounds, unless they are out of range or not numbers at all.
fn in_tiles(shape: &Shape<'_>, offset: [f64; 2], grid: [f64; 2]) -> Option<([f64; 2], [f64; 2])> {
    let bounds = shape.bounds();
    let [min, max] = [bounds.min, bounds.max].map(|point| [0, 1].map(|axis| (point[axis] + offset[axis]) / grid[axis]));
    let in_range = min.iter().chain(&max).all(|tiles| tiles.abs() <= f64::from(MAX_COORDINATE));
    in_range.then(|| (min, [max[0] - min[0], max[1] - min[1]]))
}
