//! How the columns of a kind become a transform.

use bevy_math::{DQuat, DVec2, DVec3, Quat};
use bevy_transform::components::Transform;
use lockstride::arena::craft;
use lockstride::modes::character;
use lockstride::physics::{Frame, mover, piece, platform, platformer};
use lockstride::{Column, Entity, Error, World};

type Read<T> = fn(&World, Entity) -> Result<T, Error>;

/// Says how to place the twins of one kind. Give it to [`Simulation::mirror`](crate::Simulation::mirror).
///
/// In 3D it writes the translation, and the rotation if the kind has a yaw. In 2D it writes x, and y turned to point up.
/// The rest of a `Transform` is yours.
#[derive(Clone, Copy, Debug)]
pub struct Mirror {
    pub(crate) kind: &'static str,
    position: Position,
    /// For a position that is a box's corner.
    size: Option<Read<[f64; 2]>>,
    yaw: Option<Read<f64>>,
    /// The quaternion that turns it after its yaw.
    tilt: Option<Column<[f64; 4]>>,
    /// For a kind that hosts move by writing its position, so that a write alone is no teleport.
    pub(crate) is_teleported: Option<Read<bool>>,
    /// For a kind that wraps around the edges of arenas.
    pub(crate) velocity: Option<Column<[f64; 2]>>,
    pub(crate) longest_glide: f64,
    scale: f64,
}

#[derive(Clone, Copy, Debug)]
enum Position {
    Flat(Column<[f64; 2]>),
    Spatial(Column<[f64; 3]>),
}

/// Where an entity is, in the game's units and axes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Pose {
    pub(crate) position: DVec3,
    pub(crate) yaw: f64,
    pub(crate) tilt: DQuat,
}

/// The standard kinds.
impl Mirror {
    /// The kind `character`, at its feet. Its forward is the way that it faces, and its up is its own.
    pub fn characters() -> Self {
        let yaw: Read<f64> = |world, entity| world.get(entity, character::YAW).map(f64::from);
        Self { yaw: Some(yaw), tilt: Some(character::FRAME), ..Self::in_3d(character::KIND, character::POSITION) }
    }

    /// The kind `platform`, at the origin of its shape.
    pub fn platforms() -> Self {
        Self {
            yaw: Some(|world, entity| world.get(entity, platform::YAW)),
            tilt: Some(platform::ROTATION),
            is_teleported: Some(platform::is_teleported),
            ..Self::in_3d(platform::KIND, platform::POSITION)
        }
    }

    /// The kind `piece`, at the origin of its shape.
    pub fn pieces() -> Self {
        Self {
            yaw: Some(|world, entity| world.get(entity, piece::YAW)),
            tilt: Some(piece::ROTATION),
            ..Self::in_3d(piece::KIND, piece::POSITION)
        }
    }

    /// The kind `platformer`, at the centre of its box.
    pub fn platformers() -> Self {
        Self { size: Some(platformer::size_of), ..Self::in_2d(platformer::KIND, platformer::POSITION) }
    }

    /// The kind `mover`, at the centre of its box.
    pub fn movers() -> Self {
        Self {
            size: Some(|world, entity| world.get(entity, mover::SIZE)),
            is_teleported: Some(|world, entity| Ok(world.get(entity, mover::TELEPORTED)? == 1)),
            ..Self::in_2d(mover::KIND, mover::POSITION)
        }
    }

    /// The kind `craft`, at its centre. One that wraps leaves by one edge and comes in by the other.
    pub fn crafts() -> Self {
        Self { velocity: Some(craft::VELOCITY), ..Self::in_2d(craft::KIND, craft::POSITION) }
    }
}

/// Other kinds, and settings.
impl Mirror {
    /// Any kind that has a position with y down.
    pub fn in_2d(kind: &'static str, position: Column<[f64; 2]>) -> Self {
        Self::new(kind, Position::Flat(position))
    }

    /// Any kind that has a position with y up.
    pub fn in_3d(kind: &'static str, position: Column<[f64; 3]>) -> Self {
        Self::new(kind, Position::Spatial(position))
    }

    /// Multiplies positions, as by the pixels in a tile. It must be finite and above 0, and is 1 by default.
    #[must_use]
    pub fn scale(self, scale: f64) -> Self {
        Self { scale, ..self }
    }

    /// Takes a longer move in one tick for a teleport. This is for a kit of your own that teleports within a step.
    /// The distance is in the game's units, and endless by default.
    #[must_use]
    pub fn snap_beyond(self, distance: f64) -> Self {
        Self { longest_glide: distance, ..self }
    }

    fn new(kind: &'static str, position: Position) -> Self {
        let longest_glide = f64::INFINITY;
        Self {
            kind,
            position,
            size: None,
            yaw: None,
            tilt: None,
            is_teleported: None,
            velocity: None,
            longest_glide,
            scale: 1.0,
        }
    }

    pub(crate) fn check(&self, world: &World) -> Result<(), Error> {
        let Self { kind, scale, longest_glide, .. } = *self;
        if !scale.is_finite() || scale <= 0.0 {
            return Err(Error::Invalid(format!("a scale must be finite and above 0, not {scale}")));
        }
        if longest_glide.is_nan() || longest_glide < 0.0 {
            return Err(Error::Invalid(format!("a distance must be 0 or more, not {longest_glide}")));
        }
        match self.position {
            Position::Flat(column) => world.column(kind, column).map(drop),
            Position::Spatial(column) => world.column(kind, column).map(drop),
        }
    }

    /// `None` if the entity is gone.
    pub(crate) fn read(&self, world: &World, entity: Entity) -> Option<Pose> {
        let corner = match self.position {
            Position::Flat(column) => DVec2::from(world.get(entity, column).ok()?).extend(0.0),
            Position::Spatial(column) => world.get(entity, column).ok()?.into(),
        };
        let size = self.size.map_or(Ok([0.0; 2]), |size| size(world, entity)).ok()?;
        let yaw = self.yaw.map_or(Ok(0.0), |yaw| yaw(world, entity)).ok()?;
        let tilt = self.tilt.map_or(Ok([0.0; 4]), |column| world.get(entity, column)).ok()?;
        let tilt = DQuat::from_array(Frame::new(tilt).rotation());
        Some(Pose { position: corner + DVec2::from(size).extend(0.0) / 2.0, yaw, tilt })
    }

    pub(crate) fn place(&self, pose: Pose, transform: Transform) -> Transform {
        let at = (pose.position * self.scale).as_vec3();
        let translation = match self.position {
            Position::Flat(_) => transform.translation.with_x(at.x).with_y(-at.y),
            Position::Spatial(_) => at,
        };
        // A platform's yaw grows without limit, and an `f32` would soon be too coarse for it.
        let turn = |_| pose.tilt.as_quat() * Quat::from_rotation_y((pose.yaw % std::f64::consts::TAU) as f32);
        Transform { translation, rotation: self.yaw.map_or(transform.rotation, turn), ..transform }
    }
}
