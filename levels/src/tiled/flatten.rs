//! From a map's tree of layers to a flat level.

use std::path::Path;

use super::files::Files;
use super::objects::Objects;
use super::placement::{Context, MAX_NESTING, Placement, too_deep};
use super::{excerpt, raw, tile_layer};
use crate::budget::Budget;
use crate::layer::{Area, Label, LayerPath, OtherKind, OtherLayer};
use crate::map::checked_area;
use crate::{Error, TileLayer, TileLevel};

pub(super) fn level(file: &Path, map: &raw::Map, mut files: Files<'_>) -> Result<TileLevel, Error> {
    let in_file = |cause| Error::in_file(file, cause);
    let layers = orthogonal_layers(map).map_err(in_file)?;
    let grid = raw::tile_size(map.tilewidth, map.tileheight).map_err(in_file)?;
    let extent = extent(map).map_err(in_file)?;
    let tilesets = files.tilesets(file, map.tilesets.as_deref().unwrap_or_default());
    let mut walk = Walk {
        context: Context { file, map, grid, tilesets },
        budget: Budget::default(),
        layers: Vec::new(),
        object_layers: Vec::new(),
        other_layers: Vec::new(),
        objects: Objects::new(files),
    };
    walk.group(layers, &Placement { path: LayerPath::default(), offset: [0.0; 2], parallax: [1.0; 2] }, 0)?;
    Ok(walk.finish(extent))
}

fn orthogonal_layers(map: &raw::Map) -> Result<&[raw::Layer], String> {
    if raw::given(&map.kind).is_some_and(|kind| kind != "map") {
        return Err(r#"this is not a Tiled map: its "type" is not "map""#.into());
    }
    let layers = map.layers.as_deref().ok_or(r#"this is not a Tiled map: it has no "layers""#)?;
    if map.tilewidth.is_none() {
        return Err(r#"this is not a Tiled map: it has no "tilewidth""#.into());
    }
    if let Some(orientation) = raw::given(&map.orientation).filter(|&orientation| orientation != "orthogonal") {
        return Err(format!("the orientation is {}, and only orthogonal maps are read", excerpt(orientation)));
    }
    Ok(layers)
}

fn extent(map: &raw::Map) -> Result<Option<Area>, String> {
    if raw::is_set(map.infinite) {
        return Ok(None);
    }
    let area = Area { origin: [0, 0], size: raw::size(map.width, map.height)? };
    checked_area(area.origin, area.size).map_err(|error| error.to_string())?;
    Ok(Some(area))
}

struct Walk<'a> {
    context: Context<'a>,
    budget: Budget,
    layers: Vec<TileLayer>,
    object_layers: Vec<TileLayer>,
    other_layers: Vec<OtherLayer>,
    objects: Objects<'a>,
}

impl Walk<'_> {
    /// `depth` counts the groups around these layers.
    fn group(&mut self, layers: &[raw::Layer], group: &Placement, depth: usize) -> Result<(), Error> {
        for layer in layers {
            let placement = group.child(layer, self.context.grid);
            self.layer(layer, &placement, depth).map_err(|cause| Error::File {
                path: self.context.file.into(),
                place: format!(": layer {:?}", placement.path.as_str()),
                cause,
            })?;
            if layer.kind.as_deref() == Some("group") {
                self.group(layer.layers.as_deref().unwrap_or_default(), &placement, depth + 1)?;
            }
        }
        Ok(())
    }

    fn layer(&mut self, layer: &raw::Layer, placement: &Placement, depth: usize) -> Result<(), String> {
        self.budget.charge_bytes(size_of::<TileLayer>() + placement.path.bytes())?;
        let kind = match layer.kind.as_deref() {
            Some("tilelayer") => {
                let blank = self.blank(layer, placement)?;
                self.layers.push(tile_layer::read(blank, layer, placement, &self.context, &mut self.budget)?);
                return Ok(());
            }
            Some("objectgroup") => {
                let mut read = TileLayer { has_objects: true, ..self.blank(layer, placement)? };
                for object in layer.objects.iter().flatten() {
                    read.items.extend(self.objects.add(object, placement, &self.context, &mut self.budget)?);
                }
                self.object_layers.push(read);
                return Ok(());
            }
            Some("imagelayer") => OtherKind::Image,
            Some("group") if depth < MAX_NESTING => OtherKind::Group,
            Some("group") => return Err(too_deep()),
            other => {
                let kind = other.map_or("missing".into(), excerpt);
                return Err(format!("its type is {kind}; the types are tilelayer, objectgroup, imagelayer and group"));
            }
        };
        self.other_layers.push(OtherLayer { path: placement.path.clone(), kind });
        Ok(())
    }

    /// What tile layers and object layers have in common.
    fn blank(&mut self, layer: &raw::Layer, placement: &Placement) -> Result<TileLayer, String> {
        let [x, y] = placement.parallax;
        let parallax = (placement.parallax != [1.0; 2])
            .then(|| format!("the parallax factor of ({x}, {y}) is ignored, so it may not collide where it is drawn"));
        Ok(TileLayer {
            path: placement.path.clone(),
            label: Label::new(raw::given(&layer.class).unwrap_or_default(), layer.properties.read(&mut self.budget)?),
            caveats: parallax.into_iter().collect(),
            ..TileLayer::default()
        })
    }

    fn finish(self, extent: Option<Area>) -> TileLevel {
        let file = self.context.file;
        let [width, height] = self.context.grid;
        let oblong = (width != height).then(|| {
            format!("cells of {width} x {height} pixels are not square, so the level is stretched: a tile is the unit on both axes")
        });
        let warnings = oblong.into_iter().chain(self.objects.warnings());
        TileLevel {
            file: file.into(),
            name: file.file_stem().unwrap_or_default().to_string_lossy().into(),
            ldtk: None,
            extent,
            layers: self.layers,
            object_layers: self.object_layers,
            other_layers: self.other_layers,
            warnings: warnings.map(|warning| format!("{}: {warning}", file.display())).collect(),
            unread: self.objects.files.unread(),
            markers: self.objects.markers,
        }
    }
}
