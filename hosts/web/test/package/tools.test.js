import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { inspect, load, reach, solve } from "lockstride/loaders";

import { folderWith, lockstride, needsModule, ROOT } from "../support.js";

const WITH_LOADERS = needsModule("loaders");
const PIT = JSON.stringify({
  kits: [{ id: "physics.platformer" }],
  level: { rows: ["........", "@......X", "###..###", "###..###", "###..###", "###..###", "########"] },
  entities: [{ name: "player", kind: "platformer", position: "spawn" }],
});

test("`inspect` says what the command line does", WITH_LOADERS, async () => {
  for (const level of ["examples/hills.tmx", "examples/planet.obj"]) {
    assert.deepEqual(await inspect(join(ROOT, level)), JSON.parse(lockstride(["inspect", level, "--json"])));
  }
  await assert.rejects(inspect("a.tmx", { files: { "a.tmx": "<map" } }), /a\.tmx/);
});

test("`solve` and `reach` find what the command line does", WITH_LOADERS, async () => {
  const folder = folderWith({ "pit.json": PIT });
  const { route } = await solve(join(folder, "pit.json"));
  assert.equal(route.ticks, JSON.parse(lockstride(["solve", "pit.json", "--json"], folder)).ticks);
  const script = join(folderWith({ "route.jsonl": route.script }), "route.jsonl");
  lockstride(["run", "pit.json", "--script", script, "--expect", "platformer.goal"], folder);

  const { traps, complete } = await reach({ text: PIT });
  assert.ok(complete && traps.length > 0);
  assert.deepEqual(traps, JSON.parse(lockstride(["reach", "pit.json", "--json"], folder)).traps);
});

test("a search ends when `onProgress` says so or throws, and refuses what it cannot do", WITH_LOADERS, async () => {
  const game = join(ROOT, "examples/parkour.game.json");
  assert.equal((await reach(game, { onProgress: () => false })).outcome, "timeout");
  await assert.rejects(reach(game, { onProgress: () => assert.fail("mine") }), /mine/);
  await assert.rejects(solve(game, { seconds: NaN }), /`seconds` must be above 0/);
  await assert.rejects(solve({ text: PIT.replace("X", ".") }), /no goal/);
});

test("`files` may be a function, and what it throws is passed on", WITH_LOADERS, async () => {
  const text = JSON.stringify({ kits: [{ id: "physics.world" }], level: { file: "./b/../a.obj" } });
  const files = (path) => (path === "a.obj" ? "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3\n" : undefined);
  assert.equal((await load({ text }, { files })).triangles().length, 9);
  await assert.rejects(load({ text }, { files: () => assert.fail("mine") }), { message: "mine" });
});
