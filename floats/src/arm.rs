//! FPSCR holds the mode, the traps and the sticky flags. A target with no VFP cannot assemble this, and is not supported.

use std::arch::asm;

/// Default NaNs, flush to zero, the rounding mode, and the six traps.
const NON_STANDARD: u32 = 0xf << 22 | 0x9f << 8;
const FLAGS: u32 = 0x9f;

pub(crate) struct State(u32);

#[inline]
pub(crate) fn is_ours() -> bool {
    read() & (NON_STANDARD | FLAGS) == FLAGS
}

#[inline]
pub(crate) fn replace() -> State {
    let host = read();
    restore(&State(host & !NON_STANDARD | FLAGS));
    State(host)
}

#[inline]
pub(crate) fn restore(state: &State) {
    // SAFETY: it is the host's, with no reserved bit changed. Our code runs only in the standard mode, which is the one
    // that the compiler assumes.
    unsafe { asm!("vmsr fpscr, {}", in(reg) state.0, options(nostack)) };
}

#[inline]
fn read() -> u32 {
    let fpscr;
    // SAFETY: it reads a register that user code may read, and changes nothing.
    unsafe { asm!("vmrs {}, fpscr", out(reg) fpscr, options(nostack, preserves_flags)) };
    fpscr
}
