//! Plays each scene and example at each vector width, and prints a line for it, which every target must agree on.

use lockstride::{Game, Name, Playback, Recording, Replay, Save, Simd, Value};
use lockstride_portable::{TICKS, scenes};
use lockstride_scenes::examples;

const WIDTHS: &[Simd] = if cfg!(any(target_arch = "x86", target_arch = "x86_64")) {
    &[Simd::Auto, Simd::UpTo256, Simd::UpTo128, Simd::Off]
} else {
    &[Simd::Auto]
};

fn main() {
    std::panic::set_hook(Box::new(|panic| print(&panic.to_string())));
    for scene in scenes() {
        let load = || scene.game().unwrap_or_else(|error| panic!("{error}"));
        compare(scene.name, TICKS, &load, &|game| scene.step(game).unwrap_or_else(|error| panic!("{error}")));
    }
    for example in examples::all() {
        let step = |game: &mut Game| {
            example.step(game);
            Vec::new()
        };
        compare(example.name, example.script_end() + TICKS, &|| example.game(), &step);
    }
}

/// Plays a tick, and returns what the services answered.
type Step<'a> = &'a dyn Fn(&mut Game) -> Vec<Value>;

fn compare(name: &str, ticks: u64, load: &dyn Fn() -> Game, step: Step) {
    let lines: Vec<_> = WIDTHS.iter().map(|simd| play(ticks, load, step, *simd)).collect();
    assert!(lines.iter().all(|line| *line == lines[0]), "{name} at {WIDTHS:?}: {lines:#?}");
    print(&format!("{name}: {}", lines[0]));
}

/// The recording holds a hash of every tick and its events, and saves. So equal bytes mean that all of those are equal.
fn play(ticks: u64, load: &dyn Fn() -> Game, step: Step, simd: Simd) -> String {
    let mut settings = Recording::default();
    settings.hash_every = 1;
    let mut game = load();
    game.set_simd(simd);
    game.start_recording(settings).expect("the settings are sound");
    let answers: Value = (0..ticks).flat_map(|_| step(&mut game)).collect();
    let recording = game.stop_recording();
    let hash = game.hash();

    let mut copy = load();
    let replay = Replay::read("replay", &recording).expect("it was just written");
    let mut playback = Playback::new(&replay, &mut copy).expect("it is of this game");
    playback.seek(&mut copy, TICKS / 4).expect("it has that tick");
    assert_eq!(playback.divergence(), None);
    let save = Save::read("save", &game.save().to_bytes()).expect("it was just written");
    copy.load_save(&save).expect("it is of this game");
    assert_eq!(copy.hash(), hash);

    let fingerprint = game.fingerprint();
    let replay = Name::new(&recording.into_iter().map(char::from).collect::<String>()).to_bits();
    let answers = Name::new(&answers.to_string()).to_bits();
    format!("fingerprint {fingerprint:016x}, hash {hash:016x}, replay {replay:016x}, answers {answers:016x}")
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
