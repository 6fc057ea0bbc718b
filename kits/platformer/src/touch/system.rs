//! The columns, the event and the systems of touches.

use lockstride_engine::{Context, Entity, Name, Phase, Setup, World, columns, record};
use lockstride_physics_2d::mover;
use lockstride_physics_2d::rect::{X, Y};
use lockstride_spatial::layers::Layer;

use super::sweep::{FLUSH, Side, Way};
use crate::broad_phase::BroadPhase;
use crate::columns::{CARRIER, KIND, POSITION, PROFILE};
use crate::corners::{Corners, are_within, corners, union};
use crate::ignores;
use crate::profile::{Profiles, sizes};

const CHUNK_ROWS: usize = 512;
/// The events of a step, which the bodies with [`TOUCHES`] share evenly. A heap would otherwise send the square of its count.
const MAX_EVENTS: usize = 1 << 20;
const LEAST_SHARE: usize = 64;
/// By [`Side`].
const SIDE_TEXTS: [&str; 4] = ["bottom", "top", "left", "right"];
const NOWHERE: Corners = [[0.0; 2]; 2];

columns! {
    fn body_columns();

    /// 1 if it gets `platformer.touched`.
    pub const TOUCHES: u8 = "platformer.touches@1", range = [0.0, 1.0], lazy = true;
    /// 1 if it did in the last step, and so knows of all that it touched then.
    const HAS_LOOKED: u8 = "platformer.touch_looked@1", read_only = true, lazy = true;
}

columns! {
    fn box_columns();

    /// Its corners after the last step, if it was there and any body had `touches`. Zeros otherwise.
    const LAST_BOX: Corners = "platformer.touch_box@1", unit = "tiles", read_only = true, lazy = true;
}

record! {
    /// A body with [`TOUCHES`] began to overlap another, or came up against a mover or one of its crowd, anywhere on its move.
    #[non_exhaustive]
    pub struct Touched = "platformer.touched" {
        /// The body or the mover.
        pub other: Entity,
        /// Its own side that met the other, such as [`Touched::BOTTOM`].
        pub side: Name,
    }

    /// A body has something to report.
    struct HasNews = "platformer.touch_news" { row: u32 }
}

impl Touched {
    /// Its feet, as in a stomp.
    pub const BOTTOM: Name = Name::new(SIDE_TEXTS[Side::Bottom as usize]);
    /// Its head.
    pub const TOP: Name = Name::new(SIDE_TEXTS[Side::Top as usize]);
    /// The side with the least x.
    pub const LEFT: Name = Name::new(SIDE_TEXTS[Side::Left as usize]);
    /// The side with the greatest x.
    pub const RIGHT: Name = Name::new(SIDE_TEXTS[Side::Right as usize]);
}

/// It is made anew in every step, so it is no state.
#[derive(Default)]
struct Boxes {
    /// The bodies, just before they moved.
    starts: Vec<(Entity, Corners)>,
    /// The bodies and then the movers, in row order.
    all: Vec<Moved>,
    broad_phase: BroadPhase,
    /// The news of one body: the time of impact, the index of the other, and the side.
    news: Vec<(f64, usize, Side)>,
}

struct Moved {
    entity: Entity,
    way: Way,
    /// Its [`LAST_BOX`]. A teleport or a write makes that another than the start of its way.
    last: Corners,
    is_mover: bool,
    is_in_crowd: bool,
    /// A body is in none.
    layer: Layer,
    /// Its [`HAS_LOOKED`].
    has_looked: bool,
}

impl Boxes {
    /// Visits all that the body in a row has begun to touch.
    fn find_news(&self, world: &World, row: usize, visit: &mut dyn FnMut(f64, usize, Side)) {
        let body = &self.all[row];
        self.broad_phase.search(body.way.bounds(), |index| {
            let other = &self.all[index];
            // What is solid stops a body at its side. Other bodies in neighbouring cells do not touch.
            let reach = if other.is_mover || body.is_in_crowd && other.is_in_crowd { FLUSH } else { -FLUSH };
            let is_known = body.has_looked && other.last != NOWHERE && are_within(body.last, other.last, reach);
            if index != row
                && !is_known
                && (other.layer == Layer::NONE || !ignores::of(world, row).contains(&other.layer))
                && let Some((time, side)) = body.way.meets(&other.way, reach)
            {
                visit(time, index, side);
            }
        });
    }
}

/// After the movers have been set up.
pub(crate) fn setup(setup: &mut Setup) {
    setup.columns(KIND, body_columns());
    setup.columns(KIND, box_columns());
    setup.columns(mover::KIND, box_columns());
    setup.event::<Touched>();
    SIDE_TEXTS.iter().for_each(|text| _ = setup.intern(text));
    setup.resource(Boxes::default());
    setup.system("platformer.touch_start", Phase::Move, note_starts).before("platformer.move");
    setup.system("platformer.touch", Phase::React, touch);
}

fn bodies(world: &World) -> impl Iterator<Item = (Entity, Corners)> {
    let table = &world[KIND];
    let boxes = table[POSITION].iter().zip(sizes(world)).map(|(position, size)| corners(*position, size));
    table.entities().iter().copied().zip(boxes)
}

fn note_starts(cx: &mut Context) {
    cx.resource_mut::<Boxes>().starts.clear();
    if !cx[KIND].let_sleep(TOUCHES) {
        cx.with_resource(|world, boxes: &mut Boxes| boxes.starts.extend(bodies(world)));
    }
}

fn touch(cx: &mut Context) {
    if cx[KIND].let_sleep(TOUCHES) {
        return forget(cx);
    }
    cx.with_resource(gather);
    // Few bodies have news in any one step, so only the search for them is worth the threads.
    cx.parallel(KIND, CHUNK_ROWS, HAS_LOOKED, |has_looked, chunk| {
        let world = chunk.world();
        let boxes = world.resource::<Boxes>();
        has_looked.copy_from_slice(&world[KIND][TOUCHES][chunk.rows()]);
        for (row, _) in chunk.rows().zip(has_looked).filter(|(_, looks)| **looks != 0) {
            let mut has_news = false;
            boxes.find_news(world, row, &mut |_, _, _| has_news = true);
            if has_news {
                chunk.defer(boxes.all[row].entity, HasNews { row: row as u32 });
            }
        }
    });
    let touchers = cx[KIND][TOUCHES].iter().filter(|touches| **touches != 0).count();
    let share = (MAX_EVENTS / touchers.max(1)).max(LEAST_SHARE);
    cx.each_deferred(|cx, _, HasNews { row }| {
        cx.with_resource(|world, boxes| report(world, boxes, row as usize, share))
    });
}

/// Lists the ways of all boxes, and keeps their ends for the next step.
fn gather(world: &mut World, boxes: &mut Boxes) {
    let Boxes { starts, all, broad_phase, news } = boxes;
    all.clear();
    let table = &world[KIND];
    let profiles = world.resource::<Profiles>();
    let indexes = &table[PROFILE];
    let memories = table[LAST_BOX].iter().zip(&table[HAS_LOOKED]);
    all.extend(bodies(world).zip(memories).enumerate().map(|(row, ((entity, end), (&last, &has_looked)))| {
        let start = match starts.get(row) {
            Some(&(noted, start)) if noted == entity => start,
            // A system has changed the rows since.
            _ if last != NOWHERE => last,
            _ => end,
        };
        Moved {
            entity,
            way: Way { start, end },
            last,
            is_mover: false,
            is_in_crowd: profiles.has_crowd && profiles.get(indexes[row]).tuning.crowd,
            layer: Layer::NONE,
            has_looked: has_looked != 0,
        }
    }));
    let touchers = all.iter().zip(&table[TOUCHES]).filter(|(_, touches)| **touches != 0);
    let region = touchers.map(|(body, _)| body.way.bounds()).reduce(union).unwrap_or(NOWHERE);

    let table = &world[mover::KIND];
    let places = table[mover::POSITION].iter().zip(&table[mover::DELTA]).zip(&table[mover::SIZE]);
    let memories = table.entities().iter().zip(&table[LAST_BOX]).zip(&table[mover::LAYER]);
    all.extend(places.zip(memories).map(|(((&position, delta), &size), ((&entity, &last), &layer))| {
        let start = corners([X, Y].map(|axis| position[axis] - delta[axis]), size);
        let way = Way { start, end: corners(position, size) };
        Moved {
            entity,
            way,
            last,
            is_mover: true,
            is_in_crowd: false,
            layer: Layer::from_bits(layer),
            has_looked: false,
        }
    }));

    broad_phase.rebuild(all.iter().map(|moved| moved.way.bounds()), region);
    news.clear();
    news.reserve(all.len());
    let mut ends = all.iter().map(|moved| moved.way.end);
    for kind in [KIND, mover::KIND] {
        world[kind][LAST_BOX].iter_mut().zip(&mut ends).for_each(|(last, end)| *last = end);
    }
}

/// Sends the events of one body, the earliest first, as far as its `share` goes.
fn report(world: &mut World, boxes: &mut Boxes, row: usize, share: usize) {
    let mut news = std::mem::take(&mut boxes.news);
    boxes.find_news(world, row, &mut |time, index, side| {
        let place = news.partition_point(|&(other_time, other_index, _)| (other_time, other_index) < (time, index));
        news.insert(place, (time, index, side));
        news.truncate(share);
    });
    let carrier = world[KIND][CARRIER][row];
    for (_, index, side) in news.drain(..) {
        let other = boxes.all[index].entity;
        // However it came there: it may have stepped up from the side.
        let side = if other == carrier { Side::Bottom } else { side };
        world.emit(boxes.all[row].entity, Touched { other, side: Name::new(SIDE_TEXTS[side as usize]) });
    }
    boxes.news = news;
}

/// Once no body touches, the columns cost nothing again.
fn forget(world: &mut World) {
    if !world[KIND].is_dormant(HAS_LOOKED) {
        world[KIND][HAS_LOOKED].fill(0);
        world[KIND].let_sleep(HAS_LOOKED);
    }
    for kind in [KIND, mover::KIND] {
        if !world[kind].is_dormant(LAST_BOX) {
            world[kind][LAST_BOX].fill(NOWHERE);
            world[kind].let_sleep(LAST_BOX);
        }
    }
}
