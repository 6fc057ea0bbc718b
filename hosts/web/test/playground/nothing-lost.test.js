// Neither a text nor a run is lost.

import assert from "node:assert/strict";

import { BODY, example, FEET, playground, soon, SPACE } from "./visitor.js";

const inTab = await playground();
const MINE = '{ "id": "mine" }';

inTab("ghosts", "drafts outlast a reload, faults and all, until they are reset", async (you) => {
  const original = await you.file();
  await you.paste("mod.json", MINE);
  await you.paste("game.json", "{ half a thought");
  await you.see("#applied", /not applied/);
  await you.page.reload();
  await you.see("#applied", /^not applied$/);
  assert.equal(await you.file(), "{ half a thought");
  assert.deepEqual([await you.text("#tick"), await you.page.$("#view canvas")], ["", null]);
  await you.click("#tabs button", "mod.json");
  assert.equal(await you.file(), MINE);

  you.page.once("dialog", (dialog) => dialog.accept());
  await you.click("#remove");
  await you.applied();
  await you.page.reload();
  await you.applied();
  assert.equal(await you.file(), original);
});

inTab("ghosts", "a second tab of the browser follows the first one's edits", async (you) => {
  const other = await you.page.browserContext().newPage();
  await other.goto(you.page.url());
  await other.waitForSelector("#view canvas");
  await you.page.bringToFront();
  await you.edit("game.json", "The goal", "My goal");
  await other.bringToFront();
  await soon(async () => assert.match(await other.$eval("#editor", (it) => it.textContent), /My goal/));
  await you.page.bringToFront();
  you.page.once("dialog", (dialog) => dialog.accept());
  await you.click("#remove");
  await other.bringToFront();
  await soon(async () => assert.match(await other.$eval("#editor", (it) => it.textContent), /The goal/));
});

inTab("ghosts", "an example mod goes beside one's own, and undo and the run outlast a change of tab", async (you) => {
  await you.paste("mod.json", MINE);
  await you.choose("#example", "Jetpack");
  assert.deepEqual(await you.texts("#tabs button"), ["game.json", "mod.json", "jetpack.json"]);
  await you.edit("game.json", "The goal", "My goal");
  await you.applied();
  await you.step(["d"], 10);
  const run = [await you.tick(), await you.hash()];

  await you.switchTo("Court");
  await you.open([example("summit.game.json")], "summit");
  await you.switchTo("Ghosts");
  await you.applied();
  assert.deepEqual([await you.tick(), await you.hash()], run);
  await you.undo();
  assert.match(await you.file(), /The goal/);
  await you.click("#tabs button", "mod.json");
  assert.equal(await you.file(), MINE);
});

inTab("glen", "what was recorded plays on until the visitor takes over, and can be brought back", async (you) => {
  await you.step(["d"], 40);
  const middle = await you.hash();
  await you.step(["a", SPACE], 40);
  const end = await you.hash();
  if (await you.text("#banner")) await you.click("#banner button", "×");

  await you.scrubTo(39);
  assert.equal(await you.text("#mode"), "recorded");
  await you.keyboard.press(SPACE);
  await you.keyboard.press("a");
  await you.click("#forward");
  assert.deepEqual([await you.hash(), await you.lastTick()], [middle, 80]);
  await you.play([], 45);
  assert.deepEqual([await you.text("#mode"), await you.text("#banner")], ["live", ""]);
  await you.scrubTo(80);
  assert.equal(await you.hash(), end);

  await you.scrubTo(40);
  await you.step(["d"], 5);
  assert.match(await you.text("#banner"), /You took over after tick 40/);
  assert.deepEqual([await you.text("#mode"), await you.lastTick()], ["live", 45]);
  await you.click("#other-branch");
  await you.scrubTo(80);
  assert.equal(await you.hash(), end);

  const [, y] = await you.column(BODY);
  await you.scrubTo(40);
  await you.choose("#example", "Moon gravity");
  await you.see("#applied", /to the running game/);
  await you.scrubTo(80);
  assert.ok((await you.column(BODY))[1] < y - 0.2, "the same jump is still in the air");
});

inTab("parkour", "a change of view touches neither the flight, the timeline nor the file", async (you) => {
  const text = await you.file();
  await you.choose("#station", "Sky");
  await you.step([], 5);
  await you.step(["f", SPACE], 40);
  const state = async () => [await you.hash(), await you.lastTick(), await you.page.$eval("#scrub", (it) => it.min)];
  const before = await state();
  const pictures = new Set([await you.picture()]);
  await you.choose("#camera", "First person");
  pictures.add(await you.picture());
  await you.keyboard.press("v");
  pictures.add(await you.picture());
  assert.deepEqual([pictures.size, await state(), await you.file()], [3, before, text]);
  await you.step([SPACE], 10);
  assert.match(await you.text("#status"), /^fly/);
  assert.ok((await you.column(FEET))[1] > -19);
});
