//! Profiles: the kit's tuning, and the entries of `platformerProfiles` over it.

use std::ops::Range;
use std::sync::OnceLock;

use lockstride_engine::{Entity, Error, Fault, Faults, Setup, Value, World};
use lockstride_modes::{Mode, Modes, WALK};
use lockstride_physics_2d::box_solver::Settings;
use lockstride_schema::unknown;

use crate::columns::{CROUCHED, FLAGS, KIND, PROFILE, PROFILES};
use crate::gait::{Gait, Sources};
use crate::tuning::Tuning;

const MAX_PROFILES: usize = 256;

pub(crate) struct Profile {
    id: String,
    /// Its entry, unless it is `default`.
    own: Value,
    pub(crate) tuning: Tuning,
    /// For a body that stands upright, and for one that crouches.
    pub(crate) solvers: [Settings; 2],
    pub(crate) walk: Gait,
    /// Whether its bodies walk with nothing that a [plain](crate::plain) step leaves out.
    pub(crate) is_plain: bool,
    /// They are made when a body first needs them, since most games have few of all the pairs.
    gaits: OnceLock<Box<[Gait]>>,
}

impl Profile {
    fn new(id: String, own: Value, tuning: Tuning, modes: Option<&Modes>, dt: f64) -> Self {
        let alone = tuning.to_mode();
        let mode: &Mode = modes.and_then(|modes| modes.get(WALK)).unwrap_or(&alone);
        let walk = Gait::new(Sources { tuning: &tuning, own: &own, walk: mode, mode }, dt);
        let is_plain = walk.is_plain();
        Self { id, own, solvers: tuning.solver_settings(), tuning, walk, is_plain, gaits: OnceLock::new() }
    }

    /// For a body with these flags.
    #[inline]
    pub(crate) fn solver(&self, flags: u32) -> &Settings {
        &self.solvers[usize::from(flags & CROUCHED != 0)]
    }

    /// For each mode.
    #[inline]
    pub(crate) fn gaits(&self, world: &World) -> &[Gait] {
        self.gaits.get_or_init(|| match modes(world).and_then(|modes| Some((modes, modes.get(WALK)?))) {
            Some((modes, walk)) => {
                let sources = |mode| Sources { tuning: &self.tuning, own: &self.own, walk, mode };
                modes.iter().map(|mode| Gait::new(sources(mode), world.dt())).collect()
            }
            None => [self.walk.clone()].into(),
        })
    }
}

/// The first is `default`.
pub(crate) struct Profiles {
    configured: Tuning,
    list: Vec<Profile>,
    /// The first of the `solvers` of each.
    pub(crate) upright_solvers: Vec<Settings>,
    /// False if the game's modes are another kind's.
    pub(crate) has_modes: bool,
    /// Whether every one is.
    pub(crate) are_plain: bool,
    /// That of every body, if there is just one.
    pub(crate) only_size: Option<[f64; 2]>,
    /// Whether any has `crowd`.
    pub(crate) has_crowd: bool,
    /// It grows whenever they change, for caches.
    pub(crate) revision: u64,
}

impl Profiles {
    /// Only a kit's system can write an index that no profile has, and it gives the default.
    #[inline]
    pub(crate) fn get(&self, index: u8) -> &Profile {
        self.list.get(usize::from(index)).unwrap_or(&self.list[0])
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Profile> {
        self.list.iter()
    }

    pub(crate) fn find(&self, id: &str, place: &Value) -> Result<u8, Fault> {
        let ids = || self.list.iter().map(|profile| &profile.id);
        let index = ids().position(|known| known == id);
        index.map(|index| index as u8).ok_or_else(|| place.fault(unknown("profile", id, ids())))
    }
}

/// A body's width and height, in tiles. It is lower while it crouches.
///
/// # Errors
/// [`Error::Stale`] if it is gone, and [`Error::Unknown`] if it is not a platformer.
pub fn size_of(world: &World, body: Entity) -> Result<[f64; 2], Error> {
    let profile = world.get(body, PROFILE)?;
    Ok(world.resource::<Profiles>().get(profile).solver(world.get(body, FLAGS)?).size)
}

/// The same for the body in each row.
pub fn sizes(world: &World) -> impl Iterator<Item = [f64; 2]> {
    sizes_in(world, 0..world[KIND].len())
}

/// The same for some rows.
///
/// # Panics
/// If the table lacks any of them.
pub fn sizes_in(world: &World, rows: Range<usize>) -> impl Iterator<Item = [f64; 2]> {
    let table = &world[KIND];
    let profiles = world.resource::<Profiles>();
    let bodies = table[PROFILE][rows.clone()].iter().zip(&table[FLAGS][rows]);
    bodies.map(|(profile, flags)| profiles.get(*profile).solver(*flags).size)
}

/// The game's modes, if they are for these bodies.
pub(crate) fn modes(world: &World) -> Option<&Modes> {
    world.resource::<Profiles>().has_modes.then(|| world.resource())
}

pub(crate) fn setup(setup: &mut Setup, configured: Tuning, has_modes: bool) {
    let first = Profile::new("default".into(), Value::default(), configured.clone(), None, setup.world().dt());
    setup.resource(Profiles {
        configured,
        are_plain: first.is_plain,
        only_size: None,
        has_crowd: false,
        upright_solvers: vec![first.solvers[0].clone()],
        list: vec![first],
        has_modes,
        revision: 0,
    });
    setup.registry(PROFILES, apply);
    setup.entry(PROFILES, &Value::object([("id", "default".into())]));
}

/// Makes their gaits anew, from the game's modes as they are now.
pub(crate) fn refresh(world: &mut World) {
    let list = std::mem::take(&mut world.resource_mut::<Profiles>().list);
    install(world, list.into_iter().map(|profile| (profile.id, profile.own, profile.tuning)).collect());
}

fn install(world: &mut World, read: Vec<(String, Value, Tuning)>) {
    let list: Vec<_> =
        read.into_iter().map(|(id, own, tuning)| Profile::new(id, own, tuning, modes(world), world.dt())).collect();
    let profiles = world.resource_mut::<Profiles>();
    profiles.are_plain = list.iter().all(|profile| profile.is_plain);
    let mut sizes = list.iter().flat_map(|profile| &profile.solvers).map(|solver| solver.size);
    profiles.only_size = sizes.next().filter(|first| sizes.all(|size| size == *first));
    profiles.has_crowd = list.iter().any(|profile| profile.tuning.crowd);
    profiles.upright_solvers = list.iter().map(|profile| profile.solvers[0].clone()).collect();
    profiles.list = list;
    profiles.revision += 1;
}

fn apply(world: &mut World, entries: &[Value]) -> Result<(), Faults> {
    if let Some(extra) = entries.get(MAX_PROFILES) {
        return Err(extra.fault(format!("a game has at most {MAX_PROFILES} profiles")).into());
    }
    let mut faults = Faults::default();
    let mut read = Vec::new();
    let mut base = Value::of(&world.resource::<Profiles>().configured);
    for entry in entries {
        let mut tuning: Tuning = base.merged(&entry.without(&["id"])).read_on(&mut faults).unwrap_or_default();
        if entry.get("jumpSpeed").is_some() && entry.get("jumpHeight").is_none() {
            tuning.jump_height = None;
        }
        if let Some(modes) = entry.get("modes") {
            faults.push(modes.fault("every profile has the same modes; set them in the kit's `config`"));
        }
        if read.is_empty() {
            base = Value::of(&tuning);
        }
        let own = if read.is_empty() { Value::default() } else { entry.clone() };
        read.push((entry.at("id").as_str().unwrap_or_default().to_owned(), own, tuning));
    }
    // A load goes on after a fault, and would find echoes of it if the ids were unknown.
    if faults.as_slice().is_empty() || world.entries(PROFILES).is_err() {
        install(world, read);
    }
    faults.or(())
}
