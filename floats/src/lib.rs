//! Hosts flush denormals, round in other ways and unmask floating-point traps. The first two would change our results.
//! The last would end the process, since kernels compute infinities and NaNs in lanes that they then discard.
#![allow(unsafe_code)]

#[cfg(all(target_arch = "x86", not(target_feature = "sse2")))]
compile_error!("Lockstride needs SSE2 on 32-bit x86, since x87 arithmetic rounds differently");

#[cfg(not(any(target_pointer_width = "64", target_arch = "x86", target_arch = "arm", target_arch = "wasm32")))]
compile_error!("the 32-bit targets of Lockstride are x86 with SSE2, ARM with VFP, and wasm32");

#[cfg_attr(any(target_arch = "x86", target_arch = "x86_64"), path = "x86.rs")]
#[cfg_attr(target_arch = "aarch64", path = "aarch64.rs")]
#[cfg_attr(target_arch = "arm", path = "arm.rs")]
mod cpu;

use std::marker::PhantomData;

/// While it lives, this thread rounds to nearest, keeps denormals and traps nothing. When it is dropped, the host's mode
/// comes back, and so do its sticky exception flags.
///
/// Every call that loads, steps or queries a game holds one of its own. Hold one yourself around the small helpers
/// that are inlined into your code, if your thread is in another mode.
#[must_use = "the host's mode comes back as soon as this is dropped"]
pub struct StandardFloats {
    /// `None` inside another guard, which leaves this one nothing to do.
    host: Option<cpu::State>,
    not_send: PhantomData<*const ()>,
}

impl StandardFloats {
    /// Puts this thread in the standard mode.
    #[inline]
    pub fn enter() -> Self {
        // Writing the state is slow. Ours has every sticky flag raised, so no arithmetic changes it, and a guard inside
        // another only has to read it.
        Self { host: (!cpu::is_ours()).then(cpu::replace), not_send: PhantomData }
    }
}

impl Drop for StandardFloats {
    #[inline]
    fn drop(&mut self) {
        if let Some(host) = &self.host {
            cpu::restore(host);
        }
    }
}
