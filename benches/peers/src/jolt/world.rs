//! A Jolt world of static bodies, which never steps.

use oxijolt_sys::*;

use super::shape::Shape;

pub(super) struct World {
    pub(super) system: *mut JPH_PhysicsSystem,
    pub(super) scratch: *mut JPH_TempAllocator,
}

impl World {
    pub(super) fn new(bodies: &[(Shape, JPH_Vec3, JPH_Quat)]) -> Self {
        assert!(!bodies.is_empty(), "only a shape starts Jolt");
        // SAFETY: Jolt has started. There is one layer, number 0, and room for every body. The system takes over the
        // three tables, and each body takes its own reference to its shape.
        unsafe {
            let pairs = JPH_ObjectLayerPairFilterTable_Create(1);
            let layers = JPH_BroadPhaseLayerInterfaceTable_Create(1, 1);
            JPH_BroadPhaseLayerInterfaceTable_MapObjectToBroadPhaseLayer(layers, 0, 0);
            let system = JPH_PhysicsSystem_Create(&JPH_PhysicsSystemSettings {
                maxBodies: bodies.len() as u32,
                numBodyMutexes: 0,
                maxBodyPairs: 16,
                maxContactConstraints: 16,
                _padding: 0,
                broadPhaseLayerInterface: layers,
                objectLayerPairFilter: pairs,
                objectVsBroadPhaseLayerFilter: JPH_ObjectVsBroadPhaseLayerFilterTable_Create(layers, 1, pairs, 1),
            });
            let interface = JPH_PhysicsSystem_GetBodyInterface(system);
            for (shape, position, rotation) in bodies {
                let body = JPH_BodyCreationSettings_Create3(shape.raw(), position, rotation, JPH_MotionType_Static, 0);
                JPH_BodyInterface_CreateAndAddBody(interface, body, JPH_Activation_DontActivate);
                JPH_BodyCreationSettings_Destroy(body);
            }
            JPH_PhysicsSystem_OptimizeBroadPhase(system);
            Self { system, scratch: JPH_TempAllocator_Create(8 << 20) }
        }
    }
}

impl Drop for World {
    fn drop(&mut self) {
        // SAFETY: both were made in `new`, and a crowd destroys its characters before its world.
        unsafe {
            JPH_TempAllocator_Destroy(self.scratch);
            JPH_PhysicsSystem_Destroy(self.system);
        }
    }
}
