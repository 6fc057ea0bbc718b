//! The kit's caches, and its system.

use lockstride_engine::{Context, Table, World};

use crate::atlas::Atlas;
use crate::body::Body;
use crate::columns::{LEADER, STATUS};
use crate::graph::Tile;
use crate::input::MOVE_Y;
use crate::kinds::Kind;
use crate::orders;
use crate::plan::Planner;
use crate::walk::{self, Neighbours};
use crate::walker::is_active;

pub(crate) struct Navigator {
    pub(crate) atlas: Atlas,
    planner: Planner,
    neighbours: Neighbours,
    bodies: Vec<Body>,
    /// The index of each row's map, if it has an order.
    maps: Vec<u32>,
}

/// The resource. It is empty while the navigator is at work, since that needs the whole context too.
pub(crate) struct Home(Option<Box<Navigator>>);

impl Home {
    pub(crate) fn new(kind: Box<dyn Kind>) -> Self {
        let atlas = Atlas::new(kind);
        let planner = Planner::default();
        Self(Some(Box::new(Navigator {
            atlas,
            planner,
            neighbours: Neighbours::default(),
            bodies: Vec::new(),
            maps: Vec::new(),
        })))
    }

    pub(crate) fn lend<R>(cx: &mut Context, work: impl FnOnce(&mut Context, &mut Navigator) -> R) -> R {
        let mut navigator = cx.resource_mut::<Self>().0.take().expect("navigation calls nothing that calls it");
        let result = work(cx, &mut navigator);
        cx.resource_mut::<Self>().0 = Some(navigator);
        result
    }
}

/// The memory that a game's graphs take. They are caches, so it may differ between two games in the same state.
pub fn graph_bytes(world: &World) -> usize {
    let maps = world.try_resource::<Home>().and_then(|home| home.0.as_ref()).map_or(&[][..], |it| &it.atlas.maps);
    maps.iter().flat_map(|map| &map.graph.tiles).map(Tile::bytes).sum()
}

impl Navigator {
    pub(crate) fn step(&mut self, cx: &mut Context) {
        let kind = self.atlas.kind.name();
        let axes = self.atlas.kind.view(cx).axes();
        orders::take_written(&mut cx[kind], axes);
        if self.fetch_maps(cx) {
            self.atlas.kind.read(cx, &mut self.bodies);
            self.planner.run(cx, &mut self.atlas, &self.bodies, &self.maps);
            self.neighbours.rebuild(&cx[kind], &self.bodies);
            walk::run(cx, &self.atlas, &self.bodies, &self.maps, &self.neighbours);
        }
        // A platformer steps faster while this axis is dormant.
        cx[kind].let_sleep(MOVE_Y);
    }

    /// Whether the bodies that have orders need more than so many maps.
    pub(crate) fn needs_more_than(&self, world: &World, most: usize) -> bool {
        let table = &world[self.atlas.kind.name()];
        let has_orders = orders_in(table);
        let mut classes = Vec::new();
        self.atlas.kind.classify(world, 0..table.len(), &mut |rows, class| {
            if classes.len() <= most && has_orders(rows) && !classes.contains(&class) {
                classes.push(class);
            }
        });
        classes.len() > most
    }

    /// Brings the map of each body that has an order up to date, and says whether any has.
    pub(crate) fn fetch_maps(&mut self, cx: &mut Context) -> bool {
        let table = &cx[self.atlas.kind.name()];
        let has_orders = orders_in(table);
        if !has_orders(0..table.len()) {
            return false;
        }
        self.atlas.age();
        self.atlas.look(cx);
        self.maps.clear();
        self.maps.resize(table.len(), u32::MAX);
        self.atlas.assign(cx, &{ has_orders }, &mut |rows, index| self.maps[rows].fill(index as u32));
        self.atlas.update(cx);
        true
    }
}

/// Tells whether any of some rows has an order.
fn orders_in(table: &Table) -> impl Fn(std::ops::Range<usize>) -> bool {
    let statuses = &table[STATUS];
    let leaders = &table[LEADER];
    move |rows| statuses[rows.clone()].iter().zip(&leaders[rows]).any(|(status, leader)| is_active(*status, *leader))
}
