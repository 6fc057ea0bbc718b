//! The guard, seen through glibc's `fenv.h`, which is the same on every CPU.
#![cfg(all(target_os = "linux", target_env = "gnu"))]
#![cfg(any(target_arch = "x86", target_arch = "x86_64", target_arch = "arm", target_arch = "aarch64"))]
#![allow(unsafe_code)]

use std::hint::black_box;

use lockstride_floats::StandardFloats;

const IS_X86: bool = cfg!(any(target_arch = "x86", target_arch = "x86_64"));
const UPWARD: i32 = if IS_X86 { 0x800 } else { 0x40_0000 };
const ALL_EXCEPTIONS: i32 = if IS_X86 { 0x3d } else { 0x1f };
const FLUSH_TO_ZERO: u32 = if IS_X86 { 1 << 15 } else { 1 << 24 };
/// Which word of a `fenv_t` has that bit.
const CONTROL: usize = if cfg!(target_arch = "x86_64") {
    7
} else if IS_X86 {
    3
} else {
    0
};

// SAFETY: these are glibc's signatures, and its `fenv_t` has at most eight words.
#[link(name = "m")]
unsafe extern "C" {
    safe fn fegetenv(environment: &mut [u32; 8]) -> i32;
    safe fn fesetenv(environment: &[u32; 8]) -> i32;
    safe fn fegetround() -> i32;
    safe fn fesetround(mode: i32) -> i32;
    safe fn fegetexcept() -> i32;
    safe fn feenableexcept(exceptions: i32) -> i32;
    safe fn feclearexcept(exceptions: i32) -> i32;
    safe fn fetestexcept(exceptions: i32) -> i32;
}

fn environment() -> [u32; 8] {
    let mut environment = [0; 8];
    fegetenv(&mut environment);
    environment
}

fn divide(a: f64, b: f64) -> u64 {
    black_box(black_box(a) / black_box(b)).to_bits()
}

#[test]
fn flushing_and_rounding_are_standard_inside_and_the_hosts_after() {
    let results = || [divide(f64::MIN_POSITIVE, 2.0), divide(1.0, 3.0)];
    let standard = environment();
    let mut flushing = standard;
    flushing[CONTROL] |= FLUSH_TO_ZERO;
    fesetenv(&flushing);
    fesetround(UPWARD);

    let guard = StandardFloats::enter();
    drop(StandardFloats::enter());
    let inside = results();
    drop(guard);
    let after = (results(), fegetround());
    fesetenv(&standard);

    assert_eq!(inside, [1 << 51, 0x3fd5_5555_5555_5555]);
    assert_eq!(after, ([0, 0x3fd5_5555_5555_5556], UPWARD));
}

#[test]
fn nothing_traps_inside_and_the_traps_come_back() {
    let standard = environment();
    feclearexcept(ALL_EXCEPTIONS);
    // Most ARM CPUs have no traps, and ignore this.
    feenableexcept(ALL_EXCEPTIONS);
    let traps = fegetexcept();

    let guard = StandardFloats::enter();
    let nan = f64::from_bits(divide(0.0, 0.0));
    let inside = (black_box(black_box(nan) as i64), divide(1.0, 0.0));
    drop(guard);
    let after = fegetexcept();
    fesetenv(&standard);

    assert_eq!(inside, (0, f64::INFINITY.to_bits()));
    assert_eq!(after, traps);
}

#[test]
fn the_hosts_sticky_flags_are_kept_and_none_is_added() {
    feclearexcept(ALL_EXCEPTIONS);
    divide(1.0, 0.0);
    let before = fetestexcept(ALL_EXCEPTIONS);

    let guard = StandardFloats::enter();
    divide(0.0, 0.0);
    divide(1.0, 3.0);
    drop(guard);

    assert_eq!(before.count_ones(), 1);
    assert_eq!(fetestexcept(ALL_EXCEPTIONS), before);
}
