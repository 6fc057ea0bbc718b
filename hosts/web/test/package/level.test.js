import assert from "node:assert/strict";
import { test } from "node:test";

import { load } from "lockstride";

const data = { materials: [{ id: "ice" }, { id: "mud" }] };

test("the cells and shapes of a 2D level have their materials, and an edit shows in the revision", async () => {
  const legend = { "~": { tile: "solid", material: "ice" }, r: { tile: "/", material: "mud" } };
  const text = JSON.stringify({ kits: [{ id: "physics.tiles" }], level: { rows: ["#~/r"], legend }, data });
  const game = await load({ text });
  assert.deepEqual(game.tileMaterials(), { cells: Uint8Array.of(0, 1, 0, 2), shapes: Uint8Array.of(0, 2) });
  assert.equal(game.faces(), null);
  const revision = game.tileRevision();
  game.step();
  assert.equal(game.tileRevision(), revision);
  game.call("physics.tiles.set", [[0, 0], "empty"]);
  assert.notEqual(game.tileRevision(), revision);
});

test("the faces of a 3D level and of its entities come apart, with their materials", async () => {
  const level = { boxes: [{ min: [0, 0, 0], max: [1, 1, 1], material: "ice" }] };
  const entities = [{ kind: "platform", size: [1, 1, 1], position: [9, 0, 0], material: "mud" }];
  const game = await load({ text: JSON.stringify({ kits: [{ id: "physics.world" }], level, data, entities }) });
  const [fixed, moving] = [game.faces("level"), game.faces("platforms")];
  assert.deepEqual([fixed.materials, moving.materials], [new Uint8Array(12).fill(1), new Uint8Array(12).fill(2)]);
  assert.deepEqual([Math.max(...fixed.triangles), Math.max(...moving.triangles)], [1, 9.5]);
  assert.deepEqual([...game.triangles()], [...fixed.triangles, ...moving.triangles]);
  assert.deepEqual([game.faces("pieces").triangles.length, game.tileMaterials()], [0, null]);
  assert.throws(() => game.faces("all"), /level, pieces, platforms/);
});
