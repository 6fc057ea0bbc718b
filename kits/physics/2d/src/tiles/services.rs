//! The services `physics.tiles.*`.

use lockstride_engine::{Error, Setup, Value, World};
use lockstride_levels::Tile;
use lockstride_spatial::materials::{MaterialId, Materials};
use serde::Serialize;

use super::TileGrid;
use super::edit::{Brush, fill};
use crate::rect::{FAR, X, Y};

type Pair = [f64; 2];

/// The longest side of a box, and the most tiles in an answer.
const MAX_SIDE: f64 = 1024.0;
const MAX_TILES: usize = 1 << 20;

pub(super) fn setup(setup: &mut Setup) {
    setup.service("physics.tiles.sweep", |cx, (position, size, delta, classes): (Pair, Pair, Pair, _)| {
        check_query(&[position, delta], Some(size))?;
        let classes = tiles(classes)?;
        let materials = cx.resource::<Materials>();
        let mut count = 0;
        let counted = cx.resource::<TileGrid>().sweep(position, size, delta, &classes).map(|hit| {
            count += hit.tiles.len();
            (count <= MAX_TILES)
                .then(|| with(&hit, "materials", hit.materials.iter().map(|it| materials.id_value(*it)).collect()))
                .ok_or_else(|| Error::Invalid(format!("it meets more than {MAX_TILES} tiles")))
        });
        counted.collect::<Result<Vec<_>, _>>()
    });
    setup.service("physics.tiles.move", |cx, (position, size, delta): (Pair, Pair, Pair)| {
        check_query(&[position, delta], Some(size))?;
        let slide = cx.resource::<TileGrid>().move_box(position, size, delta);
        Ok(with(&slide, "material", slide.material.map(|material| id(cx, material)).unwrap_or_default()))
    });
    setup.service("physics.tiles.overlap", |cx, (position, size, classes): (Pair, Pair, _)| {
        check_query(&[position], Some(size))?;
        Ok(cx.resource::<TileGrid>().overlap(position, size, &tiles(classes)?).collect::<Vec<_>>())
    });
    setup.service("physics.tiles.raycast", |cx, (origin, delta, classes): (Pair, Pair, _)| {
        check_query(&[origin, delta], None)?;
        let hit = cx.resource::<TileGrid>().raycast(origin, delta, &tiles(classes)?);
        Ok(hit.map(|hit| with(&hit, "material", id(cx, hit.material))))
    });
    setup.service("physics.tiles.get", |cx, ([x, y],): ([i32; 2],)| Ok(cx.resource::<TileGrid>().tile(x, y)));
    setup.service("physics.tiles.material", |cx, ([x, y],): ([i32; 2],)| {
        Ok(id(cx, cx.resource::<TileGrid>().material(x, y)))
    });
    setup.service("physics.tiles.set", |cx, args: ([i32; 2], Brush, Option<[u32; 2]>, Option<MaterialId>)| {
        let (cell, brush, size, material) = args;
        let material = material.unwrap_or_default().index(cx.resource());
        let material = material.map_err(|fault| Error::Invalid(format!("argument 4: {}", fault.message())))?;
        fill(cx, cell, size.unwrap_or([1; 2]), brush, material)
    });
    setup.service("physics.tiles.shapes", |cx, (cell, size): ([i32; 2], Option<[u32; 2]>)| {
        shapes(cx, cell, size.unwrap_or([1; 2]))
    });
}

fn id(world: &World, material: u8) -> Value {
    world.resource::<Materials>().id_value(material)
}

/// An answer with ids in place of the indexes under a key.
fn with(answer: &impl Serialize, key: &str, ids: Value) -> Value {
    Value::of(answer).merged(&Value::object([(key, ids)]))
}

/// A trapezoid at its place in the level.
#[derive(Serialize)]
struct Outline<'a> {
    tile: [i64; 2],
    class: Tile,
    polygon: [Pair; 4],
    material: &'a str,
}

fn shapes(world: &World, corner: [i32; 2], size: [u32; 2]) -> Result<Value, Error> {
    let grid = world.resource::<TileGrid>();
    let materials = world.resource::<Materials>();
    let cells = [X, Y].map(|axis| i64::from(corner[axis])..i64::from(corner[axis]) + i64::from(size[axis]));
    let outlines = grid.within(&cells).flat_map(|tile| {
        let placed = move |point: Pair| [X, Y].map(|axis| tile[axis] as f64 + point[axis]);
        grid.content(tile).1.iter().map(move |it| Outline {
            tile,
            class: it.tile,
            polygon: it.corners().map(placed),
            material: &materials.get(it.material).id,
        })
    });
    let outlines: Vec<_> = outlines.take(MAX_TILES + 1).collect();
    if outlines.len() > MAX_TILES {
        return Err(Error::Invalid(format!("these cells hold more than {MAX_TILES} trapezoids; ask for fewer")));
    }
    Ok(Value::of(&outlines))
}

/// One class or a list of them, and solid if there is neither.
fn tiles(classes: Option<Value>) -> Result<Vec<Tile>, Error> {
    let Some(classes) = classes else { return Ok(vec![Tile::Solid]) };
    let read = |class: &Value| class.read::<Tile>().map_err(|fault| Error::Invalid(fault.to_string()));
    classes.as_list().unwrap_or(std::slice::from_ref(&classes)).iter().map(read).collect()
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
