//! The services `arena.*` of the shapes. Each takes the id of a playfield first.

use lockstride_engine::{Entity, Error, Name, Setup, Value, World};
use lockstride_schema::{check, unknown};
use serde::Deserialize;

use super::entry::REGISTRY;
use super::keys::bounds_entry;
use super::moves::Moves;
use super::playfields::index_of;
use crate::circle::Point;
use crate::craft::{self, LIMIT};
use crate::gravity::{self, Attractor, Field, Flight};
use crate::{Circle, Node, Playfield, Rooms, Web, Wrap};

/// The playfield with an id, which must be of this shape.
macro_rules! the {
    ($shape:ident, $world:expr, $id:expr) => {
        match Playfield::of($world, $id)? {
            Playfield::$shape(it) => it,
            _ => return Err(wrong_shape($id, stringify!($shape))),
        }
    };
}

fn wrong_shape(id: &str, wanted: &str) -> Error {
    Error::Invalid(format!("the playfield `{id}` does not have the shape `{}`", wanted.to_ascii_lowercase()))
}

/// A radius or a time.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(transparent)]
struct Amount(#[serde(deserialize_with = "check::within::<0, LIMIT, _, _>")] f64);

/// A place or a velocity whose square cannot overflow.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(transparent)]
struct Vector(#[serde(deserialize_with = "check::within::<{ -LIMIT * LIMIT }, { LIMIT * LIMIT }, _, _>")] Point);

/// A caller's own circle.
#[derive(Clone, Copy, Deserialize)]
struct OwnCircle {
    position: Vector,
    #[serde(default)]
    velocity: Vector,
    #[serde(default)]
    radius: Amount,
    #[serde(default)]
    plane: u32,
}

impl OwnCircle {
    fn circle(self) -> Circle {
        Circle { position: self.position.0, velocity: self.velocity.0, radius: self.radius.0, plane: self.plane }
    }
}

fn seconds(world: &World, dt: Option<Amount>) -> f64 {
    dt.map_or(world.dt(), |dt| dt.0)
}

pub(super) fn setup(setup: &mut Setup) {
    for add in [wrap, bounds, wells, web, depth, rooms, barriers] {
        add(setup);
    }
}

fn wrap(setup: &mut Setup) {
    setup.service("arena.wrap", |cx, (id, point): (String, _)| Ok(the!(Wrap, cx, &id).wrap(point)));
    setup.service("arena.delta", |cx, (id, a, b): (String, _, _)| Ok(the!(Wrap, cx, &id).delta(a, b)));
    setup.service("arena.distance", |cx, (id, a, b): (String, _, _)| Ok(the!(Wrap, cx, &id).distance(a, b)));
    setup.service("arena.lerp", |cx, (id, a, b, t): (String, _, _, Amount)| Ok(the!(Wrap, cx, &id).lerp(a, b, t.0)));
    setup.service("arena.overlaps", |cx, (id, a, ra, b, rb): (String, _, Amount, _, Amount)| {
        Ok(the!(Wrap, cx, &id).overlaps(&Circle::new(a, [0.0; 2], ra.0), &Circle::new(b, [0.0; 2], rb.0)))
    });
    setup.service("arena.sweep", |cx, (id, a, b, dt): (String, OwnCircle, OwnCircle, _)| {
        Ok(the!(Wrap, cx, &id).sweep(&a.circle(), &b.circle(), seconds(cx, dt)))
    });
    setup.service("arena.ghosts", |cx, (id, point, radius): (String, _, Amount)| {
        Ok(the!(Wrap, cx, &id).ghosts(point, radius.0).collect::<Vec<_>>())
    });
    setup.service("arena.clearPoint", |cx, (id, radius, others): (String, Amount, Option<Vec<OwnCircle>>)| {
        let others: Vec<_> = match others {
            Some(others) => others.into_iter().map(OwnCircle::circle).collect(),
            None => craft::members(cx, &id)?.map(|(_, circle)| circle).collect(),
        };
        let seed = cx.random(Name::new("arena.clearPoint")).bits(Entity::NONE);
        Ok(the!(Wrap, cx, &id).clear_point(radius.0, &others, seed.into()))
    });
}

fn bounds(setup: &mut Setup) {
    setup.service("arena.apply", |cx, (id, mover, dt, acceleration): (String, OwnCircle, _, Option<Vector>)| {
        let mut circle = mover.circle();
        let mut contacts = Vec::new();
        let Vector(pull) = acceleration.unwrap_or_default();
        let bounds = the!(Bounds, cx, &id);
        let dt = seconds(cx, dt);
        let motion = cx.state::<Moves>().motion(index_of(cx, &id)?, &bounds, Wrap::NOWHERE, dt);
        bounds.apply_moving(motion.as_ref(), &[], &mut circle, pull, dt, |contact| contacts.push(contact));
        let [position, velocity] = [circle.position, circle.velocity].map(|it| Value::of(&it));
        Ok(Value::object([("position", position), ("velocity", velocity), ("contacts", Value::of(&contacts))]))
    });
    setup.service("arena.place", |cx, (id, origin): (String, Option<Point>)| {
        the!(Bounds, cx, &id);
        let index = index_of(cx, &id)?;
        if let Some(origin) = origin {
            cx.register(REGISTRY, &Value::object([("id", id.into()), ("origin", Value::of(&origin))]))?;
        }
        Moves::forget(cx, index);
        Ok(())
    });
    setup.service("arena.inset", |cx, (id, margin, copy, solid): (String, f64, Option<String>, Option<bool>)| {
        let refuse = |error| Error::Invalid(format!("the inset copy is senseless: {error}"));
        let inset = the!(Bounds, cx, &id).inset(margin).map_err(refuse)?;
        let entry = bounds_entry(&if solid == Some(true) { inset.solid() } else { inset });
        if let Some(copy) = copy {
            cx.register(REGISTRY, &Value::object([("id", copy.into())]).merged(&entry))?;
        }
        Ok(entry)
    });
}

fn wells(setup: &mut Setup) {
    setup.service("arena.pull", |cx, (id, point): (String, Vector)| Ok(the!(Well, cx, &id).pull(point.0)));
    setup.service("arena.applyWells", |cx, (ids, mover, dt): (Value, OwnCircle, _)| {
        let ids: Vec<String> = if ids.as_list().is_some() { ids.read()? } else { vec![ids.read()?] };
        let wells = ids.iter().map(|id| Ok(the!(Well, cx, id))).collect::<Result<Vec<_>, Error>>()?;
        let wells: Vec<_> =
            wells.iter().map(|well| Attractor::new(well, gravity::core(well, cx.dt()), &Wrap::NOWHERE)).collect();
        let flight = Flight { position: mover.position.0, velocity: mover.velocity.0 };
        Ok(Field { wells: &wells, dt: seconds(cx, dt) }.kick(flight))
    });
    setup.service("arena.swallows", |cx, (id, from, to): (String, Vector, Vector)| {
        Ok(the!(Well, cx, &id).swallows(from.0, to.0))
    });
}

fn web(setup: &mut Setup) {
    setup.service("arena.nearest", |cx, (id, point): (String, _)| {
        let web = the!(Web, cx, &id);
        Ok(node_value(&web, web.nearest(point)))
    });
    setup.service("arena.neighbours", |cx, (id, node): (String, Value)| {
        let web = the!(Web, cx, &id);
        Ok(web.neighbours(read_node(&web, &node)?).into_iter().map(|node| node_value(&web, node)).collect::<Value>())
    });
    setup.service("arena.path", |cx, (id, from, to): (String, Value, Value)| {
        let web = the!(Web, cx, &id);
        let path = web.path(read_node(&web, &from)?, read_node(&web, &to)?);
        Ok(path.into_iter().flatten().map(|node| node_value(&web, node)).collect::<Value>())
    });
    setup.service("arena.strands", |cx, (id,): (String,)| Ok(the!(Web, cx, &id).strands().collect::<Vec<_>>()));
}

/// A node as [`node_value`] writes it, or the one nearest to a point.
fn read_node(web: &Web, value: &Value) -> Result<Node, Error> {
    #[derive(Deserialize)]
    struct Keys {
        ring: u32,
        spoke: u32,
    }
    if value.as_list().is_some() {
        return Ok(web.nearest(value.read()?));
    }
    let Keys { ring, spoke } = value.without(&["position"]).read()?;
    let node = Some(Node { ring, spoke }).filter(|node| web.position(*node).is_some());
    node.ok_or_else(|| Error::Invalid(format!("the web has no node on ring {ring} and spoke {spoke}")))
}

fn node_value(web: &Web, node: Node) -> Value {
    let position = Value::of(&web.position(node));
    Value::object([("ring", Value::of(&node.ring)), ("spoke", Value::of(&node.spoke)), ("position", position)])
}

fn depth(setup: &mut Setup) {
    setup.service("arena.project", |cx, (id, point, plane): (String, Vector, _)| {
        Ok(the!(Depth, cx, &id).project(point.0, plane))
    });
    setup.service("arena.samePlane", |cx, (id, a, b): (String, _, _)| Ok(the!(Depth, cx, &id).same_plane(a, b)));
}

fn rooms(setup: &mut Setup) {
    setup.service("arena.route", |cx, (id, from, to): (String, String, String)| {
        Ok(Value::of(&rooms_with(cx, &id, &[&from, &to])?.route(&from, &to)))
    });
    setup.service("arena.unlock", |cx, (id, key): (String, String)| change(cx, &id, &[], |it| it.unlock(&key)));
    setup.service("arena.drill", |cx, (id, a, b): (String, String, String)| {
        change(cx, &id, &[&a, &b], |it| it.drill(&a, &b))
    });
    setup.service("arena.use", |cx, (id, from, to): (String, String, String)| {
        change(cx, &id, &[&from, &to], |it| it.use_door(&from, &to))
    });
    setup.service("arena.doors", |cx, (id,): (String,)| Ok(the!(Rooms, cx, &id).doors().collect::<Vec<_>>()));
    setup.service("arena.tagged", |cx, (id, tag): (String, String)| {
        let rooms = the!(Rooms, cx, &id);
        Ok(rooms.rooms().iter().filter(|room| room.tags.contains(&tag)).map(|room| room.id.clone()).collect::<Value>())
    });
    setup.service("arena.layout", |cx, (id,): (String,)| {
        let rooms = the!(Rooms, cx, &id);
        Ok(Value::object(rooms.rooms().iter().map(|room| &room.id).zip(rooms.layout().iter().map(Value::of))))
    });
}

fn rooms_with(world: &World, id: &str, named: &[&str]) -> Result<Rooms, Error> {
    let rooms = the!(Rooms, world, id);
    let ids = || rooms.rooms().iter().map(|room| room.id.as_str());
    if let Some(name) = named.iter().find(|name| !ids().any(|id| id == **name)) {
        return Err(Error::Unknown(unknown("room", name, ids())));
    }
    Ok(rooms)
}

fn change<R>(world: &mut World, id: &str, named: &[&str], act: impl FnOnce(&mut Rooms) -> R) -> Result<R, Error> {
    let mut rooms = rooms_with(world, id, named)?;
    let answer = act(&mut rooms);
    Playfield::Rooms(rooms).keep(world, id);
    Ok(answer)
}

fn barriers(setup: &mut Setup) {
    setup.service("arena.hitAt", |cx, (id, angle): (String, _)| {
        let mut barriers = the!(Barriers, cx, &id);
        let hit = barriers.hit_at(angle);
        Playfield::Barriers(barriers).keep(cx, &id);
        let result = hit.map_or("none", |hit| if hit.health > 0 { "damaged" } else { "destroyed" });
        Ok(Value::object([("ring", Value::of(&hit.map(|hit| hit.ring))), ("result", result.into())]))
    });
    setup.service("arena.open", |cx, (id, angle): (String, _)| Ok(the!(Barriers, cx, &id).open(angle)));
    setup.service("arena.gaps", |cx, (id,): (String,)| Ok(the!(Barriers, cx, &id).gaps()));
    setup.service("arena.sections", |cx, (id,): (String,)| {
        let barriers = the!(Barriers, cx, &id);
        let section = |([from, to], health): (Point, u32)| {
            Value::object([("from", from.into()), ("to", to.into()), ("health", Value::of(&health))])
        };
        let ring = |ring| barriers.sections(ring).map(section).collect::<Value>();
        Ok((0..barriers.rings().len()).map(ring).collect::<Value>())
    });
}
