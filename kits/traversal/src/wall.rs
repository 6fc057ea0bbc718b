//! The faces around a character, and which way its input takes it along one.

use std::cell::RefCell;

use glam::{DVec2, DVec3, Vec3Swizzles};
use lockstride_character::character::JUMP;
use lockstride_character::moves::{Actor, MoveState};
use lockstride_engine::{Entity, Name, columns, math};
use lockstride_physics_3d::{Capsule, Contact};

use crate::vectors::{Vectors, level};

/// How far from a face a character still has hold of it, in metres at the usual size.
const GRIP: f64 = 0.25;
/// How fast it closes that gap, in m/s.
const PULL: f64 = 3.0;
/// The gap that it keeps: twice the solver's skin, so that the face is never in its way.
const STANDOFF: f64 = 2e-3;
/// The cosine of the turn of the input that counts as a new one.
const SAME_INPUT: f64 = 0.985;

columns! {
    pub(crate) fn columns();

    /// 1 if nobody can climb a piece or a platform, or hang from it.
    pub const UNCLIMBABLE: u8 = "traversal.unclimbable@1", range = [0.0, 1.0];
}

/// Where a capsule is nearest to a surface.
#[derive(Clone, Copy)]
pub(crate) struct Face {
    /// Toward the capsule. It turns smoothly round edges, so following it takes a character round them too.
    pub(crate) normal: DVec3,
    pub(crate) point: DVec3,
    pub(crate) gap: f64,
    pub(crate) entity: Entity,
    /// Whether the point is on an edge or a corner.
    pub(crate) is_edge: bool,
}

impl Face {
    pub(crate) fn keep_in(&self, state: &mut MoveState) {
        state.direction = self.normal.into();
        state.surface = self.entity;
    }

    /// The shift that keeps a character on it in this step.
    pub(crate) fn pull(&self, dt: f64) -> DVec3 {
        -self.normal * math::clamp(self.gap - STANDOFF, 0.0, PULL * dt)
    }

    /// Up along it, and to the right of one who faces it.
    pub(crate) fn axes(&self) -> [DVec3; 2] {
        let right = DVec3::Y.cross(level(self.normal));
        [self.normal.cross(right), right]
    }
}

/// What a character has around it.
pub(crate) struct Survey {
    /// The nearest steep face that it accepts.
    pub(crate) face: Option<Face>,
    pub(crate) is_on_floor: bool,
}

/// Of faces that are as near as each other, it takes the one most like `last`.
pub(crate) fn survey(actor: &Actor, feet: DVec3, last: DVec3, accepts: impl Fn(&Face) -> bool) -> Survey {
    thread_local! {
        static CONTACTS: RefCell<Vec<Contact>> = RefCell::new(Vec::with_capacity(64));
    }
    let Capsule { radius, height } = actor.capsule;
    let grip = GRIP * actor.scale;
    let grown = Capsule { radius: radius + grip, height: height + 2.0 * grip };
    CONTACTS.with_borrow_mut(|contacts| {
        actor.geometry().overlap(grown, (feet - DVec3::Y * grip).into(), contacts);
        let faces = contacts.iter().map(|contact| {
            let [normal, surface] = [contact.normal, contact.surface].map(|way| DVec3::from(way.map(f64::from)));
            let point = contact.point.into();
            let gap = grip - contact.depth;
            let entity = contact.entity;
            Face { normal: normal.normalize_or_zero(), point, gap, entity, is_edge: normal.dot(surface) < 0.999 }
        });
        let is_walkable = |face: &Face| actor.solver.is_walkable(face.normal.as_vec3().into());
        let rank = |face: &Face| face.gap - 0.02 * face.normal.dot(last);
        let steep = faces.clone().filter(|face| !is_walkable(face) && accepts(face));
        Survey {
            face: steep.min_by(|a, b| rank(a).total_cmp(&rank(b))),
            is_on_floor: faces.clone().any(|face| is_walkable(&face) && face.gap < 0.02),
        }
    })
}

/// Whether neither its entity nor a zone makes the surface at a point unclimbable.
pub(crate) fn is_climbable(actor: &Actor, entity: Entity, point: DVec3, normal: DVec3) -> bool {
    // A zone may end just at the surface, on either side of it.
    let is_tagged = |side: f64| actor.depth(point + normal * side, const { Name::new("unclimbable") }).is_some();
    let is_marked = entity != Entity::NONE && actor.world.get(entity, UNCLIMBABLE).is_ok_and(|mark| mark != 0);
    !(is_marked || is_tagged(0.01) || is_tagged(-0.01))
}

/// Whether the move input is within 45 degrees of straight into a face. A swimmer is let off up to 60, and any angle while
/// it holds `jump`.
pub(crate) fn pushes_into(actor: &Actor, normal: DVec3) -> bool {
    if normal == DVec3::ZERO {
        return false;
    }
    let cosine = match (actor.is_in("swim"), actor.held & JUMP != 0) {
        (false, _) => 0.7,
        (true, false) => 0.5,
        (true, true) => 0.01,
    };
    -actor.way().dot(level(normal)) >= cosine * math::max(actor.way().length(), 0.3)
}

/// The move input as up and to the right on a face.
///
/// An input keeps its meaning for as long as it is held. Or going sideways would turn into going down at a corner.
pub(crate) fn intent(actor: &mut Actor, normal: DVec3) -> DVec2 {
    let way = level(actor.way());
    let out = level(normal);
    if way.xz().dot(DVec2::from(actor.state.heading.map(f64::from))) < SAME_INPUT {
        actor.state.heading = way.xz().as_vec2().into();
        actor.state.intent = [-way.dot(out), way.dot(DVec3::Y.cross(out))].map(|part| part as f32);
    }
    DVec2::from(actor.state.intent.map(f64::from)) * actor.way().length()
}

/// The wall that a character is at: the one that it holds, or else the one that it hit in the last step.
pub(crate) fn at_hand(actor: &Actor) -> (DVec3, Entity) {
    if actor.is_in("climb") || actor.is_in("ledge") || actor.is_in("slide") {
        (actor.state.direction.into(), actor.state.surface)
    } else {
        (actor.contact(), actor.contact_entity)
    }
}

/// After a move along a face, turns to one that was in the way, as in an inner corner.
pub(crate) fn turn_to_obstacle(actor: &mut Actor) {
    if let Some(bump) = actor.outcome.bump.filter(|bump| actor.outcome.bump_speed > 1e-3 && bump.normal[1].abs() < 0.9)
    {
        actor.state.direction = bump.normal.map(f64::from);
    }
}
