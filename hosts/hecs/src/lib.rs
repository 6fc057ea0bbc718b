//! Keeps the columns of a Lockstride game and the components of a hecs world in step.
