//! MXCSR, and on 32-bit x86 the x87 unit too, which there converts 64-bit integers.

use std::arch::asm;

/// Every exception is masked, and every flag raised.
const OURS: u32 = 0x1f80 | 0x3f;

pub(crate) struct State {
    mxcsr: u32,
    #[cfg(target_arch = "x86")]
    x87: [u32; 7],
}

#[inline]
pub(crate) fn is_ours() -> bool {
    read() == OURS
}

#[inline]
pub(crate) fn replace() -> State {
    let host = State {
        mxcsr: read(),
        #[cfg(target_arch = "x86")]
        x87: replace_x87(),
    };
    write(OURS);
    host
}

#[inline]
pub(crate) fn restore(host: &State) {
    write(host.mxcsr);
    #[cfg(target_arch = "x86")]
    // SAFETY: it loads what `fnstenv` stored. The clobbers keep the x87 stack empty, as it was then.
    unsafe {
        asm!("fldenv [{}]", in(reg) &raw const host.x87, clobber_abi("C"), options(nostack));
    }
}

#[inline]
fn read() -> u32 {
    let mut mxcsr = 0;
    // SAFETY: it stores four bytes in `mxcsr` and changes nothing else.
    unsafe { asm!("stmxcsr [{}]", in(reg) &raw mut mxcsr, options(nostack, preserves_flags)) };
    mxcsr
}

#[inline]
fn write(mxcsr: u32) {
    // SAFETY: it is ours or the host's, so no reserved bit is set. Our code runs only in the standard mode, which is the
    // one that the compiler assumes.
    unsafe { asm!("ldmxcsr [{}]", in(reg) &raw const mxcsr, options(nostack)) };
}

#[cfg(target_arch = "x86")]
fn replace_x87() -> [u32; 7] {
    let mut host = [0; 7];
    // SAFETY: it stores 28 bytes in `host`, and resets the unit to its standard mode. The clobbers keep its stack empty.
    unsafe { asm!("fnstenv [{}]", "fninit", in(reg) &raw mut host, clobber_abi("C"), options(nostack)) };
    host
}
