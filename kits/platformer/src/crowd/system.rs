//! The two halves of the pass, which the system `platformer.move` runs around the usual step.

use lockstride_engine::{Context, Entity, Setup};

use super::heap;
use super::level::Level;
use super::roster::Crowd;
use crate::columns::KIND;
use crate::events::{Crushed, Landed};
use crate::report::Entered;

pub(crate) fn setup(setup: &mut Setup) {
    setup.columns(KIND, heap::columns());
    setup.resource(Crowd::default());
}

pub(crate) fn note_starts(cx: &mut Context) {
    cx.with_resource(|world, crowd: &mut Crowd| crowd.enrol(world));
}

/// The usual step has deferred the events that depend on how far a body got. They stand unless it is revised.
pub(crate) fn resolve(cx: &mut Context) {
    cx.with_resource(|world, crowd: &mut Crowd| crowd.read_wants(world));
    cx.each_deferred(|cx, body, Landed { speed }| {
        if let Some(member) = cx.resource_mut::<Crowd>().find(body) {
            member.fall = speed;
        }
    });
    cx.with_resource(|world, crowd: &mut Crowd| {
        let level = Level::of(world);
        crowd.admit_all(&level);
        crowd.move_all(&level);
        crowd.write_columns(world);
        crowd.send_events(world);
    });
    cx.each_deferred(|cx, body, event: Landed| {
        if is_unrevised(cx, body) {
            cx.emit(body, event);
        }
    });
    cx.each_deferred(|cx, body, event: Crushed| {
        if is_unrevised(cx, body) {
            cx.emit(body, event);
        }
    });
    cx.each_deferred(|cx, body, entered: Entered| {
        if is_unrevised(cx, body) {
            entered.send(cx, body);
        }
    });
}

fn is_unrevised(cx: &mut Context, body: Entity) -> bool {
    cx.resource_mut::<Crowd>().find(body).is_none_or(|member| member.revision.is_none())
}
