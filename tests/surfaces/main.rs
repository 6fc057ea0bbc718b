//! Where materials are: on tiles, shapes, movers and triangles, and what queries and solvers say of them.

mod edits;
mod meshes;
mod rows;
mod selectors;
mod solids;
mod support;
