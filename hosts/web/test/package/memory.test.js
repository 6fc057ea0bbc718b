import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { join } from "node:path";
import { test } from "node:test";

import { load, LockstrideError } from "lockstride";

import { crowdText, folderWith, lockstride, ROOT, steps } from "../support.js";

const STORY = join(ROOT, "hosts/story/game.json");
const POSITION = "platformer.position@1";
const MIB = 2 ** 20;

test("a small game takes a small memory, whose columns a Blob and a digest accept", async () => {
  const column = (await load(STORY)).column("character.position@1");
  assert.ok(column.buffer instanceof ArrayBuffer && column.buffer.byteLength < 48 * MIB);
  assert.deepEqual(new Float64Array(await new Blob([column]).arrayBuffer()), column);
  const digest = Buffer.from(await crypto.subtle.digest("SHA-256", column));
  assert.deepEqual(digest, createHash("sha256").update(column).digest());
});

test("a column follows the game through more snapshots than its memory holds", async () => {
  const game = await load({ text: crowdText(5000) });
  const early = game.column(POSITION);
  const history = Array.from({ length: 300 }, () => {
    game.step();
    return { snapshot: game.snapshot(), hash: game.hash(), x: early[0] };
  });
  assert.ok(history.length * history[0].snapshot.copiedBytes > 2 * early.buffer.byteLength);
  assert.deepEqual(early, game.column(POSITION));
  for (const { snapshot, hash, x } of [history[0], history[290], history[299], history[290]]) {
    game.restore(snapshot);
    assert.deepEqual([game.hash(), early[0]], [hash, x]);
  }
  history[290].snapshot.free();
  assert.throws(() => game.restore(history[290].snapshot), { code: "invalid", message: /freed/ });
});

test("a column follows a game that fills its tables, saves, loads and records", async () => {
  const file = JSON.parse(crowdText(1));
  const text = JSON.stringify({ ...file, capacity: { platformer: 100_000 } });
  const game = await load({ text });
  const early = game.column(POSITION);
  game.startRecording({ keyframeEvery: 1 });
  game.spawn({ ...file.entities[0], count: 99_999 });
  Array.from({ length: 5 }, () => game.snapshot());
  steps(game, 12);
  game.loadSave(game.save());
  assert.deepEqual(early, game.column(POSITION).subarray(0, 2));
  assert.equal(early.length, 2);
});

test("a recording that nobody takes leaves the columns alone, and is whole", async () => {
  const text = crowdText(5000);
  const game = await load({ text });
  const early = game.column(POSITION);
  game.startRecording();
  for (let tick = 0; tick < 20; tick++) {
    for (let write = 0; write < 40; write++) game.write(POSITION, early);
    game.step();
  }
  const replay = Buffer.concat([game.takeRecording(), game.stopRecording()]);
  assert.equal(early.length, 10_000);
  lockstride(["replay", "game.json", "run.replay"], folderWith({ "game.json": text, "run.replay": replay }));
});

test("a game that outgrows its room goes on, and its epoch says to take the columns again", async () => {
  const game = await load({ text: crowdText(10) });
  const early = game.column(POSITION);
  const before = early.slice();
  const epoch = game.epoch();
  assert.throws(() => game.loadSave(new Uint8Array(early.buffer.byteLength)), LockstrideError);
  assert.equal(early.length, 0);
  assert.throws(() => game.write(POSITION, early), { code: "invalid", message: /detached/ });

  const later = game.epoch();
  assert.notEqual(later, epoch);
  assert.deepEqual(game.column(POSITION), before);
  assert.equal(game.epoch(), later);
});

test("a small `maxMemory` still gives columns", async () => {
  const game = await load({ text: crowdText(100) }, { maxMemory: 8 * MIB });
  const column = game.column(POSITION);
  steps(game, 5);
  assert.equal(column.length, 200);
});

test("a system with no memory left gives our own error", async (t) => {
  t.mock.method(WebAssembly, "Memory", function () {
    throw new RangeError("Out of memory");
  });
  await assert.rejects(load(STORY), { name: "LockstrideError", code: "stopped", message: /no memory.*Out of memory/ });
});
