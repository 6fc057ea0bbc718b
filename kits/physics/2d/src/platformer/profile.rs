//! Profiles: the kit's tuning, and the entries of `platformerProfiles` over it.

use lockstride_engine::{Fault, Faults, Setup, Value, World};
use lockstride_schema::unknown;

use super::Tuning;

pub(super) const REGISTRY: &str = "platformerProfiles";
pub(super) const MAX_PROFILES: usize = 256;

/// The first is `default`.
pub(super) struct Profiles {
    configured: Tuning,
    list: Vec<(String, Tuning)>,
}

impl Profiles {
    /// Only a kit's system can write an index that no profile has, and it gives the default.
    #[inline]
    pub(super) fn get(&self, index: u8) -> &Tuning {
        self.list.get(usize::from(index)).or(self.list.first()).map_or(&self.configured, |(_, tuning)| tuning)
    }

    pub(super) fn find(&self, id: &str, place: &Value) -> Result<u8, Fault> {
        let index = self.list.iter().position(|(known, _)| known == id);
        index
            .map(|index| index as u8)
            .ok_or_else(|| place.fault(unknown("profile", id, self.list.iter().map(|(id, _)| id))))
    }
}

pub(super) fn setup(setup: &mut Setup) {
    let configured = setup.config();
    setup.resource(Profiles { configured, list: Vec::new() });
    setup.registry(REGISTRY, apply);
    setup.entry(REGISTRY, &Value::object([("id", "default".into())]));
}

fn apply(world: &mut World, entries: &[Value]) -> Result<(), Faults> {
    if let Some(extra) = entries.get(MAX_PROFILES) {
        return Err(extra.fault(format!("a game has at most {MAX_PROFILES} profiles")).into());
    }
    let profiles = world.resource_mut::<Profiles>();
    let mut faults = Faults::default();
    let mut list = Vec::new();
    let mut base = Value::of(&profiles.configured);
    for entry in entries {
        let tuning: Tuning = base.merged(&entry.without(&["id"])).read_on(&mut faults).unwrap_or_default();
        if list.is_empty() {
            base = Value::of(&tuning);
        }
        list.push((entry.at("id").as_str().unwrap_or_default().to_owned(), tuning));
    }
    // A load goes on after a fault, and would find echoes of it if there were no profiles at all.
    if faults.as_slice().is_empty() || profiles.list.is_empty() {
        profiles.list = list;
    }
    faults.or(())
}
