use lockstride_engine::{Error, StandardFloats, math};
use lockstride_spatial::layers::Ignores;

use super::tolerances::SKIN;
use crate::geometry::Hull;
use crate::{Frame, Geometry, View};

/// The size of a capsule, and what it can walk on. Lengths are in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// From 0.01 to 100. A thinner capsule takes more substeps for the same move, and so more time.
    pub radius: f64,
    /// From twice the radius to 1,000.
    pub height: f64,
    /// The steepest walkable slope, inclusive: from 0 to 85 degrees.
    pub max_slope: f64,
    /// The highest step that it walks up, from 0 to its height. Its round foot rides over lower lips even at 0.
    pub step_height: f64,
    /// The deepest step that it walks down without falling, from 0 to its height. Too little makes it hop down stairs.
    pub snap: f64,
}

impl Default for Settings {
    fn default() -> Self {
        Self { radius: 0.3, height: 1.8, max_slope: 45.0, step_height: 0.35, snap: 0.35 }
    }
}

/// Moves bodies of one size, that have one up and ignore the same layers. It holds nothing of any body, so one serves a whole
/// crowd on any number of threads.
#[derive(Clone, Copy, Debug)]
pub struct Mover {
    /// With the skin.
    pub(super) hull: Hull,
    /// Also the least y of a walkable normal.
    pub(super) cos_max_slope: f32,
    /// Also the rise of the steepest walkable slope in a metre.
    pub(super) tan_max_slope: f32,
    pub(super) step_height: f32,
    pub(super) snap: f32,
    /// The longest substep. It is short enough for the foot to find support on every tread of a stair.
    pub(super) max_substep: f32,
    pub(super) frame: Frame,
    pub(super) ignores: Ignores,
}

impl Mover {
    /// A mover with these settings.
    ///
    /// # Errors
    /// [`Error::Invalid`] if one is out of its range.
    pub fn new(settings: &Settings) -> Result<Self, Error> {
        let _floats = StandardFloats::enter();
        let Settings { radius, height, max_slope, step_height, snap } = *settings;
        let ranges = [
            ("radius", radius, 0.01, 100.0),
            ("height", height, 2.0 * radius, 1000.0),
            ("maxSlope", max_slope, 0.0, 85.0),
            ("stepHeight", step_height, 0.0, height),
            ("snap", snap, 0.0, height),
        ];
        if let Some((name, value, least, most)) =
            ranges.iter().find(|(_, value, min, max)| !(min..=max).contains(&value))
        {
            return Err(Error::Invalid(format!("`{name}` must be from {least} to {most}, not {value}")));
        }
        // A hundredth of a degree makes the limit inclusive, however a slope's corners were rounded.
        let (sin, cos) = libm::sincos((max_slope + 0.01).to_radians());
        let hull = Hull::new(radius as f32 + SKIN, height as f32);
        let tan_max_slope = (sin / cos) as f32;
        Ok(Self {
            hull,
            cos_max_slope: cos as f32,
            tan_max_slope,
            step_height: step_height as f32,
            snap: snap as f32,
            max_substep: max_substep(hull, tan_max_slope),
            frame: Frame::UPRIGHT,
            ignores: Ignores::NONE,
        })
    }

    /// The same mover at another height, as for crouching. It is never less than a ball.
    #[must_use]
    #[inline]
    pub fn with_height(self, height: f32) -> Self {
        Self { hull: Hull::new(self.hull.radius, math::min(height, 1000.0)), ..self }
    }

    /// The same mover at another size, with its step height and its snap times a `scale`. The size is kept within the ranges of
    /// the [`Settings`].
    #[must_use]
    #[inline]
    pub fn with_size(self, radius: f32, height: f32, scale: f32) -> Self {
        let hull = Hull::new(math::clamp(radius, 0.01, 100.0) + SKIN, math::min(height, 1000.0));
        let max_substep = max_substep(hull, self.tan_max_slope);
        Self { hull, step_height: self.step_height * scale, snap: self.snap * scale, max_substep, ..self }
    }

    /// The same mover for a body with another up. It takes and gives all on the axes of the frame: see [`Body::to_local`].
    ///
    /// [`Body::to_local`]: super::Body::to_local
    #[must_use]
    #[inline]
    pub fn in_frame(self, frame: Frame) -> Self {
        Self { frame, ..self }
    }

    /// The same mover for a body that passes through some layers.
    #[must_use]
    #[inline]
    pub fn ignoring(self, ignores: Ignores) -> Self {
        Self { ignores, ..self }
    }

    /// The frame that it moves bodies in.
    #[inline]
    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    /// The layers that its bodies pass through.
    #[inline]
    pub fn ignores(&self) -> &Ignores {
        &self.ignores
    }

    /// The geometry as its bodies meet it.
    #[inline]
    pub fn view<'a>(&'a self, geometry: &'a Geometry) -> View<'a> {
        geometry.view().in_frame(&self.frame).ignoring(&self.ignores)
    }

    /// Whether a surface with this normal can be walked on.
    #[inline]
    pub fn is_walkable(&self, normal: [f32; 3]) -> bool {
        normal[1] >= self.cos_max_slope
    }
}

/// Well under a radius, so that no surface gets past the axis in one substep and pushes from the wrong side.
#[inline]
fn max_substep(hull: Hull, tan_max_slope: f32) -> f32 {
    0.4 * hull.radius / math::max(tan_max_slope, 1.0)
}
