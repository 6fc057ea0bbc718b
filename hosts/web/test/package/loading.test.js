import assert from "node:assert/strict";
import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { load, LockstrideError } from "lockstride";
import * as flat from "lockstride/2d";
import * as loaders from "lockstride/loaders";

import { serve } from "../../scripts/serve.js";
import { crowdText, folderWith, lockstride, needsModule, ROOT, runNatively, steps } from "../support.js";

const STORY = join(ROOT, "hosts/story/game.json");
const JETPACK = join(ROOT, "examples/mods/jetpack.json");
const POSITION = "character.position@1";
const WITH_LOADERS = needsModule("loaders");

test("paths, URLs and texts load the same game", async (t) => {
  const server = await serve(ROOT);
  t.after(server.close);
  const text = (path) => ({ text: readFileSync(path, "utf8") });
  const games = [
    await load(STORY, { mods: [JETPACK] }),
    await load(`${server.url}hosts/story/game.json`, { mods: [new URL("examples/mods/jetpack.json", server.url)] }),
    await load(text(STORY), { mods: [text(JETPACK)] }),
    await load(STORY),
  ];
  assert.deepEqual(
    games.map((game) => game.fingerprint() === games[0].fingerprint()),
    [true, true, true, false],
  );
  await assert.rejects(load(`${server.url}none.json`), /none\.json: cannot be read: the server answers 404/);
});

test("it has every kit that the command line has", async () => {
  const ids = JSON.parse(lockstride(["schema", "--emit", "json-schema"]).match(/\[[^[\]]*"arena"[^[\]]*]/)[0]);
  assert.ok(ids.includes("physics.platformer"));
  const sensing = [{ id: "physics.platformer" }, { id: "sensors", config: { rays: {} } }];
  for (const id of ids) await load({ text: JSON.stringify({ kits: id === "sensors" ? sensing : [{ id }] }) });
});

test("the 2D module plays as the whole one does, and lacks the 3D kits", needsModule("2d"), async () => {
  for (const source of [{ text: crowdText(500) }, join(ROOT, "examples/asteroids.game.json")]) {
    const games = [await flat.load(source), await load(source)];
    games.forEach((game) => steps(game, 100));
    assert.equal(games[0].hash(), games[1].hash());
  }
  await assert.rejects(flat.load(STORY), /unknown kit `character.third_person`/);
});

test("faults and warnings have their places", async () => {
  const mod = {
    name: "moon.json",
    text: '{ "id": "moon",\n"data": { "movementModes": [{ "id": "a", "gravty": 1 }] } }',
  };
  const error = await load(STORY, { mods: [mod] }).catch((thrown) => thrown);
  assert.ok(error instanceof LockstrideError);
  const message = "unknown key `gravty`; did you mean `gravity`?";
  assert.deepEqual(error.faults, [
    { file: "moon.json", line: 2, column: 42, path: "data.movementModes[0].gravty", message },
  ]);

  const hooks = [{ id: "no", hook: "character.mode", match: { to: "nowhere" }, cancel: true }];
  const { warnings } = await load(STORY, { mods: [{ text: JSON.stringify({ id: "odd", hooks }) }] });
  assert.deepEqual(
    warnings.map(({ file }) => file),
    ["mod 1"],
  );
});

test("a wrong call says what is wrong, and changes nothing", async () => {
  const game = await load(STORY);
  const player = game.find("player");
  const hash = game.hash();
  const cycle = [];
  cycle.push(cycle);
  const calls = [
    [() => game.find("plyer"), "unknown", /did you mean `player`/],
    [() => game.find(7), "invalid", /a name must be a string, not 7/],
    [() => game.despawn("player"), "invalid", /an entity must be a number/],
    [() => game.despawn(player + 0.5), "invalid", /whole number/],
    [() => game.despawn(12345), "stale", /does not exist/],
    [() => game.column("character.position"), "unknown", /did you mean `character.position@1`/],
    [() => game.column("entity.handle@1"), "invalid", /which kind/],
    [() => game.setAction(player, "jump", NaN), "invalid", /finite/],
    [() => game.setAction(player, "jump"), "invalid", /must be a number, not undefined/],
    [() => game.setInput(player, { buttons: -1 }), "invalid", /64 bits/],
    [() => game.setInput(player, { jump: 1 }), "invalid", /no `jump`/],
    [() => game.setInput(player, { axes: Array(9).fill(0) }), "invalid", /at most 8/],
    [() => game.setInputs("character", []), "invalid", /0 inputs/],
    [() => game.setNumbers(player, POSITION, [1, 2]), "invalid", /holds 3 numbers/],
    [() => game.write(POSITION, new Float32Array(6)), "invalid", /takes a Float64Array/],
    [() => game.write(POSITION, new Float64Array(3), { firstRow: 2 ** 32 }), "invalid", /the table has 1/],
    [() => game.spawn({ kind: "character", position: [0, Infinity, 0] }), "invalid", /JSON cannot hold Infinity/],
    [() => game.spawn({ kind: "character", postion: [0, 0, 0] }), "faults", /did you mean `position`/],
    [() => game.spawn({ kind: "character", count: 5000 }), "full", /capacity/],
    [() => game.call("character.control.setMode", cycle), "invalid", /holds itself/],
    [() => game.events("character.landd"), "unknown", /did you mean `character.landed`/],
    [() => game.tap("character.mod", "id", () => null), "unknown", /did you mean/],
    [() => game.loadSave(new Uint8Array(40)), "faults", /save/],
    [() => game.startRecording({ hashEvery: 0 }), "invalid", /at least 1/],
  ];
  for (const [call, code, message] of calls) assert.throws(call, { name: "LockstrideError", code, message });
  assert.equal(game.hash(), hash);
  await assert.rejects(load('{ "kits": [] }'), /give the text/);
  await assert.rejects(load(STORY, { wasm: STORY }), /game\.json cannot be loaded/);
});

test("the packed and the plain module play alike, by path and compiled", async () => {
  const hashes = [];
  for (const name of ["lockstride.wasm", "lockstride.plain.wasm"]) {
    const url = new URL(import.meta.resolve(`lockstride/${name}`));
    for (const wasm of [url, await WebAssembly.compile(readFileSync(url))]) {
      const game = await load(STORY, { wasm });
      steps(game, 10);
      hashes.push(game.hash());
    }
  }
  assert.equal(new Set(hashes).size, 1);
});

test("a damaged module is refused", async () => {
  const bytes = readFileSync(new URL(import.meta.resolve("lockstride/lockstride.wasm")));
  const damaged = await WebAssembly.compile(bytes.fill(0xff, bytes.length >> 1));
  for (const wasm of [damaged, {}]) await assert.rejects(load(STORY, { wasm }), { code: "invalid", message: /module/ });
});

test("a game that runs out of memory stops, and others go on", async () => {
  const small = await load({ text: crowdText(5000) }, { maxMemory: 16 << 20 });
  const other = await load(STORY);
  assert.throws(() => Array.from({ length: 100 }, () => small.snapshot()), { code: "stopped", message: /maxMemory/ });
  assert.throws(() => small.step(), { code: "stopped" });
  other.step();
  assert.equal(other.tick(), 1);
});

test("a level file says which entry point reads it", async () => {
  await assert.rejects(load(join(ROOT, "examples/crowd.game.json")), /lockstride\/loaders/);
});

for (const name of ["crowd", "town"]) {
  test(`the ${name} loads its level file, and comes to the native hash`, WITH_LOADERS, async () => {
    const game = await loaders.load(join(ROOT, `examples/${name}.game.json`));
    steps(game, 20);
    assert.equal(game.hash(), runNatively([`examples/${name}.game.json`, "--ticks", "20"]).hash);
  });
}

test("a level file comes from a server or from memory", WITH_LOADERS, async (t) => {
  const name = "a #1%.obj";
  const mesh = "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3\n";
  const text = JSON.stringify({ kits: [{ id: "physics.world" }], level: { file: `./${name}` } });
  const server = await serve(folderWith({ "game.json": text, "a%20%231%25.obj": mesh }));
  t.after(server.close);
  assert.equal((await loaders.load(`${server.url}game.json`)).triangles().length, 9);
  assert.equal((await loaders.load({ text }, { files: { [name]: mesh } })).triangles().length, 9);
  await assert.rejects(loaders.load({ text }), /not among the `files`/);
});

test("no link leads a glTF buffer out of its folder, and no path leads out of `confine`", WITH_LOADERS, async () => {
  const game = (file) => JSON.stringify({ kits: [{ id: "physics.world" }], level: { file } });
  const model = JSON.stringify({
    asset: { version: "2.0" },
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: "VEC3" }],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    buffers: [{ byteLength: 36, uri: "a.bin" }],
  });
  const corners = new Uint8Array(new Float32Array([0, 0, 0, 1, 0, 0, 0, 0, 1]).buffer);
  const outside = folderWith({ "a.bin": corners, "a.gltf": model });
  const folder = folderWith({ "own.json": game("a.gltf"), "a.gltf": model, "far.json": game(join(outside, "a.gltf")) });
  symlinkSync(join(outside, "a.bin"), join(folder, "a.bin"));
  await assert.rejects(loaders.load(join(folder, "own.json")), /a\.bin.*folder/);
  assert.equal((await loaders.load(join(folder, "far.json"))).triangles().length, 9);
  assert.equal((await loaders.load(join(folder, "far.json"), { confine: outside })).triangles().length, 9);
  await assert.rejects(loaders.load(join(folder, "far.json"), { confine: folder }), /lies outside/);
});
