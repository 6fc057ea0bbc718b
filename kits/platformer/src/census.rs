//! Which bodies ignore collision layers, and how many different sets of them. It all follows from the column.

use lockstride_engine::{Error, HANDLE, Setup, World};
use lockstride_physics_2d::TileGrid;
use lockstride_spatial::layers::{Ignores, IgnoresKey};

use crate::columns::{IGNORES, KIND};

/// As the column holds one.
type List = [u64; Ignores::MAX];

#[derive(Default)]
pub(crate) struct Census {
    /// Each [set](Ignores::set_of) that some bodies ignore, in order, and how many do. Every write keeps it exact.
    sets: Vec<(List, usize)>,
    /// Whether the body in each row ignores anything, so that a step reads a byte of it and not its list. They mean
    /// nothing while the column is dormant.
    pub(crate) marks: Vec<bool>,
    /// Those of the rows and of the column when the marks were made.
    revisions: Option<[u64; 2]>,
}

impl Census {
    /// Counts some more or fewer bodies with a list.
    pub(crate) fn add(&mut self, list: List, bodies: isize) {
        if list[0] == 0 {
            return;
        }
        let set = Ignores::set_of(list);
        let place = self.find(&set).unwrap_or_else(|place| {
            self.sets.insert(place, (set, 0));
            place
        });
        let count = &mut self.sets[place].1;
        *count = count.saturating_add_signed(bodies);
        if *count == 0 {
            self.sets.remove(place);
        }
    }

    fn count(&self, set: &List) -> usize {
        self.find(set).map_or(0, |place| self.sets[place].1)
    }

    fn find(&self, set: &List) -> Result<usize, usize> {
        self.sets.binary_search_by(|(known, _)| known.cmp(set))
    }

    /// It stops at the first set past `most`.
    fn recount(&mut self, world: &World, most: usize) {
        self.sets.clear();
        for run in world[KIND].if_awake(IGNORES).chunk_by(|a, b| a == b) {
            self.add(run[0], run.len().cast_signed());
            if self.sets.len() > most {
                return;
            }
        }
    }
}

pub(crate) fn setup(setup: &mut Setup) {
    setup.resource(Census::default());
    setup.on_despawn(KIND, |world, body| {
        if !world[KIND].is_dormant(IGNORES) {
            let list = world.get(body, IGNORES).unwrap_or_default();
            world.resource_mut::<Census>().add(list, -1);
        }
    });
    setup.on_load(|world, _| {
        let mut census = Census::default();
        census.recount(world, world.resource::<TileGrid>().max_views());
        check_count(world, census.sets.len()).map_err(Error::Invalid)
    });
    let recount =
        |world: &mut World| world.with_resource(|world, census: &mut Census| census.recount(world, usize::MAX));
    setup.on_restore(recount);
    setup.on_rows(KIND, move |world, _| recount(world));
    IgnoresKey::lint_entities(setup, KIND);
}

/// Whether a body may have a list in place of its `old` one.
pub(crate) fn check_room(world: &World, old: List, new: List) -> Result<(), String> {
    let census = world.resource::<Census>();
    let is_new = new[0] != 0 && census.count(&Ignores::set_of(new)) == 0;
    let is_last = census.count(&Ignores::set_of(old)) == 1;
    if is_new && !is_last { check_count(world, census.sets.len() + 1) } else { Ok(()) }
}

fn check_count(world: &World, sets: usize) -> Result<(), String> {
    let most = world.resource::<TileGrid>().max_views();
    if sets > most {
        return Err(format!(
            "in a level of this size the bodies can have at most {most} different `ignores` lists, since each may need a \
             copy of it"
        ));
    }
    Ok(())
}

/// Brings the marks up to date for a step, and lets the column sleep once nobody ignores anything.
pub(crate) fn mark(world: &mut World) {
    let revisions = Some([world[KIND].revision(HANDLE), world[KIND].revision(IGNORES)]);
    if world[KIND].is_dormant(IGNORES) || world.resource::<Census>().revisions == revisions {
        return;
    }
    world.with_resource(|world, census: &mut Census| {
        census.revisions = revisions;
        census.marks.clear();
        census.marks.extend(world[KIND][IGNORES].iter().map(|list| list[0] != 0));
        if !census.marks.contains(&true) {
            world[KIND].let_sleep(IGNORES);
            census.revisions = None;
        }
    });
}
