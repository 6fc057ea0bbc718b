//! A level's markers, and the service that lists them.

use std::collections::BTreeMap;

use lockstride_engine::{Fault, Setup, Value, World};
use lockstride_levels::{MeshMarker, Properties};
use lockstride_schema::unknown;

/// The name or class of the spawn point.
pub(super) const SPAWN: &str = "spawn";

/// A marker as hosts see it, in `N` dimensions.
pub struct Marker<const N: usize> {
    /// It may be empty.
    pub name: String,
    /// It may be empty too.
    pub class: String,
    /// Its least corner.
    pub position: [f64; N],
    /// Zero for a point.
    pub size: [f64; N],
    properties: Properties,
    pub(crate) points: Vec<[f64; N]>,
}

impl From<&lockstride_levels::Marker> for Marker<2> {
    fn from(marker: &lockstride_levels::Marker) -> Self {
        let lockstride_levels::Marker { name, class, min, size, properties, points, .. } = marker.clone();
        Self { name, class, position: min, size, properties, points }
    }
}

impl From<MeshMarker> for Marker<3> {
    fn from(MeshMarker { name, class, position, properties, .. }: MeshMarker) -> Self {
        Self { name, class, position, size: [0.0; 3], properties, points: Vec::new() }
    }
}

impl<const N: usize> Marker<N> {
    fn to_value(&self) -> Value {
        Value::object([
            ("name", self.name.as_str().into()),
            ("class", self.class.as_str().into()),
            ("position", Value::from_iter(self.position)),
            ("size", Value::from_iter(self.size)),
            ("properties", Value::of(&self.properties)),
            ("points", self.points.iter().copied().map(Value::from_iter).collect()),
        ])
    }
}

/// A level's markers, as a resource.
pub struct Markers<const N: usize> {
    pub(super) list: Vec<Marker<N>>,
    /// For each name or class, the markers that have it, in order.
    pub(super) by_label: BTreeMap<String, Vec<usize>>,
    /// The first marker with each name.
    pub(super) by_name: BTreeMap<String, usize>,
    pub(super) spawn_point: Option<usize>,
}

impl<const N: usize> Markers<N> {
    /// From those that a level file has, in its order.
    pub fn new(markers: impl IntoIterator<Item = impl Into<Marker<N>>>) -> Self {
        let list: Vec<Marker<N>> = markers.into_iter().map(Into::into).collect();
        let mut by_label: BTreeMap<String, Vec<usize>> = BTreeMap::new();
        let mut by_name = BTreeMap::new();
        for (index, Marker { name, class, .. }) in list.iter().enumerate() {
            if !name.is_empty() {
                by_name.entry(name.clone()).or_insert(index);
            }
            let labels = [Some(name), (class != name).then_some(class)].into_iter().flatten();
            for label in labels.filter(|label| !label.is_empty()) {
                by_label.entry(label.clone()).or_default().push(index);
            }
        }
        let is_spawn = |label: &String| label.eq_ignore_ascii_case(SPAWN);
        let spawn_point = list.iter().position(|marker| is_spawn(&marker.name) || is_spawn(&marker.class));
        Self { list, by_label, by_name, spawn_point }
    }

    /// Makes them the resource, and adds the service `level.markers`.
    pub fn setup(self, setup: &mut Setup) {
        // In a game with both kinds of level, the first kit declares the service for both.
        let world = setup.world();
        if world.try_resource::<Markers<2>>().is_none() && world.try_resource::<Markers<3>>().is_none() {
            setup.service("level.markers", |cx, (label,): (Option<String>,)| {
                Ok([answer::<2>(cx, label.as_deref()), answer::<3>(cx, label.as_deref())].concat())
            });
        }
        setup.resource(self);
    }

    /// All that a host can read of each marker.
    pub fn values(&self) -> impl Iterator<Item = Value> {
        self.list.iter().map(Marker::to_value)
    }

    /// All of them, in the order of the level.
    pub fn all(&self) -> &[Marker<N>] {
        &self.list
    }

    /// The places among [`all`](Self::all) of those with a name or class, which is written at `place`.
    ///
    /// # Errors
    /// A fault there if there are none, with the nearest label.
    pub fn find(&self, label: &str, place: &Value) -> Result<&[usize], Fault> {
        let found = self.by_label.get(label).map(Vec::as_slice);
        found.ok_or_else(|| place.fault(unknown("marker", label, self.by_label.keys())))
    }

    pub(super) fn labelled(&self, label: &str) -> impl ExactSizeIterator<Item = &Marker<N>> + use<'_, N> {
        self.by_label.get(label).map_or(&[][..], Vec::as_slice).iter().map(|index| &self.list[*index])
    }
}

fn answer<const N: usize>(world: &World, label: Option<&str>) -> Vec<Value> {
    match (world.try_resource::<Markers<N>>(), label) {
        (None, _) => Vec::new(),
        (Some(markers), None) => markers.values().collect(),
        (Some(markers), Some(label)) => markers.labelled(label).map(Marker::to_value).collect(),
    }
}
