//! The kit `sensors`, through the public API.

mod config;
mod determinism;
mod oracle;
mod rays_2d;
mod rays_3d;
mod support;
mod windows;
