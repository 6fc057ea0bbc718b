//! Profiles: the kit's tuning, and the entries of `platformerProfiles` over it.

use lockstride_engine::{Entity, Error, Fault, Faults, Setup, Value, World};
use lockstride_physics_2d::box_solver::Settings;
use lockstride_schema::unknown;

use crate::columns::{PROFILE, PROFILES};
use crate::tuning::Tuning;

const MAX_PROFILES: usize = 256;

pub(crate) struct Profile {
    pub(crate) tuning: Tuning,
    pub(crate) solver: Settings,
}

impl From<Tuning> for Profile {
    fn from(tuning: Tuning) -> Self {
        Self { solver: tuning.solver_settings(), tuning }
    }
}

/// The first is `default`.
pub(crate) struct Profiles {
    configured: Profile,
    list: Vec<(String, Profile)>,
}

impl Profiles {
    /// Only a kit's system can write an index that no profile has, and it gives the default.
    #[inline]
    pub(crate) fn get(&self, index: u8) -> &Profile {
        self.list.get(usize::from(index)).or(self.list.first()).map_or(&self.configured, |(_, profile)| profile)
    }

    pub(crate) fn find(&self, id: &str, place: &Value) -> Result<u8, Fault> {
        let index = self.list.iter().position(|(known, _)| known == id);
        index
            .map(|index| index as u8)
            .ok_or_else(|| place.fault(unknown("profile", id, self.list.iter().map(|(id, _)| id))))
    }
}

/// A body's width and height, in tiles.
///
/// # Errors
/// [`Error::Stale`] if it is gone, and [`Error::Unknown`] if it is not a platformer.
pub fn size_of(world: &World, body: Entity) -> Result<[f64; 2], Error> {
    let profile = world.get(body, PROFILE)?;
    Ok(world.resource::<Profiles>().get(profile).tuning.size)
}

pub(crate) fn setup(setup: &mut Setup) {
    let configured = setup.config::<Tuning>().into();
    setup.resource(Profiles { configured, list: Vec::new() });
    setup.registry(PROFILES, apply);
    setup.entry(PROFILES, &Value::object([("id", "default".into())]));
}

fn apply(world: &mut World, entries: &[Value]) -> Result<(), Faults> {
    if let Some(extra) = entries.get(MAX_PROFILES) {
        return Err(extra.fault(format!("a game has at most {MAX_PROFILES} profiles")).into());
    }
    let profiles = world.resource_mut::<Profiles>();
    let mut faults = Faults::default();
    let mut list = Vec::new();
    let mut base = Value::of(&profiles.configured.tuning);
    for entry in entries {
        let tuning: Tuning = base.merged(&entry.without(&["id"])).read_on(&mut faults).unwrap_or_default();
        if list.is_empty() {
            base = Value::of(&tuning);
        }
        list.push((entry.at("id").as_str().unwrap_or_default().to_owned(), tuning.into()));
    }
    // A load goes on after a fault, and would find echoes of it if there were no profiles at all.
    if faults.as_slice().is_empty() || profiles.list.is_empty() {
        profiles.list = list;
    }
    faults.or(())
}
