// The crowd that walks, the searches, and what is drawn over a game.

import assert from "node:assert/strict";

import { FEET, playground, soon } from "./visitor.js";

const inTab = await playground();
const TRAP = [255, 140, 26];
const PIT = JSON.stringify({
  kits: [{ id: "physics.platformer" }],
  level: { rows: [".........", "@.......X", "###..####", "###..####", "###..####", "###..####", "#########"] },
  entities: [{ name: "player", kind: "platformer", position: "spawn" }],
});

inTab("town", "the crowd walks to a click", async (you) => {
  await you.picture();
  await you.click("#view");
  await you.see("#status", /^400 walkers · 400 on the way/);
  await you.choose("#chosen", (await you.texts("#chosen option"))[1]);
  await you.page.focus("#stage");
  await you.step([], 1);
  const goal = await you.column("navigation.goal@1");
  const gap = async () => Math.hypot(...(await you.column(FEET)).map((at, axis) => at - goal[axis]));
  const before = await gap();
  await you.step([], 200);
  assert.ok((await gap()) < before - 4);
  assert.match(await you.text("#status"), /\d+ arrived/);
});

inTab("ghosts", "Solve plays a route to the goal, and Reach draws the trap", async (you) => {
  await you.paste("game.json", PIT);
  await you.applied();
  await you.step(["a"], 7);
  const own = await you.hash();
  await you.click("#solve");
  await you.holding(["a"], () => you.see("#status", /at the goal/));
  assert.match(await you.text("#banner"), /^Solved in \d+ ticks/);
  await you.see("#pause", /Play/);
  await you.click("#own-run");
  assert.equal(await you.hash(), own);

  assert.equal(await you.find(TRAP), null);
  await you.click("#reach");
  await you.see("#banner", /^The whole map: \d+ cells.*The goal is reached\. Traps/);
  await soon(async () => assert.ok(await you.find(TRAP)));
  await you.click("#show-search");
  await soon(async () => assert.equal(await you.find(TRAP), null));

  await you.paste("game.json", PIT.replace("X", "."));
  await you.applied();
  await you.click("#solve");
  await you.see("#banner", /Solve cannot run: the level has no goal/);
});

inTab("voyage", "a search shows its progress while the game plays on, and can be cancelled", async (you) => {
  await you.choose("#search-seconds", "5 min");
  await you.click("#reach");
  await you.see("#search-text", /^Pass 1 · [\d,]+ states?/);
  await you.play([], 10);
  assert.ok(await you.page.$("#searching:not([hidden])"));
  await you.click("#search-cancel");
  assert.ok(await you.page.$("#searching[hidden]"));
});

async function assertEachLayerShows(you) {
  const pictures = new Set([await you.picture()]);
  for (const layer of ["shapes", "zones", "materials", "sensors"]) {
    await you.click(`#show-${layer}`);
    pictures.add(await you.picture());
  }
  assert.equal(pictures.size, 5);
}

/** So that only the canvas can differ. */
function hideLegend() {
  addEventListener("DOMContentLoaded", () => (document.getElementById("legend").hidden = true));
}

inTab(
  "glen",
  "shapes, zones, materials and sensors are drawn, in 2D and 3D",
  async (you) => {
    await you.choose("#camera", "Whole level");
    await assertEachLayerShows(you);
    const game = {
      kits: [{ id: "character.third_person" }, { id: "sensors", config: { rays: {} } }],
      level: { boxes: [{ min: [-9, -1, -9], max: [9, 0, 9], material: "ice" }] },
      data: { materials: [{ id: "ice" }], zones: [{ id: "goal", shape: "sphere", center: [0, 0, -5], radius: 2 }] },
      entities: [{ name: "player", kind: "character" }],
    };
    await you.paste("game.json", JSON.stringify(game));
    await you.see("#camera", /Third person/);
    await assertEachLayerShows(you);
  },
  { script: hideLegend },
);
