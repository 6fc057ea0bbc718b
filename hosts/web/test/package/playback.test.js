import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { load } from "lockstride";

import { folderWith, ROOT, runNatively, steps } from "../support.js";

const GAME = join(ROOT, "examples/retake.game.json");
const file = join(folderWith(), "run.replay");
const native = runNatively([GAME, "--script", "examples/retake.script.jsonl", "--ticks", "200", "--record", file]);
const replay = readFileSync(file);

function playToEnd(game) {
  let count = 0;
  while (game.stepPlayback()) count++;
  return count;
}

test("a native replay plays to its hash, also on from a snapshot", async () => {
  const game = await load(GAME);
  assert.throws(() => game.stepPlayback(), /call `startPlayback` first/);
  assert.deepEqual(game.startPlayback(replay), { steps: 200, isComplete: true });
  for (let step = 0; step < 50; step++) game.stepPlayback();
  const snapshot = game.snapshot();
  assert.deepEqual([playToEnd(game), game.hash()], [150, native.hash]);
  game.restore(snapshot);
  assert.deepEqual([playToEnd(game), game.hash(), game.divergence()], [150, native.hash, null]);
});

test("against a mod it is refused, or with `changed` says where it departs", async () => {
  const text = '{ "id": "slow", "data": { "platformerProfiles": [{ "id": "default", "runSpeed": 2 }] } }';
  const game = await load(GAME, { mods: [{ text }] });
  assert.throws(() => game.startPlayback(replay, { name: "mine.replay" }), /mine\.replay: cannot be played/);
  game.startPlayback(replay, { changed: true });
  playToEnd(game);
  assert.deepEqual(game.divergence(), { after: 0, tick: 60 });
});

test("its steps count those that a loaded save took back", async () => {
  const game = await load(GAME);
  const save = game.save();
  game.startRecording();
  steps(game, 30);
  game.loadSave(save);
  steps(game, 10);
  assert.equal(game.startPlayback(game.stopRecording()).steps, 40);
  assert.deepEqual([playToEnd(game), game.tick()], [40, 10]);
});
