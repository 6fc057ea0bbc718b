//! The entries of `playfields`, as a game file has them.

use lockstride_engine::{Fault, Faults, KitSchema, Value};
use lockstride_schema::unknown;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{Barriers, Bounds, Depth, Door, Edge, OptionError, Playfield, Ring, Room, Rooms, Rule, Web, Well, Wrap};

const SHAPES: [&str; 7] = ["wrap", "bounds", "well", "web", "depth", "rooms", "barriers"];

/// A rectangle whose opposite edges are joined.
#[derive(Deserialize, JsonSchema)]
struct WrapKeys {
    size: [f64; 2],
    #[serde(default)]
    origin: [f64; 2],
}

/// A rectangle with a rule for each edge.
#[derive(Deserialize, JsonSchema)]
struct BoundsKeys {
    size: [f64; 2],
    #[serde(default)]
    origin: [f64; 2],
    /// `block`, `bounce`, `wrap`, `kill` or `ignore`, or an object with one each for `left`, `right`, `top` and `bottom`.
    #[serde(default)]
    edges: Value,
    restitution: Option<f64>,
    /// Makes it an inner box, hit from outside.
    #[serde(default)]
    solid: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Edges {
    left: Rule,
    right: Rule,
    top: Rule,
    bottom: Rule,
}

/// A point whose pull is `strength` at the distance `at`.
#[derive(Deserialize, JsonSchema)]
struct WellKeys {
    #[serde(default)]
    position: [f64; 2],
    strength: f64,
    at: Option<f64>,
    range: Option<f64>,
    #[serde(default)]
    radius: f64,
}

/// A lattice of rings and spokes.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct WebKeys {
    #[serde(default)]
    center: [f64; 2],
    rings: u32,
    spokes: u32,
    radius: f64,
    #[serde(default)]
    inner_radius: f64,
    #[serde(default)]
    rotation: f64,
}

/// Planes that recede toward a point.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct DepthKeys {
    planes: u32,
    #[serde(default)]
    vanishing_point: [f64; 2],
    scale_loss: Option<f64>,
    brightness_loss: Option<f64>,
}

/// Rooms joined by doors.
#[derive(Deserialize, JsonSchema)]
struct RoomsKeys {
    rooms: Vec<Room>,
    #[serde(default)]
    doors: Vec<Door>,
}

/// Turning rings, the outermost first.
#[derive(Deserialize, JsonSchema)]
struct BarriersKeys {
    #[serde(default)]
    center: [f64; 2],
    rings: Vec<Ring>,
}

pub(super) fn read(entry: &Value) -> Result<Playfield, Faults> {
    let keys = entry.without(&["id", "shape"]);
    let made = match entry.required_text("shape")? {
        "wrap" => keys.read().map(|WrapKeys { origin, size }| Wrap::new(origin, size).map(Playfield::Wrap))?,
        "bounds" => bounds(&keys)?.map(Playfield::Bounds),
        "well" => well(keys.read()?).map(Playfield::Well),
        "web" => web(keys.read()?).map(Playfield::Web),
        "depth" => depth(keys.read()?).map(Playfield::Depth),
        "rooms" => keys.read().map(|RoomsKeys { rooms, doors }| Rooms::new(rooms, doors))?.map(Playfield::Rooms),
        "barriers" => keys.read().map(|it: BarriersKeys| Barriers::new(it.center, &it.rings))?.map(Playfield::Barriers),
        other => return Err(entry.at("shape").fault(unknown("shape", other, SHAPES)).into()),
    };
    Ok(made.map_err(|error| placed(entry, &error))?)
}

fn bounds(keys: &Value) -> Result<Result<Bounds, OptionError>, Faults> {
    let BoundsKeys { size, origin, edges, restitution, solid } = keys.read()?;
    let rules = match edges.as_str() {
        Some(_) => [edges.read()?; 4],
        None if edges.is_null() => [Rule::Block; 4],
        None => edges.read().map(|Edges { left, right, top, bottom }| [left, right, top, bottom])?,
    };
    let plain = Bounds::new(origin, size, Rule::Block).and_then(|it| it.with_restitution(restitution.unwrap_or(1.0)));
    Ok(plain.map(|plain| Bounds { rules, is_solid: solid, ..plain }))
}

/// The entry that makes these bounds, but for its id.
pub(super) fn bounds_entry(bounds: &Bounds) -> Value {
    Value::object([
        ("shape", "bounds".into()),
        ("origin", Value::of(&bounds.origin)),
        ("size", Value::of(&bounds.size)),
        ("edges", Value::object(Edge::NAMES.into_iter().zip(bounds.rules.iter().map(Value::of)))),
        ("restitution", bounds.restitution.into()),
        ("solid", bounds.is_solid.into()),
    ])
}

fn well(WellKeys { position, strength, at, range, radius }: WellKeys) -> Result<Well, OptionError> {
    let well = Well::new(position, strength, at.unwrap_or(100.0))?.with_radius(radius)?;
    range.map_or(Ok(well), |range| well.with_range(range))
}

fn web(WebKeys { center, rings, spokes, radius, inner_radius, rotation }: WebKeys) -> Result<Web, OptionError> {
    Web::new(center, rings, spokes, radius)?.with_inner_radius(inner_radius)?.with_rotation(rotation)
}

fn depth(keys: DepthKeys) -> Result<Depth, OptionError> {
    Depth::new(keys.planes, keys.vanishing_point, keys.scale_loss.unwrap_or(0.2), keys.brightness_loss.unwrap_or(0.2))
}

/// Follows the option's path to where it was written.
fn placed(entry: &Value, error: &OptionError) -> Fault {
    let parts = error.option.split(['.', '[', ']']).filter(|part| !part.is_empty());
    let place = parts.fold(entry, |value, part| {
        let item = value.as_list().zip(part.parse::<usize>().ok()).and_then(|(items, index)| items.get(index));
        item.unwrap_or(value.at(part))
    });
    let fault = place.fault(&error.cause);
    if fault.path().is_empty() { place.fault(error) } else { fault }
}

/// No option is required, since a mod's entry may hold only what it changes.
pub(super) fn json_schema() -> Value {
    let schemas = [
        KitSchema::of::<WrapKeys>(),
        KitSchema::of::<BoundsKeys>(),
        KitSchema::of::<WellKeys>(),
        KitSchema::of::<WebKeys>(),
        KitSchema::of::<DepthKeys>(),
        KitSchema::of::<RoomsKeys>(),
        KitSchema::of::<BarriersKeys>(),
    ];
    let one = |key: &str, value: Value| Value::object([(key, value)]);
    let cases = SHAPES.into_iter().zip(schemas).map(|(shape, schema)| {
        let is_it = one("properties", one("shape", one("const", shape.into())));
        let is_it = is_it.merged(&one("required", Value::of(&["shape"])));
        Value::object([("if", is_it), ("then", schema.without(&["required"]))])
    });
    let common = Value::object([("id", one("type", "string".into())), ("shape", one("enum", Value::of(&SHAPES)))]);
    Value::object([("type", "object".into()), ("properties", common), ("allOf", cases.collect())])
}
