//! A host that flushes denormals to zero, as audio libraries make it.
#![cfg(target_arch = "x86_64")]
#![allow(unsafe_code)]

use std::hint::black_box;

use crate::support::*;

const STANDARD: u32 = 0x1f80;
const FLUSHING: u32 = STANDARD | 1 << 15 | 1 << 6;

fn set_mode(mode: u32) {
    // SAFETY: both modes mask every exception and set no reserved bit, and the test's own code does no other maths.
    unsafe { std::arch::asm!("ldmxcsr [{}]", in(reg) &raw const mode, options(nostack)) };
}

#[test]
fn a_flushing_host_gets_the_same_hash_and_keeps_its_mode() {
    let crafts = json!({ "kind": "craft", "count": 9000, "position": [0, 0], "velocity": [1e-307, 0] });
    let scene = json!({ "kits": [{ "id": "arena" }], "entities": [crafts] });
    let play = |mode| {
        set_mode(mode);
        let mut game = load(&scene);
        game.set_threads(2).unwrap();
        run(&mut game, 3);
        game.load_save(&stored(&game)).unwrap();
        run(&mut game, 3);
        let halved = black_box(black_box(f64::MIN_POSITIVE) / 2.0).to_bits();
        set_mode(STANDARD);
        assert_eq!(halved == 0, mode == FLUSHING);
        assert!(game["craft"][lockstride::arena::craft::POSITION].iter().all(|[x, _]| x.is_subnormal()));
        game.hash()
    };
    assert_eq!(play(FLUSHING), play(STANDARD));
}
