//! WebAssembly has one mode. On a CPU with no module of its own, the host must keep to the standard one.

pub(crate) struct State;

#[inline]
pub(crate) fn is_ours() -> bool {
    true
}

#[inline]
pub(crate) fn replace() -> State {
    State
}

#[inline]
pub(crate) fn restore(_: &State) {}
