//! The services `platformer.takes.*`.

use lockstride_engine::{Context, Entity, Error, Phase, Setup, Value};
use lockstride_physics_2d::rect::Rect;
use lockstride_physics_2d::takes::{self, Takes};

use crate::columns::{KIND, POSITION};
use crate::profile::size_of;

pub(crate) fn setup(setup: &mut Setup) {
    setup.state("platformer.takes", Takes::default());
    setup.system("platformer.record", Phase::React, |cx| takes::record(cx, POSITION));
    setup.on_despawn(KIND, takes::discard);
    setup.entity_service("platformer.takes.start", KIND, |cx, body, ()| {
        takes::start(cx, body);
        Ok(())
    });
    setup.entity_service("platformer.takes.bank", KIND, bank);
    setup.service("platformer.takes.restart", |cx, ()| takes::restart(cx));
    setup.service("platformer.takes.clear", |cx, ()| takes::clear(cx));
}

fn bank(cx: &mut Context, body: Entity, (name,): (Option<Value>,)) -> Result<Value, Error> {
    let now = Rect { min: cx.get(body, POSITION)?, size: size_of(cx, body)? };
    match takes::bank(cx, body, now, name.unwrap_or_default())? {
        Some(ghost) => Ok(cx.entity_value(ghost)),
        None => Err(Error::Invalid("this body has no take; call `platformer.takes.start` first".into())),
    }
}
