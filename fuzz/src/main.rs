//! Fuzzes the parsers and the services. The variable `FUZZ` names the target, and `fuzz/run` builds and runs them.

#![no_main]

mod games;
mod levels;
mod mutate;
mod records;
mod search;
mod services;
mod stock;
mod texts;

use std::sync::LazyLock;
use std::{env, fs};

use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};

struct Target {
    run: fn(&[u8]),
    seeds: fn() -> Vec<Vec<u8>>,
    /// Changes an input by its structure. Without an answer, libFuzzer changes its bytes.
    mutate: fn(&[u8], &mut fastrand::Rng) -> Option<Vec<u8>>,
}

static TARGET: LazyLock<Target> = LazyLock::new(|| match env::var("FUZZ").as_deref() {
    Ok("game") => Target { run: texts::game, seeds: texts::games, mutate: mutate::json },
    Ok("mod") => Target { run: texts::modded, seeds: texts::mods, mutate: mutate::json },
    Ok("script") => Target { run: texts::script, seeds: texts::scripts, mutate: mutate::json_line },
    Ok("rows") => Target { run: texts::rows, seeds: || vec![b"..H--X\n.@H...\n#/\\^^#".into()], mutate: |_, _| None },
    Ok("save") => Target { run: records::save, seeds: records::saves, mutate: records::overwrite },
    Ok("replay") => Target { run: records::replay, seeds: records::replays, mutate: records::overwrite },
    Ok("services") => Target { run: services::run, seeds: services::seeds, mutate: services::mutate },
    Ok("tiled") => Target { run: levels::tiles, seeds: || levels::seeds(&[".tmx", ".tmj"]), mutate: levels::mutate },
    Ok("ldtk") => Target { run: levels::tiles, seeds: || levels::seeds(&[".ldtk"]), mutate: levels::mutate },
    Ok("obj") => Target { run: levels::mesh, seeds: || levels::seeds(&[".obj"]), mutate: levels::mutate },
    Ok("gltf") => Target { run: levels::mesh, seeds: || levels::seeds(&[".gltf", ".glb"]), mutate: levels::mutate },
    Ok("search") => Target { run: search::run, seeds: search::seeds, mutate: mutate::json },
    other => panic!("FUZZ must name a target, and is {other:?}"),
});

fn write_seeds() {
    let Ok(folder) = env::var("FUZZ_SEED_INTO") else { return };
    for (index, seed) in (TARGET.seeds)().iter().enumerate() {
        fs::write(format!("{folder}/seed-{index}"), seed).expect("the corpus is writable");
    }
}

fuzz_target!(init: write_seeds(), |bytes: &[u8]| (TARGET.run)(bytes));

fuzz_mutator!(|bytes: &mut [u8], size: usize, most: usize, seed: u32| {
    let mut dice = fastrand::Rng::with_seed(seed.into());
    let changed = (dice.u8(..5) > 0).then(|| (TARGET.mutate)(&bytes[..size], &mut dice)).flatten();
    match changed.filter(|changed| changed.len() <= most) {
        Some(changed) => {
            bytes[..changed.len()].copy_from_slice(&changed);
            changed.len()
        }
        None => fuzzer_mutate(bytes, size, most),
    }
});
