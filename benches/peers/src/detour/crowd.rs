//! A crowd on DetourCrowd.
//!
//! Its own queue searches 100 polygons a tick for the whole crowd, so nearly all of 10,000 agents would stand and wait
//! for minutes. Here an order finds its whole path at once, with the same search, and hands it to the agent's corridor.

use std::marker::PhantomData;
use std::ptr::null_mut;

use lockstride_scenes::character::SPEED;
use recastnavigation_sys::*;

use super::{NavMesh, succeeded};
use crate::capsule::{DT, HEIGHT, RADIUS, narrow};
use crate::navigation::Agents;

/// The polygons that a corridor has room for.
const CORRIDOR: usize = 256;
/// Enough that no search on the pillars is cut short.
const SEARCH_NODES: i32 = 16_384;
/// It has no notion of arriving, so an agent has arrived when it is this near, in metres.
const NEAR: f32 = 0.6;

/// Two of the demo's four qualities of avoidance.
#[derive(Clone, Copy)]
pub(crate) enum Avoidance {
    /// The demo's default.
    High,
    /// The fastest.
    Low,
}

pub(crate) struct Crowd<'mesh> {
    /// Both are live until this is dropped, and every agent of the crowd is active.
    raw: *mut dtCrowd,
    query: *mut dtNavMeshQuery,
    count: usize,
    mesh: PhantomData<&'mesh NavMesh>,
}

impl<'mesh> Crowd<'mesh> {
    pub(crate) fn new(mesh: &'mesh NavMesh, starts: &[[f64; 3]], avoidance: Avoidance) -> Self {
        let [divisions, rings, depth] = match avoidance {
            Avoidance::High => [7, 3, 3],
            Avoidance::Low => [5, 2, 1],
        };
        let flags = UpdateFlags_DT_CROWD_ANTICIPATE_TURNS
            | UpdateFlags_DT_CROWD_OBSTACLE_AVOIDANCE
            | UpdateFlags_DT_CROWD_OPTIMIZE_VIS
            | UpdateFlags_DT_CROWD_OPTIMIZE_TOPO;
        let params = dtCrowdAgentParams {
            radius: RADIUS,
            height: HEIGHT,
            maxAcceleration: 8.0,
            maxSpeed: SPEED as f32,
            collisionQueryRange: 12.0 * RADIUS,
            pathOptimizationRange: 30.0 * RADIUS,
            separationWeight: 2.0,
            updateFlags: flags as u8,
            obstacleAvoidanceType: 0,
            queryFilterType: 0,
            userData: null_mut(),
        };
        // SAFETY: the mesh outlives both, each is initialised before its use, and the crowd copies what it is given.
        unsafe {
            let raw = dtAllocCrowd();
            let query = dtAllocNavMeshQuery();
            assert!((*raw).init(starts.len() as i32, RADIUS, mesh.raw));
            assert!(succeeded((*query).init(mesh.raw, SEARCH_NODES)));
            let sampling = dtObstacleAvoidanceParams {
                velBias: 0.5,
                adaptiveDivs: divisions,
                adaptiveRings: rings,
                adaptiveDepth: depth,
                ..*(*raw).getObstacleAvoidanceParams(0)
            };
            (*raw).setObstacleAvoidanceParams(0, &sampling);
            for start in starts {
                assert!((*raw).addAgent(narrow(*start).as_ptr(), &params) >= 0);
            }
            Self { raw, query, count: starts.len(), mesh: PhantomData }
        }
    }

    fn agents(&self) -> &[dtCrowdAgent] {
        // SAFETY: the crowd has that many, and changes them only while this is borrowed mutably.
        unsafe { std::slice::from_raw_parts((*self.raw).m_agents, self.count) }
    }
}

impl Agents for Crowd<'_> {
    fn step(&mut self) {
        // SAFETY: it is live, and takes null for no debugging.
        unsafe { (*self.raw).update(DT, null_mut()) }
    }

    fn order(&mut self, row: usize, goal: [f64; 3]) {
        assert!(row < self.count);
        let mut path = [0; CORRIDOR];
        let mut length = 0;
        // SAFETY: the agent exists, a corridor always has a first polygon, and the path is shorter than its room.
        unsafe {
            let agent = &mut *(*self.raw).getEditableAgent(row as i32);
            let filter = &(*self.raw).m_filters[0];
            let reach = (*self.raw).m_agentPlacementHalfExtents.as_ptr();
            let target = agent.targetPos.as_mut_ptr();
            (*self.query).findNearestPoly(narrow(goal).as_ptr(), reach, filter, &mut agent.targetRef, target);
            let status = (*self.query).findPath(
                *agent.corridor.m_path,
                agent.targetRef,
                agent.npos.as_ptr(),
                target,
                filter,
                path.as_mut_ptr(),
                &mut length,
                CORRIDOR as i32 - 1,
            );
            assert_eq!(status, DT_SUCCESS, "no whole path leads from {:?} to {goal:?}", agent.npos);
            agent.corridor.setCorridor(target, path.as_ptr(), length);
            agent.boundary.reset();
            agent.targetState = MoveRequestState_DT_CROWDAGENT_TARGET_VALID as u8;
        }
    }

    fn arrived(&self) -> Vec<usize> {
        let is_near = |agent: &dtCrowdAgent| {
            let [x, z] = [0, 2].map(|axis| agent.npos[axis] - agent.targetPos[axis]);
            x * x + z * z < NEAR * NEAR
        };
        (0..self.count).filter(|row| is_near(&self.agents()[*row])).collect()
    }

    fn positions(&self) -> Vec<[f64; 3]> {
        self.agents().iter().map(|agent| agent.npos.map(f64::from)).collect()
    }

    fn bytes(&self) -> usize {
        let each = size_of::<dtCrowdAgent>() + size_of::<dtCrowdAgentAnimation>() + size_of::<[dtPolyRef; CORRIDOR]>();
        self.count * each
    }
}

impl Drop for Crowd<'_> {
    fn drop(&mut self) {
        // SAFETY: both are live, and only this points to them.
        unsafe {
            dtFreeNavMeshQuery(self.query);
            dtFreeCrowd(self.raw);
        }
    }
}
