//! The services `physics.tiles.*`.

use lockstride_engine::{Entity, Error, Fault, Setup, Value, World};
use lockstride_levels::Tile;
use lockstride_spatial::layers::{Layer, LayerKey, QueryOptions};
use lockstride_spatial::materials::{MaterialId, Materials};
use serde::Serialize;

use super::TileGrid;
use super::edit::{Brush, Edit, fill};
use super::query::TileQuery;
use crate::rect::{FAR, X, Y};

type Pair = [f64; 2];
type Cell = [i32; 2];

/// The longest side of a box, and the most tiles in an answer.
const MAX_SIDE: f64 = 1024.0;
const MAX_TILES: usize = 1 << 20;
/// Each takes over 3 kB on its way to the host.
const MAX_OUTLINES: usize = 1 << 18;

pub(super) fn setup(setup: &mut Setup) {
    setup.service("physics.tiles.sweep", |cx, args: (Pair, Pair, Pair, Value, Value)| {
        let (position, size, delta, classes, options) = args;
        check_query(&[position, delta], Some(size))?;
        let (classes, options) = or_options(cx, classes, &options, 4)?;
        let classes = tiles(&classes)?;
        let mut count = 0;
        let counted = TileQuery::new(cx, &options).sweep(position, size, delta, &classes).map(|hit| {
            count += hit.tiles.len();
            if count > MAX_TILES {
                return Err(Error::Invalid(format!("it meets more than {MAX_TILES} tiles")));
            }
            let materials = hit.materials.iter().map(|material| id(cx, *material)).collect();
            let layers = hit.layers.iter().map(|layer| layer.name_value(cx)).collect();
            let names = [("materials", materials), ("layers", layers), ("entity", cx.entity_value(hit.entity))];
            Ok(Value::of(&hit).merged(&Value::object(names)))
        });
        counted.collect::<Result<Vec<_>, _>>()
    });
    setup.service("physics.tiles.move", |cx, (position, size, delta, options): (Pair, Pair, Pair, Value)| {
        check_query(&[position, delta], Some(size))?;
        let slide = query(cx, &options, 4)?.move_box(position, size, delta);
        Ok(Value::of(&slide).merged(&names(cx, slide.material, slide.layer, slide.entity)))
    });
    setup.service("physics.tiles.overlap", |cx, (position, size, classes, options): (Pair, Pair, Value, Value)| {
        check_query(&[position], Some(size))?;
        let (classes, options) = or_options(cx, classes, &options, 3)?;
        let classes = tiles(&classes)?;
        let query = TileQuery::new(cx, &options);
        let tiles = query.grid().overlap(position, size, &classes).map(|tile| Value::of(&tile));
        let bodies = query.bodies_in(position, size).map(|body| Value::object([("entity", cx.entity_value(body))]));
        Ok(tiles.chain(bodies).collect::<Value>())
    });
    setup.service("physics.tiles.raycast", |cx, (origin, delta, classes, options): (Pair, Pair, Value, Value)| {
        check_query(&[origin, delta], None)?;
        let (classes, options) = or_options(cx, classes, &options, 3)?;
        Ok(TileQuery::new(cx, &options).raycast(origin, delta, &tiles(&classes)?).map(|hit| {
            let answer = Value::of(&hit).merged(&names(cx, Some(hit.material), hit.layer, hit.entity));
            if hit.entity == Entity::NONE {
                answer
            } else {
                answer.merged(&Value::object([("tile", Value::default())]))
            }
        }))
    });
    setup.service("physics.tiles.get", |cx, ([x, y], options): (Cell, Value)| {
        Ok(query(cx, &options, 2)?.grid().tile(x, y))
    });
    setup.service("physics.tiles.material", |cx, ([x, y], options): (Cell, Value)| {
        let material = query(cx, &options, 2)?.grid().material(x, y);
        Ok(id(cx, material))
    });
    setup.service("physics.tiles.layer", |cx, ([x, y], options): (Cell, Value)| {
        Ok(query(cx, &options, 2)?.grid().layer(x, y).name_value(cx))
    });
    setup.service("physics.tiles.shapes", |cx, (cell, size, options): (Cell, Value, Value)| {
        let (size, options) = or_options(cx, size, &options, 2)?;
        let size: Option<[u32; 2]> = size.read().map_err(|faults| Error::Invalid(format!("argument 2: {faults}")))?;
        shapes(cx, TileQuery::new(cx, &options).grid(), cell, size.unwrap_or([1; 2]))
    });
    setup.service("physics.tiles.set", |cx, args: (Cell, Brush, Option<[u32; 2]>, MaterialId, LayerKey)| {
        let (cell, brush, size, material, layer) = args;
        let wrong = |argument: u8, fault: Fault| Error::Invalid(format!("argument {argument}: {}", fault.message()));
        let material = material.index(cx.resource()).map_err(|fault| wrong(4, fault))?;
        let name = layer.name().map_err(|fault| wrong(5, fault))?;
        fill(cx, cell, size.unwrap_or([1; 2]), Edit { brush, material, layer: name.map_or(Layer::NONE, Layer::new) })?;
        name.inspect(|name| _ = cx.intern(name));
        Ok(())
    });
}

/// `place` is that of the options among the arguments.
fn query<'a>(world: &'a mut World, options: &Value, place: usize) -> Result<TileQuery<'a>, Error> {
    let options = read_options(world, options, place)?;
    Ok(TileQuery::new(world, &options))
}

/// The optional argument at a place, and the options, which follow it or stand in for it.
fn or_options(world: &mut World, argument: Value, next: &Value, place: usize) -> Result<(Value, QueryOptions), Error> {
    if argument.as_object().is_some() && next.is_null() {
        return Ok((Value::default(), read_options(world, &argument, place)?));
    }
    Ok((argument, read_options(world, next, place + 1)?))
}

/// It makes room for the view that they may need, since no tick may come between two calls.
fn read_options(world: &mut World, options: &Value, place: usize) -> Result<QueryOptions, Error> {
    world.resource_mut::<TileGrid>().trim_views();
    QueryOptions::read_argument(options, place)
}

fn id(world: &World, material: u8) -> Value {
    world.resource::<Materials>().id_value(material)
}

/// What a hit has as numbers, and its answer by name.
fn names(world: &World, material: Option<u8>, layer: Layer, entity: Entity) -> Value {
    let material = material.map(|material| id(world, material)).unwrap_or_default();
    Value::object([("material", material), ("layer", layer.name_value(world)), ("entity", world.entity_value(entity))])
}

/// A trapezoid at its place in the level.
#[derive(Serialize)]
struct Outline<'a> {
    tile: [i64; 2],
    class: Tile,
    polygon: [Pair; 4],
    material: &'a str,
    layer: Value,
}

fn shapes(world: &World, grid: &TileGrid, corner: Cell, size: [u32; 2]) -> Result<Value, Error> {
    let materials = world.resource::<Materials>();
    let cells = [X, Y].map(|axis| i64::from(corner[axis])..i64::from(corner[axis]) + i64::from(size[axis]));
    let outlines = grid.within(&cells).flat_map(|tile| {
        let placed = move |point: Pair| [X, Y].map(|axis| tile[axis] as f64 + point[axis]);
        grid.content(tile).1.iter().map(move |it| Outline {
            tile,
            class: it.tile,
            polygon: it.corners().map(placed),
            material: &materials.get(it.material).id,
            layer: grid.layer_of(tile, Some(it)).name_value(world),
        })
    });
    let outlines: Vec<_> = outlines.take(MAX_OUTLINES + 1).collect();
    if outlines.len() > MAX_OUTLINES {
        return Err(Error::Invalid(format!("these cells hold more than {MAX_OUTLINES} trapezoids; ask for fewer")));
    }
    Ok(Value::of(&outlines))
}

/// One class or a list of them, and solid if there is neither.
fn tiles(classes: &Value) -> Result<Vec<Tile>, Error> {
    if classes.is_null() {
        return Ok(vec![Tile::Solid]);
    }
    let read = |class: &Value| class.read::<Tile>().map_err(|fault| Error::Invalid(fault.to_string()));
    classes.as_list().unwrap_or(std::slice::from_ref(classes)).iter().map(read).collect()
}

/// Checks the arguments of a service that queries: its points and moves, and the size of its box if it has one.
///
/// # Errors
/// [`Error::Invalid`] if a number is not within 10⁹ of zero, or a side is not above 0 and at most 1,024.
pub fn check_query(pairs: &[Pair], size: Option<Pair>) -> Result<(), Error> {
    if let Some(pair) = pairs.iter().find(|pair| pair.iter().any(|number| number.abs() > FAR as f64)) {
        return Err(Error::Invalid(format!("{pair:?} is not within {FAR} tiles of zero")));
    }
    match size.filter(|size| size.iter().any(|side| *side <= 0.0 || *side > MAX_SIDE)) {
        Some(size) => {
            Err(Error::Invalid(format!("each side of a size must be above 0 and at most {MAX_SIDE}, not {size:?}")))
        }
        None => Ok(()),
    }
}
