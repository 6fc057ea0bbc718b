import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { load } from "lockstride";

import { crowdText, folderWith, lockstride, ROOT, runNatively, steps } from "../support.js";

const POSITION = "character.position@1";
const STORY = join(ROOT, "hosts/story/game.json");
const TYPES = ["u8", "i8", "u16", "i16", "u32", "i32", "u64", "i64", "f32", "f64", "entity"];

test("a crowd comes to the native hash", async () => {
  const folder = folderWith({ "crowd.json": crowdText(2000) });
  const game = await load(join(folder, "crowd.json"));
  steps(game, 300);
  assert.equal(game.hash(), runNatively(["crowd.json", "--ticks", "300"], folder).hash);
});

for (const [name, ticks] of Object.entries({ parkour: 2400, retake: 600, asteroids: 600, court: 600, fortress: 600 })) {
  test(`the example ${name} comes to the native hash`, async () => {
    const file = `examples/${name}.game.json`;
    const script = `examples/${name}.script.jsonl`;
    const isScripted = ["parkour", "retake"].includes(name);
    const lines = isScripted ? readFileSync(join(ROOT, script), "utf8").trim().split("\n").map(JSON.parse) : [];
    const game = await load(join(ROOT, file));
    for (let tick = 0; tick < ticks; tick++) {
      for (const { input = {}, call, args } of lines.filter((line) => line.tick === tick)) {
        for (const [action, value] of Object.entries(input)) game.setAction(game.find("player"), action, value);
        if (call) game.call(call, args);
      }
      game.step();
    }
    const native = runNatively([file, "--ticks", String(ticks), ...(isScripted ? ["--script", script] : [])]);
    assert.equal(game.hash(), native.hash);
  });
}

test("every type of column has its typed array", async () => {
  const columns = TYPES.map((type) => ({ name: `game.${type}@1`, kind: "thing", type, width: 2 }));
  const file = {
    kits: [{ id: "arena" }],
    schema: { kinds: ["thing"], columns },
    entities: [{ kind: "thing", count: 3 }],
  };
  const game = await load({ text: JSON.stringify(file) });
  const names = TYPES.map((type) => game.column(`game.${type}@1`).constructor.name.replace("Array", ""));
  assert.equal(names.join(), "Uint8,Int8,Uint16,Int16,Uint32,Int32,BigUint64,BigInt64,Float32,Float64,BigUint64");

  const [, second, third] = game.column("entity.handle@1", "thing");
  game.write("game.i64@1", BigInt64Array.of(-(2n ** 62n) - 1n, 7n), { firstRow: 1 });
  game.setNumbers(third, "game.i64@1", [-3, 4n]);
  assert.deepEqual([...game.column("game.i64@1")], [0n, 0n, -(2n ** 62n) - 1n, 7n, -3n, 4n]);
  assert.deepEqual([...game.value(second, "game.i64@1")], [-(2n ** 62n) - 1n, 7n]);
});

test("a number of any exponent is read as the nearest float", async () => {
  const texts = Array.from({ length: 631 }, (_, index) => `1.234567890123456789e${index - 323}`);
  const schema = { kinds: ["thing"], columns: [{ name: "game.number@1", kind: "thing", type: "f64" }] };
  const entities = texts.map((text) => `{ "kind": "thing", "columns": { "game.number@1": ${text} } }`);
  const game = await load({ text: `{ "kits": [], "schema": ${JSON.stringify(schema)}, "entities": [${entities}] }` });
  assert.deepEqual([...game.column("game.number@1")], texts.map(Number));
});

test("spawning and despawning move rows and the epoch", async () => {
  const game = await load(STORY);
  const player = game.find("player");
  const epoch = game.epoch();
  const [twin] = game.spawn({ name: "twin", kind: "character", position: Float64Array.of(-0, 2, 3) });
  assert.deepEqual([game.nameOf(twin), game.locate(twin)], ["twin", { kind: "character", row: 1 }]);
  game.despawn(player);
  assert.notEqual(game.epoch(), epoch);
  assert.deepEqual([...game.column(POSITION)], [-0, 2, 3]);
  assert.throws(() => game.locate(player), { code: "stale" });
});

test("the three ways to set input agree", async () => {
  const ways = [
    (game, player) => ["move_y", "sprint"].forEach((action) => game.setAction(player, action, true)),
    (game, player) => game.setInput(player, { buttons: 2, axes: [0, 1] }),
    (game) => game.setInputs("character", [{ buttons: 2n, axes: Float32Array.of(0, 1) }]),
    () => {},
  ];
  const hashes = [];
  for (const way of ways) {
    const game = await load(STORY);
    way(game, game.find("player"));
    steps(game, 20);
    hashes.push(game.hash());
  }
  assert.deepEqual(
    hashes.map((hash) => hash === hashes[0]),
    [true, true, true, false],
  );
});

test("events are numbered, and chosen by pattern and entity", async () => {
  const game = await load(STORY);
  const [twin] = game.spawn({ kind: "character", position: [5, 0, 0] });
  game.step();
  assert.deepEqual(
    game.events("character.*").map(({ seq }) => seq),
    [0, 1],
  );
  assert.deepEqual(
    game.events("character.landed", twin).map(({ entity }) => entity),
    [twin],
  );
  assert.deepEqual(game.events("character.jumped"), []);
});

test("a snapshot restores until it is freed, and only its own game", async () => {
  const game = await load(STORY);
  const other = await load(STORY);
  const snapshot = game.snapshot();
  const hash = game.hash();
  steps(game, 5);
  game.restore(snapshot);
  assert.deepEqual([game.tick(), game.hash()], [0, hash]);
  assert.throws(() => other.restore(snapshot), /not a snapshot of this game/);
  snapshot.free();
  assert.throws(() => game.restore(snapshot), /freed/);
});

test("saves go to the command line and come back", async () => {
  const game = await load(STORY);
  const later = await load(STORY);
  game.setAction(game.find("player"), "move_x", 1);
  steps(game, 30);
  const folder = folderWith({ "web.save": game.save() });
  runNatively([STORY, "--load", "web.save", "--ticks", "30", "--save", "native.save"], folder);
  steps(game, 30);
  const position = later.column(POSITION);
  later.loadSave(readFileSync(join(folder, "native.save")));
  assert.deepEqual([later.hash(), later.fingerprint()], [game.hash(), game.fingerprint()]);
  assert.ok(position[0] > 3);
});

test("a save tells what its game has lost", async () => {
  const modded = await load(STORY, { mods: [{ text: '{"id": "idle"}' }] });
  const plain = await load(STORY);
  assert.match(plain.loadSave(modded.save())[0].message, /mod `idle`/);
  assert.deepEqual(plain.loadSave(plain.save()), []);
});

test("a save that would move the columns is refused once there are arrays over them", async () => {
  const roomy = await load({ text: crowdText(3000, "crowd") });
  const text = crowdText(1, "crowd");
  const fresh = await load({ text });
  const watched = await load({ text });
  watched.column("platformer.position@1");
  assert.throws(() => watched.loadSave(roomy.save()), /pinned/);
  fresh.loadSave(roomy.save());
  assert.deepEqual(fresh.column("platformer.position@1"), roomy.column("platformer.position@1"));
});

test("a recording with a tap's answers verifies with the command line", async () => {
  const game = await load(STORY);
  game.tap("character.mode", "no_fly", () => ({ cancel: true }));
  game.startRecording({ hashEvery: 10 });
  steps(game, 25);
  const first = game.takeRecording();
  game.call("character.control.setMode", ["fly"]);
  steps(game, 25);
  const folder = folderWith({ "run.replay": Buffer.concat([first, game.stopRecording()]) });
  assert.ok(first.length > 0);
  assert.match(lockstride(["replay", STORY, "run.replay"], folder), new RegExp(`tick 50 and the hash ${game.hash()}`));
});

test("a level can be read back for drawing", async () => {
  const text = '{ "kits": [{ "id": "physics.platformer" }], "level": { "rows": [".-H", "#^X"], "origin": [-1, 4] } }';
  const flat = await load({ text });
  const solid = await load(STORY);
  assert.deepEqual(flat.tiles(), { origin: [-1, 4], size: [3, 2], cells: Uint8Array.of(0, 2, 3, 1, 4, 5) });
  assert.deepEqual([flat.triangles(), solid.tiles(), solid.threads()], [null, null, 1]);
  assert.deepEqual([solid.triangles().length, Math.max(...solid.triangles())], [12 * 9, 50]);
  assert.deepEqual([flat.shapes(), solid.shapes()], [new Float64Array(), null]);
  flat.call("physics.tiles.set", [[0, 4], "/"]);
  assert.deepEqual([flat.tiles().cells[1], ...flat.shapes()], [0, 1, 0, 5, 1, 4, 1, 5, 0, 5]);
});
