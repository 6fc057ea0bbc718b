//! The node's entities, input and columns. An `entity` is a name or a handle.

use godot::builtin::AnyDictionary;
use godot::prelude::*;
use lockstride::Value;
use lockstride_host_support::ColumnView;

use super::{LockstrideHost, count};
use crate::variant::{handle, to_dictionary, to_entity, to_value};

#[godot_api(secondary)]
impl LockstrideHost {
    /// Spawns what an item of a game file's `entities` describes, and returns the handles.
    #[func]
    fn spawn(&self, description: AnyDictionary) -> PackedInt64Array {
        self.shared.attempt(|session| {
            let entities = session.change(|game| game.spawn(&to_value(&description.to_variant())?))?;
            Ok(entities.into_iter().map(handle).collect())
        })
    }

    /// Removes an entity.
    #[func]
    fn despawn(&self, entity: Variant) -> bool {
        self.shared.succeeds(|session| session.change(|game| game.despawn(to_entity(game, &entity)?)))
    }

    /// The handle of the entity with a name.
    #[func]
    fn find(&self, name: String) -> i64 {
        self.shared.attempt(|session| session.world(|world| world.find(&name).map(handle)))
    }

    /// Gives an action's present value. Each press and each release is shown to exactly one tick.
    #[func]
    fn set_action(&self, entity: Variant, action: String, value: f32) -> bool {
        self.shared.succeeds(|session| {
            session.latch(|driver, game| driver.set_action(game, to_entity(game, &entity)?, &action, value))
        })
    }

    /// Adds to an axis, as a mouse's movement adds to a look.
    #[func]
    fn add_to_axis(&self, entity: Variant, axis: String, change: f32) -> bool {
        self.shared.succeeds(|session| {
            session.latch(|driver, game| driver.add_to_axis(game, to_entity(game, &entity)?, &axis, change))
        })
    }

    /// Stops driving an entity's input, so that writes to its input columns count again.
    #[func]
    fn release(&self, entity: Variant) -> bool {
        self.shared
            .succeeds(|session| session.latch(|driver, game| to_entity(game, &entity).map(|it| driver.release(it))))
    }

    /// An entity's numbers in a column.
    #[func]
    fn column(&self, entity: Variant, column: String) -> PackedFloat64Array {
        self.shared.attempt(|session| {
            let row = session.world(|world| world.value(to_entity(world, &entity)?, &column))?;
            Ok(row.as_list().unwrap_or_default().iter().filter_map(Value::as_f64).collect())
        })
    }

    /// Sets an entity's numbers in a column.
    #[func]
    fn set_numbers(&self, entity: Variant, column: String, numbers: PackedFloat64Array) -> bool {
        self.shared.succeeds(|session| {
            session.change(|game| game.set_numbers(to_entity(game, &entity)?, &column, numbers.as_slice()))
        })
    }

    /// A copy of every row of a kind's column.
    #[func]
    fn column_bytes(&self, kind: String, column: String) -> PackedByteArray {
        self.shared
            .attempt(|session| session.world(|world| Ok(ColumnView::find(world, Some(&kind), &column)?.bytes.into())))
    }

    /// Writes rows of a kind's column, from `first_row` on.
    #[func]
    fn write_bytes(&self, kind: String, column: String, first_row: i64, bytes: PackedByteArray) -> bool {
        self.shared.succeeds(|session| {
            session.change(|game| game.write_bytes(&kind, &column, count("first_row", first_row)?, bytes.as_slice()))
        })
    }

    /// Every kind with its columns and actions.
    #[func]
    fn layout(&self) -> VarDictionary {
        self.shared.attempt(|session| session.world(|world| Ok(to_dictionary(&Value::of(&world.layout())))))
    }

    /// A number that changes whenever rows may have come, gone or moved.
    #[func]
    fn epoch(&self) -> i64 {
        self.shared.attempt(|session| session.world(|world| Ok(world.epoch() as i64)))
    }
}
