//! Keeps the instances of a [`Geometry`] in line with the rows of a table.

use std::sync::Arc;

use lockstride_engine::{Column, Entity, Setup, Table, World};

use super::{shapes, tags};
use crate::Geometry;
use crate::geometry::{Instance, Instances, Pose};

#[derive(Clone, Copy)]
pub(super) struct InstanceSync {
    pub(super) kind: &'static str,
    pub(super) shape: Column<u32>,
    /// A row's pose in the last step, and in the one before.
    pub(super) poses: fn(&Table, usize) -> [Pose; 2],
    pub(super) instances: fn(&mut Geometry) -> &mut Instances,
}

impl InstanceSync {
    pub(super) fn setup(self, setup: &mut Setup) {
        tags::setup(setup, self.kind);
        setup.on_despawn(self.kind, move |world, entity| self.remove(world, entity));
        setup.on_load(move |world, renumbering| {
            let rows = world[self.kind].entities().iter().zip(&world[self.kind][self.shape]);
            for (entity, _) in rows.filter(|(_, shape)| shapes::is_lost(world, **shape)) {
                renumbering.discard(*entity, "the level's `meshes` no longer have the mesh");
            }
            Ok(())
        });
        setup.on_restore(move |world| self.restore(world));
    }

    /// Adds the rows that are new.
    pub(super) fn add_new_rows(self, world: &mut World) {
        world.with_resource(|world, geometry: &mut Geometry| {
            let instances = (self.instances)(geometry);
            for row in instances.list().len()..world[self.kind].len() {
                instances.edit().push(self.instance(world, row));
            }
        });
    }

    fn remove(self, world: &mut World, entity: Entity) {
        self.add_new_rows(world);
        let Ok((table, row)) = world.locate(entity) else { return };
        shapes::release(world, table[self.shape][row]);
        (self.instances)(world.resource_mut()).edit().swap_remove(row);
    }

    /// Leaves the BVH alone if nothing has changed, as is usual for pieces.
    fn restore(self, world: &mut World) {
        world.with_resource(|world, geometry: &mut Geometry| {
            let instances = (self.instances)(geometry);
            let rows = world[self.kind].len();
            if instances.list().len() > rows {
                instances.edit().truncate(rows);
            }
            instances.update(|list| {
                list.iter_mut().enumerate().fold(false, |has_changed, (row, slot)| {
                    let old = std::mem::replace(slot, self.instance(world, row));
                    has_changed
                        || (old.pose, old.before) != (slot.pose, slot.before)
                        || (old.entity, old.material, old.layer) != (slot.entity, slot.material, slot.layer)
                        || !Arc::ptr_eq(&old.shape, &slot.shape)
                })
            });
        });
        self.add_new_rows(world);
    }

    fn instance(self, world: &World, row: usize) -> Instance {
        let table = &world[self.kind];
        let [pose, before] = (self.poses)(table, row);
        let (material, layer) = tags::get(table, row);
        Instance {
            entity: table.entities()[row],
            shape: shapes::get(world, table[self.shape][row]),
            pose,
            before,
            material,
            layer,
        }
    }
}
