//! Audio and game engines often turn on denormal flushing, which would change our results.
#![allow(unsafe_code)]

/// While it lives, this thread rounds to nearest and keeps denormals. The host's mode comes back when it is dropped.
pub(crate) struct StandardFloats(Option<cpu::Mode>);

impl StandardFloats {
    #[inline]
    pub(crate) fn enter() -> Self {
        let host = cpu::read();
        let differs = host & cpu::NON_STANDARD != 0;
        if differs {
            cpu::write(host & !cpu::NON_STANDARD);
        }
        Self(differs.then_some(host))
    }
}

impl Drop for StandardFloats {
    #[inline]
    fn drop(&mut self) {
        if let Some(host) = self.0 {
            cpu::write(host);
        }
    }
}

#[cfg(target_arch = "x86_64")]
mod cpu {
    use std::arch::asm;

    pub(super) type Mode = u32;
    /// In MXCSR: flush to zero, the rounding mode, and denormals are zero.
    pub(super) const NON_STANDARD: Mode = 1 << 15 | 3 << 13 | 1 << 6;

    pub(super) fn read() -> Mode {
        let mut mode = 0;
        // SAFETY: it stores four bytes in `mode` and changes nothing else.
        unsafe { asm!("stmxcsr [{}]", in(reg) &raw mut mode, options(nostack, preserves_flags)) };
        mode
    }

    pub(super) fn write(mode: Mode) {
        // SAFETY: `mode` is what the host had set, with no reserved bit changed. Our code runs only in the standard
        // mode, which is the one the compiler assumes.
        unsafe { asm!("ldmxcsr [{}]", in(reg) &raw const mode, options(nostack)) };
    }
}

#[cfg(target_arch = "aarch64")]
mod cpu {
    use std::arch::asm;

    pub(super) type Mode = u64;
    /// In FPCR: flush to zero, the rounding mode, and flush inputs to zero.
    pub(super) const NON_STANDARD: Mode = 1 << 24 | 3 << 22 | 1;

    pub(super) fn read() -> Mode {
        let mode;
        // SAFETY: it reads a register that user code may read, and changes nothing.
        unsafe { asm!("mrs {}, fpcr", out(reg) mode, options(nostack, preserves_flags)) };
        mode
    }

    pub(super) fn write(mode: Mode) {
        // SAFETY: `mode` is what the host had set, with no reserved bit changed. Our code runs only in the standard
        // mode, which is the one the compiler assumes.
        unsafe { asm!("msr fpcr, {}", in(reg) mode, options(nostack)) };
    }
}

/// WebAssembly has no such mode, and other CPUs are not supported.
#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
mod cpu {
    pub(super) type Mode = u32;
    pub(super) const NON_STANDARD: Mode = 1;

    pub(super) fn read() -> Mode {
        0
    }

    pub(super) fn write(_: Mode) {}
}

#[cfg(all(test, any(target_arch = "x86_64", target_arch = "aarch64")))]
mod tests {
    use std::hint::black_box;

    use super::*;

    #[test]
    fn flushing_is_off_inside_and_back_on_after() {
        let halved = || black_box(black_box(f64::MIN_POSITIVE) / 2.0).to_bits();
        let standard = cpu::read();
        cpu::write(standard | if cfg!(target_arch = "x86_64") { 1 << 15 } else { 1 << 24 });
        let before = halved();
        let guard = StandardFloats::enter();
        let inside = halved();
        drop(guard);
        let after = halved();
        cpu::write(standard);
        assert_eq!([before, inside, after], [0, 1 << 51, 0]);
    }
}
