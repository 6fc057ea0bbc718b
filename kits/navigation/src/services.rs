//! The services `navigation.*`.

use lockstride_engine::{Context, Entity, Error, Faults, Setup, Value};

use crate::chart;
use crate::columns::NO_GOAL;
use crate::graph::{Graph, Search};
use crate::kinds::Kind;
use crate::navigator::Home;
use crate::orders::{self, Goal};

/// `new` makes the kind, for the calls that need no cache.
pub(crate) fn setup(setup: &mut Setup, new: fn() -> Box<dyn Kind>) {
    let name = new().name();
    setup.entity_service("navigation.goTo", name, move |cx, body, (goal,): (Value,)| go_to(cx, &*new(), body, &goal));
    setup.entity_service("navigation.stop", name, move |cx, body, ()| {
        let row = cx.locate(body)?.1;
        let axes = new().view(cx).axes();
        orders::send(&mut cx[name], row..row + 1, &[NO_GOAL; 3][..axes]);
        Ok(())
    });
    setup.entity_service("navigation.route", name, move |cx, body, ()| {
        let row = cx.locate(body)?.1;
        let agent = new().agent(cx, &new().class_of(cx, Some(row)));
        Ok(chart::route(&mut cx[name], row, &agent))
    });
    setup.open_service("navigation.path", move |cx, body, (from, to): (Value, Value)| {
        let kind = &*new();
        let row = row_of(cx, kind, body)?;
        let read = |value, place| {
            let position = Goal::read(cx, kind, value).and_then(|goal| orders::position(cx, kind, row, &goal));
            position.map_err(|faults| in_argument(place, &faults))
        };
        let ends = [read(&from, 1)?, read(&to, 2)?];
        with_graph(cx, row, &mut |graph, search| Value::of(&chart::path(graph, search, ends)))
    });
    setup.open_service("navigation.graph", move |cx, body, ()| {
        with_graph(cx, row_of(cx, &*new(), body)?, &mut |graph, _| Value::of(&chart::of(graph)))
    });
    setup.open_service("navigation.stats", move |cx, body, ()| {
        with_graph(cx, row_of(cx, &*new(), body)?, &mut |graph, _| chart::stats(graph))
    });
}

fn go_to(cx: &mut Context, kind: &dyn Kind, body: Entity, goal: &Value) -> Result<(), Error> {
    let row = cx.locate(body)?.1;
    let axes = kind.view(cx).axes();
    let wrong = |faults| in_argument(1, &faults);
    match Goal::read(cx, kind, goal).map_err(wrong)? {
        Goal::Follow(leader) => match orders::read_leader(cx, kind, &leader).map_err(wrong)? {
            leader if leader == body => return Err(Error::Invalid("argument 1: a body cannot follow itself".into())),
            leader => orders::follow(&mut cx[kind.name()], row..row + 1, leader, axes),
        },
        goal => {
            let position = orders::position(cx, kind, Some(row), &goal).map_err(wrong)?;
            orders::send(&mut cx[kind.name()], row..row + 1, &position[..axes]);
        }
    }
    Ok(())
}

/// The graph is that of the body in a row, or else of one with the kit's settings.
fn with_graph(
    cx: &mut Context,
    row: Option<usize>,
    read: &mut dyn FnMut(&Graph, &mut Search) -> Value,
) -> Result<Value, Error> {
    Home::lend(cx, |cx, navigator| {
        let atlas = &mut navigator.atlas;
        let index = atlas.map_for(cx, row);
        let map = &atlas.maps[index];
        map.check().map(|()| read(&map.graph, &mut atlas.search))
    })
}

fn row_of(cx: &Context, kind: &dyn Kind, body: Option<Entity>) -> Result<Option<usize>, Error> {
    match body.map(|body| cx.locate(body)).transpose()? {
        Some((table, _)) if table.kind() != kind.name() => {
            Err(Error::Invalid(format!("it acts on a `{}`, not a `{}`", kind.name(), table.kind())))
        }
        place => Ok(place.map(|(_, row)| row)),
    }
}

fn in_argument(place: usize, faults: &Faults) -> Error {
    Error::Invalid(format!("argument {place}: {}", faults.as_slice().first().map_or("", |fault| fault.message())))
}
