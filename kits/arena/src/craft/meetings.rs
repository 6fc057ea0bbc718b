//! The services that list the crafts that meet.

use lockstride_engine::{Entity, Error, Setup, Value, World};

use super::columns::{KIND, LIST, PLANE, POSITION, RADIUS, VELOCITY};
use super::scene::Lists;
use crate::kit::playfields::index_of;
use crate::{Circle, Pairs, Playfield, TooManyPairs, Wrap};

pub(super) fn setup(setup: &mut Setup) {
    setup.service("arena.pairs", |cx, (id,): (String,)| {
        let (crafts, circles): (Vec<_>, Vec<_>) = members(cx, &id)?.unzip();
        let named = |pair: &[usize; 2]| pair.map(|at| cx.entity_value(crafts[at]));
        let mut pairs = Pairs::default();
        let seams = seams(cx, &id)?;
        Ok(pairs
            .overlaps(&circles, seams.as_ref())
            .map_err(|it| crowded(&id, it))?
            .iter()
            .map(named)
            .collect::<Vec<_>>())
    });
    setup.service("arena.hits", |cx, (id,): (String,)| {
        let (crafts, circles): (Vec<_>, Vec<_>) = members(cx, &id)?.unzip();
        let named = |(pair, time): &([usize; 2], f64)| {
            let [a, b] = pair.map(|at| cx.entity_value(crafts[at]));
            Value::object([("a", a), ("b", b), ("time", (*time).into())])
        };
        let mut pairs = Pairs::default();
        let seams = seams(cx, &id)?;
        Ok(pairs
            .hits(&circles, seams.as_ref(), cx.dt())
            .map_err(|it| crowded(&id, it))?
            .iter()
            .map(named)
            .collect::<Value>())
    });
}

fn crowded(id: &str, error: TooManyPairs) -> Error {
    Error::Invalid(format!("in the playfield `{id}`, {error}"))
}

/// The crafts that list a playfield, in row order.
pub(crate) fn members<'a>(
    world: &'a World,
    id: &str,
) -> Result<impl Iterator<Item = (Entity, Circle)> + use<'a>, Error> {
    let index = index_of(world, id)?;
    let table = &world[KIND];
    let lists = world.state::<Lists>();
    let position = &table[POSITION];
    let velocity = &table[VELOCITY];
    let radius = &table[RADIUS];
    let plane = &table[PLANE];
    let rows = table[LIST].iter().enumerate().filter(move |(_, list)| lists.get(**list).contains(&index));
    Ok(rows.map(move |(row, _)| {
        let circle =
            Circle { position: position[row], velocity: velocity[row], radius: radius[row], plane: plane[row] };
        (table.entities()[row], circle)
    }))
}

fn seams(world: &World, id: &str) -> Result<Option<Wrap>, Error> {
    Ok(match Playfield::of(world, id)? {
        Playfield::Wrap(wrap) => Some(wrap),
        Playfield::Bounds(bounds) => Some(bounds.seams()),
        _ => None,
    })
}
