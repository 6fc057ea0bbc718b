//! Lockstride beside other character controllers: the same levels, starts and inputs, on one thread, in one run.

mod platformer;
mod rapier_2d;
#[path = "../../timing.rs"]
mod timing;

fn main() {
    platformer::compare();
}
