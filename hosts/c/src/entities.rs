//! Entities and their input.

use std::mem::offset_of;

use lockstride::{Entity, Input};

use crate::arguments::{required, wide_array};
use crate::game::give;
use crate::status::guard;
use crate::{LockstrideGame, LockstrideStatus, LockstrideText, results};

/// The handle of an entity, or 0 for none. It stays the same when rows move.
pub type LockstrideEntity = u64;

/// One body's input: plain data that netcode can send as it is. The layout lists each kind's buttons and axes.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct LockstrideInput {
    /// The kind's buttons, from bit 0 up.
    pub buttons: u64,
    /// The kind's axes, in order.
    pub axes: [f32; 8],
}

const _: () = assert!(offset_of!(LockstrideInput, axes) == offset_of!(Input, axes));

impl From<&LockstrideInput> for Input {
    fn from(&LockstrideInput { buttons, axes }: &LockstrideInput) -> Self {
        Self { buttons, axes }
    }
}

/// Spawns what an item of a game file's `entities` describes, and gives the new entities. Each output may be null.
#[unsafe(no_mangle)]
pub extern "C" fn lockstride_spawn(
    game: LockstrideGame,
    description: LockstrideText,
    entities: Option<&mut *const LockstrideEntity>,
    count: Option<&mut usize>,
) -> LockstrideStatus {
    guard(|| {
        let spawned = game.change(|game| Ok(game.spawn(&description.json("description")?)?))?;
        let (first, spawned) = results::array("spawn", spawned.into_iter().map(Entity::to_bits).collect());
        entities.into_iter().for_each(|entities| *entities = first);
        count.into_iter().for_each(|count| *count = spawned);
        Ok(())
    })
}

/// Removes an entity. The last row of its table takes its place.
#[unsafe(no_mangle)]
pub extern "C" fn lockstride_despawn(game: LockstrideGame, entity: LockstrideEntity) -> LockstrideStatus {
    guard(|| game.change(|game| Ok(game.despawn(Entity::from_bits(entity))?)))
}

/// Gives the entity with a name. A tap may call it.
#[unsafe(no_mangle)]
pub extern "C" fn lockstride_find(
    game: LockstrideGame,
    name: LockstrideText,
    entity: Option<&mut LockstrideEntity>,
) -> LockstrideStatus {
    give(entity, "entity", || game.world(|world| Ok(world.find(name.read("name")?)?.to_bits())))
}

/// Gives an entity's row, which holds until the epoch changes, and its kind. `kind` may be null. A tap may call it.
#[unsafe(no_mangle)]
pub extern "C" fn lockstride_locate(
    game: LockstrideGame,
    entity: LockstrideEntity,
    kind: Option<&mut LockstrideText>,
    row: Option<&mut usize>,
) -> LockstrideStatus {
    give(row, "row", || {
        game.world(|world| {
            let (table, row) = world.locate(Entity::from_bits(entity))?;
            kind.into_iter().for_each(|kind| *kind = results::text("locate", table.kind()));
            Ok(row)
        })
    })
}

/// Sets one action by name, until it is set again. A button is held if `value` is not zero.
#[unsafe(no_mangle)]
pub extern "C" fn lockstride_set_action(
    game: LockstrideGame,
    entity: LockstrideEntity,
    action: LockstrideText,
    value: f32,
) -> LockstrideStatus {
    guard(|| game.change(|game| Ok(game.set_action(Entity::from_bits(entity), action.read("action")?, value)?)))
}

/// Gives an entity's whole input. A tap may call it.
#[unsafe(no_mangle)]
pub extern "C" fn lockstride_input(
    game: LockstrideGame,
    entity: LockstrideEntity,
    input: Option<&mut LockstrideInput>,
) -> LockstrideStatus {
    give(input, "input", || {
        let Input { buttons, axes } = game.world(|world| Ok(world.input(Entity::from_bits(entity))?))?;
        Ok(LockstrideInput { buttons, axes })
    })
}

/// Sets an entity's whole input, until it is set again.
#[unsafe(no_mangle)]
pub extern "C" fn lockstride_set_input(
    game: LockstrideGame,
    entity: LockstrideEntity,
    input: Option<&LockstrideInput>,
) -> LockstrideStatus {
    guard(|| game.change(|game| Ok(game.set_input(Entity::from_bits(entity), required(input, "input")?.into())?)))
}

/// Sets the input of every entity of a kind, in row order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockstride_set_inputs(
    game: LockstrideGame,
    kind: LockstrideText,
    inputs: *const LockstrideInput,
    count: usize,
) -> LockstrideStatus {
    guard(|| {
        // SAFETY: C promises the array. The two types have the same fields, and an assertion above checks their places.
        let inputs = unsafe { wide_array(inputs.cast::<Input>(), count, "inputs") }?;
        game.change(|game| Ok(game.set_inputs(kind.read("kind")?, &inputs)?))
    })
}
