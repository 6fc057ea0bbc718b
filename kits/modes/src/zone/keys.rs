//! An entry of `zones`, as it is written in 3D or in 2D.

use glam::DVec3;
use lockstride_engine::{Fault, Faults, Value, World, math};
use lockstride_levels::MAX_METRES;
use lockstride_schema::check;
use lockstride_spatial::markers::Markers;
use schemars::JsonSchema;
use serde::Deserialize;

use super::Shape;
use super::gravity::{Gravity, Pull};
use crate::body::bodies;

const MAX_TAGS: usize = 64;

/// A region that holds a body whose feet are in it. A 2D game writes two numbers for each of its vectors.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Keys {
    /// What events call it.
    pub(super) id: String,
    /// With a `marker`, the default is a box.
    shape: Option<Form>,
    #[serde(default, deserialize_with = "check::within::<{ -MAX_METRES }, MAX_METRES, _, _>")]
    center: Option<Vec<f64>>,
    /// In place of a `center`: the name or class of some of the level's markers, at each of which it lies.
    marker: Option<String>,
    /// The sides of a box. The default is its marker's.
    #[serde(default, deserialize_with = "check::length::<{ 2 * MAX_METRES }, _, _>")]
    size: Option<Vec<f64>>,
    /// Of a sphere.
    #[serde(default, deserialize_with = "check::length::<{ 2 * MAX_METRES }, _, _>")]
    radius: Option<f64>,
    /// What `volume:TAG` triggers and `inZone` conditions look for.
    #[serde(default)]
    pub(super) tags: Vec<String>,
    /// How the air in it moves, in m/s. Gliders drift with that.
    #[serde(default, deserialize_with = "check::within::<{ -10_000 }, 10_000, _, _>")]
    wind: Option<Vec<f64>>,
    /// Which way is down in it, in a 3D game.
    gravity: Option<GravityKeys>,
    /// A zone that is not enabled holds nothing.
    enabled: Option<bool>,
}

/// Either a `direction` or a point to pull `toward`. How hard it pulls is up to a character's mode.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
struct GravityKeys {
    /// The way that things fall, at any length.
    #[serde(deserialize_with = "check::within::<{ -MAX_METRES }, MAX_METRES, _, _>")]
    direction: Option<[f64; 3]>,
    /// The point that they fall to, such as the centre of a planet.
    #[serde(deserialize_with = "check::within::<{ -MAX_METRES }, MAX_METRES, _, _>")]
    toward: Option<[f64; 3]>,
    /// Where zones overlap, the highest counts, then the smallest zone, and then the one whose centre is nearest.
    priority: i32,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
enum Form {
    Box,
    #[serde(alias = "circle")]
    Sphere,
}

/// Where an entry lies.
pub(super) struct Places {
    /// Nowhere if it has a `marker`.
    pub(super) own: Shape,
    /// The index of each of its markers, and its shape there.
    pub(super) at_markers: Vec<(usize, Shape)>,
}

impl Keys {
    /// A box ignores a `radius`, a sphere a `size`, and a `marker` a `center`, since a mod cannot take a key away.
    pub(super) fn read(world: &World, entry: &Value) -> Result<(Self, Places), Faults> {
        let mut faults = Faults::default();
        let keys = faults.keep(entry.read::<Self>());
        check_parts(entry, bodies(world).dimensions(), &mut faults);
        let keys = faults.or(keys)?.expect("it is read if there is no fault");
        keys.check_gravity(entry.at("gravity"), bodies(world).dimensions())?;
        let places = match (&keys.marker, bodies(world).dimensions()) {
            (None, _) => {
                Places { own: keys.shape_at(keys.center.as_deref().unwrap_or_default(), &[]), at_markers: Vec::new() }
            }
            (Some(label), 2) => keys.at_markers::<2>(world, label, entry.at("marker"))?,
            (Some(label), _) => keys.at_markers::<3>(world, label, entry.at("marker"))?,
        };
        Ok((keys, places))
    }

    pub(super) fn wind(&self) -> DVec3 {
        point(self.wind.as_deref().unwrap_or_default())
    }

    pub(super) fn gravity(&self) -> Option<Gravity> {
        let &GravityKeys { direction, toward, priority } = self.gravity.as_ref()?;
        let along = direction.and_then(|way| DVec3::from(way).try_normalize()).map(Pull::Along);
        Some(Gravity { pull: along.or(toward.map(|center| Pull::Toward(center.into())))?, priority })
    }

    fn check_gravity(&self, place: &Value, dimensions: usize) -> Result<(), Fault> {
        let cause = match &self.gravity {
            Some(_) if dimensions == 2 => "a zone has `gravity` only in a 3D game",
            Some(keys) if keys.direction.is_some() == keys.toward.is_some() => {
                "`gravity` needs either a `direction` or a `toward`, and not both; a mod can set the other to null"
            }
            Some(_) if self.gravity().is_none() => "the `direction` of `gravity` must not be zero",
            _ => return Ok(()),
        };
        Err(place.fault(cause))
    }

    fn at_markers<const N: usize>(&self, world: &World, label: &str, place: &Value) -> Result<Places, Faults> {
        let markers = world.try_resource::<Markers<N>>().ok_or_else(|| place.fault("the game has no level"))?;
        let needs_area = self.size.is_none() && self.shape != Some(Form::Sphere);
        let mut at_markers = Vec::new();
        for &index in markers.find(label, place)? {
            let marker = &markers.all()[index];
            let center: [f64; N] = std::array::from_fn(|axis| marker.position[axis] + marker.size[axis] / 2.0);
            if needs_area && marker.size.iter().any(|side| *side <= 0.0) {
                return Err(place
                    .fault(format!("the marker `{label}` at {center:?} has no area; give a `size`"))
                    .into());
            } else if center.iter().chain(&marker.size).any(|number| number.abs() > MAX_METRES as f64) {
                return Err(place.fault(format!("a marker `{label}` is not within {MAX_METRES} of zero")).into());
            }
            at_markers.push((index, self.shape_at(&center, &marker.size)));
        }
        // One that is off leaves its markers to another.
        at_markers.retain(|_| self.enabled != Some(false));
        Ok(Places { own: Shape::Nowhere, at_markers })
    }

    /// `size` stands in for its own.
    fn shape_at(&self, center: &[f64], size: &[f64]) -> Shape {
        let center = point(center);
        let half = match *self.size.as_deref().unwrap_or(size) {
            // Any depth holds the plane, but zones are ranked by their longest side.
            [width, height] => DVec3::new(width, height, math::min(width, height)) / 2.0,
            ref sides => point(sides) / 2.0,
        };
        match self.shape {
            _ if self.enabled == Some(false) => Shape::Nowhere,
            Some(Form::Sphere) => Shape::Sphere { center, radius: self.radius.unwrap_or_default() },
            _ => Shape::Box { min: center - half, max: center + half },
        }
    }
}

/// What its keys ask of each other, and of the game.
fn check_parts(entry: &Value, dimensions: usize, faults: &mut Faults) {
    let has = |key: &str| entry.get(key).is_some_and(|value| !value.is_null());
    match entry.at("shape").as_str() {
        Some("box") if !has("size") && !has("marker") => faults.push(entry.at("shape").fault("a box needs a `size`")),
        Some(form @ ("sphere" | "circle")) if !has("radius") => {
            faults.push(entry.at("shape").fault(format!("a {form} needs a `radius`")));
        }
        _ => {}
    }
    for key in ["shape", "center"].into_iter().filter(|key| !has(key) && !has("marker")) {
        faults.push(entry.fault(format!("missing key `{key}`")));
    }
    for place in ["center", "size", "wind"].into_iter().filter_map(|key| entry.get(key)) {
        if let Some(found) = place.as_list().map(<[_]>::len).filter(|found| *found != dimensions) {
            faults.push(place.fault(format!("expected {dimensions} numbers in a {dimensions}D game, found {found}")));
        }
    }
    if let Some(extra) = entry.at("tags").as_list().and_then(|tags| tags.get(MAX_TAGS)) {
        faults.push(extra.fault(format!("a zone has at most {MAX_TAGS} tags")));
    }
}

/// With y up.
fn point(numbers: &[f64]) -> DVec3 {
    match *numbers {
        [x, y] => DVec3::new(x, -y, 0.0),
        [x, y, z] => DVec3::new(x, y, z),
        _ => DVec3::ZERO,
    }
}

/// How many markers the level has.
pub(super) fn marker_count(world: &World) -> usize {
    match bodies(world).dimensions() {
        2 => world.try_resource::<Markers<2>>().map_or(0, |markers| markers.all().len()),
        _ => world.try_resource::<Markers<3>>().map_or(0, |markers| markers.all().len()),
    }
}
