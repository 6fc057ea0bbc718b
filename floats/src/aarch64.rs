//! FPCR holds the mode and the traps, and FPSR the sticky flags.

use std::arch::asm;

/// Default NaNs, flush to zero, the rounding mode, the six traps, and the three bits of the alternate behaviour.
const NON_STANDARD: u64 = 0xf << 22 | 0x9f << 8 | 0b111;
const FLAGS: u64 = 0x9f;

pub(crate) struct State {
    control: u64,
    status: u64,
}

#[inline]
pub(crate) fn is_ours() -> bool {
    let State { control, status } = read();
    control & NON_STANDARD == 0 && status & FLAGS == FLAGS
}

#[inline]
pub(crate) fn replace() -> State {
    let host = read();
    restore(&State { control: host.control & !NON_STANDARD, status: host.status | FLAGS });
    host
}

#[inline]
pub(crate) fn restore(state: &State) {
    // SAFETY: both are the host's, with no reserved bit changed. Our code runs only in the standard mode, which is the
    // one that the compiler assumes.
    unsafe { asm!("msr fpcr, {}", "msr fpsr, {}", in(reg) state.control, in(reg) state.status, options(nostack)) };
}

#[inline]
fn read() -> State {
    let control;
    let status;
    // SAFETY: it reads registers that user code may read, and changes nothing.
    unsafe {
        asm!("mrs {}, fpcr", "mrs {}, fpsr", out(reg) control, out(reg) status, options(nostack, preserves_flags))
    };
    State { control, status }
}
