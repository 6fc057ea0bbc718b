//! Plays every example at each vector width, and prints one line for each example, which every target must agree on.

use lockstride::{Name, Playback, Recording, Replay, Save, Simd};
use lockstride_scenes::examples::{self, Example};

const TICKS: u64 = 10_000;
const WIDTHS: &[Simd] = if cfg!(any(target_arch = "x86", target_arch = "x86_64")) {
    &[Simd::Auto, Simd::UpTo256, Simd::UpTo128, Simd::Off]
} else {
    &[Simd::Auto]
};

fn main() {
    std::panic::set_hook(Box::new(|panic| print(&panic.to_string())));
    for example in examples::all() {
        let lines: Vec<_> = WIDTHS.iter().map(|simd| play(&example, *simd)).collect();
        assert!(lines.iter().all(|line| *line == lines[0]), "at {WIDTHS:?}: {lines:#?}");
        print(&lines[0]);
    }
}

/// The recording holds a hash of every tick and its events, and saves. So equal bytes mean that all of those are equal.
fn play(example: &Example, simd: Simd) -> String {
    let (mut game, mut settings) = (example.game(), Recording::default());
    settings.hash_every = 1;
    game.set_simd(simd);
    game.start_recording(settings).expect("the settings are sound");
    // Its rings, its well and its orbit would show the least difference in a sine.
    let ticks = if example.name == "fortress" { 10 * TICKS } else { TICKS };
    (0..ticks).for_each(|_| example.step(&mut game));
    let (bytes, hash) = (game.stop_recording(), game.hash());

    let (mut twin, replay) = (example.game(), Replay::read("replay", &bytes).expect("it was just written"));
    let mut playback = Playback::new(&replay, &mut twin).expect("it is of this game");
    playback.seek(&mut twin, ticks - 900).expect("it has that tick");
    assert_eq!(playback.divergence(), None);
    twin.load_save(&Save::read("save", &game.save().to_bytes()).expect("it was just written"))
        .expect("it is of this game");
    assert_eq!(twin.hash(), hash);

    let text: String = bytes.iter().copied().map(char::from).collect();
    let (name, fingerprint, replay) = (example.name, game.fingerprint(), Name::new(&text).to_bits());
    format!("{name}: fingerprint {fingerprint:016x}, hash {hash:016x}, replay {replay:016x}")
}

#[cfg(not(target_family = "wasm"))]
fn print(line: &str) {
    println!("{line}");
}

#[cfg(target_family = "wasm")]
#[allow(unsafe_code)]
fn print(line: &str) {
    // SAFETY: run.mjs gives this function, which only reads so many bytes from there.
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        safe fn line_out(start: *const u8, length: usize);
    }
    line_out(line.as_ptr(), line.len());
}
