//! The services `character.control.*` that are about modes. A controller adds those about motion.

use lockstride_engine::{Context, Entity, Error, Name, Setup, Value, World};
use lockstride_schema::unknown;
use serde::Deserialize;

use crate::columns::MODE;
use crate::layers::{LayeredMove, Mix};
use crate::mode::Modes;
use crate::{body, control};

pub(crate) fn setup(setup: &mut Setup, kind: &'static str) {
    control::TEXTS.iter().for_each(|text| _ = setup.intern(text));
    let named = |method: &str| format!("character.control.{method}");

    setup.service(&named("player"), |cx, ()| Ok(cx.find("player").ok().map(|player| cx.entity_value(player))));
    setup.service(&named("modes"), |cx, ()| {
        Ok(cx.resource::<Modes>().iter().map(|it| it.id.clone()).collect::<Vec<_>>())
    });
    setup.open_service(&named("modeInfo"), mode_info);
    setup.service(&named("registerMode"), register_mode);
    setup.service(&named("setModeEnabled"), set_mode_enabled);

    setup.entity_service(&named("mode"), kind, |cx, entity, ()| Ok(id(cx, Some(cx.get(entity, MODE)?))));
    setup.entity_service(&named("modeIndex"), kind, |cx, entity, ()| cx.get(entity, MODE));
    setup.entity_service(&named("modeOwner"), kind, |cx, entity, ()| {
        Ok(cx.text(control::owner(cx, entity)?).map(String::from))
    });
    setup.entity_service(&named("setMode"), kind, |cx, entity, (mode, reason): (String, Option<String>)| {
        let reason = cx.intern(reason.as_deref().unwrap_or("setMode"));
        control::set_mode(cx, entity, Name::new(&mode), reason).map(|entered| id(cx, entered))
    });
    setup.entity_service(
        &named("enterMode"),
        kind,
        |cx, entity, (mode, owner, reason): (String, String, Option<String>)| {
            let owner = cx.intern(&owner);
            let reason = cx.intern(reason.as_deref().unwrap_or("enterMode"));
            control::enter_mode(cx, entity, Name::new(&mode), owner, reason).map(|entered| id(cx, entered))
        },
    );
    setup.entity_service(&named("claim"), kind, |cx, entity, (owner,): (Option<String>,)| {
        let owner = owner.map(|owner| cx.intern(&owner)).map_or_else(|| control::owner(cx, entity), Ok)?;
        control::claim(cx, entity, owner)
    });
    setup.entity_service(&named("release"), kind, |cx, entity, (owner,): (Option<String>,)| {
        let owner = owner.map(|owner| Name::new(&owner)).or(control::claimant(cx, entity)?);
        let owner = owner.map_or_else(|| control::owner(cx, entity), Ok)?;
        control::release(cx, entity, owner)
    });
    setup.entity_service(&named("respawn"), kind, |cx, entity, ()| cx.respawn(entity));
    setup.service(&named("respawnWhere"), move |cx, (mask,): (Value,)| cx.respawn_where(kind, &read_mask(&mask)?));
    setup.entity_service(&named("copyFrom"), kind, |cx, entity, (other,): (Value,)| {
        let other = cx.read_entity(&other)?;
        cx.copy_body(other, entity)
    });
    setup.entity_service(&named("hash"), kind, move |cx, entity, ()| {
        let mut hash = [0];
        cx.hash_rows(kind, cx.locate(entity)?.1, &mut hash).map(|()| format!("{:016x}", hash[0]))
    });
    setup.entity_service(&named("addMove"), kind, add_move);
    setup.entity_service(&named("removeMove"), kind, |cx, entity, (id,): (String,)| {
        control::remove_move(cx, entity, Name::new(&id))
    });
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct MoveKeys {
    id: String,
    velocity: Vec<f64>,
    duration: Option<f64>,
    #[serde(default)]
    mix: Mix,
}

fn add_move(cx: &mut Context, entity: Entity, (keys,): (MoveKeys,)) -> Result<(), Error> {
    let velocity = match (body::bodies(cx).dimensions(), &keys.velocity[..]) {
        (2, &[x, y]) => [x, y, 0.0],
        (3, &[x, y, z]) => [x, y, z],
        (needed, found) => return Err(Error::Invalid(format!("a velocity has {needed} numbers, not {}", found.len()))),
    };
    let duration = keys.duration.unwrap_or(f64::INFINITY);
    control::add_move(cx, entity, LayeredMove::new(Name::new(&keys.id), velocity, duration, keys.mix))
}

/// Hosts have masks of bytes too.
fn read_mask(mask: &Value) -> Result<Vec<bool>, Error> {
    let read = |item: &Value| item.as_bool().or(item.as_f64().map(|number| number != 0.0));
    let items = mask.as_list().and_then(|items| items.iter().map(read).collect());
    items.ok_or_else(|| Error::Invalid("argument 1: expected a list with true or false for each body".into()))
}

fn id(world: &World, index: Option<u32>) -> Option<String> {
    Some(world.resource::<Modes>().get(index?)?.id.clone())
}

fn mode_info(cx: &mut Context, entity: Option<Entity>, (id,): (Option<String>,)) -> Result<Option<Value>, Error> {
    let modes = cx.resource::<Modes>();
    let index = match id {
        Some(id) => modes.index_of(Name::new(&id)),
        None => Some(body::table(cx)[MODE][body::row(cx, entity.map_or_else(|| cx.find("player"), Ok)?)?]),
    };
    Ok(index.map(|index| Value::of(&modes.get(index)).merged(&Value::object([("index", u64::from(index).into())]))))
}

/// Answers the mode's index.
fn register_mode(cx: &mut Context, (mode,): (Value,)) -> Result<Option<u32>, Error> {
    cx.register(Modes::REGISTRY, &mode)?;
    Ok(cx.resource::<Modes>().index_of(Name::new(mode.required_text("id")?)))
}

fn set_mode_enabled(cx: &mut Context, (id, enabled): (String, bool)) -> Result<bool, Error> {
    let modes = cx.resource::<Modes>();
    if modes.index_of(Name::new(&id)).is_none() {
        return Err(Error::Unknown(unknown("mode", &id, modes.iter().map(|mode| &mode.id))));
    }
    register_mode(cx, (Value::object([("id", id.into()), ("enabled", enabled.into())]),)).map(|_| enabled)
}
