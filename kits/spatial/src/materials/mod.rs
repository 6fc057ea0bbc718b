//! Materials: what a surface does to a body on it. They are the registry `materials`, in 2D and in 3D.
//!
//! A level and its movers hold indexes into [`Materials`]. A controller decides how each value acts.

mod id;
mod palette;
mod registry;
mod settings;

pub use id::MaterialId;
pub use palette::Palette;
pub use registry::Materials;
pub use settings::Material;
