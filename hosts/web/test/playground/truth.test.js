// What the page says is so.

import assert from "node:assert/strict";

import { BODY, FEET, playground, soon, SPACE } from "./visitor.js";

const inTab = await playground();

inTab("ghosts", "a tab with a fault plays its own last good game, and Restart starts that again", async (you) => {
  await you.step(["d"], 25);
  await you.paste("game.json", "{");
  await you.switchTo("Court");
  await you.see("#status", /Computer/);
  await you.switchTo("Ghosts");
  await you.see("#applied", /not applied; the last good version plays/);
  assert.match(await you.text("#status"), /Reach the flag/);
  assert.ok((await you.column(BODY))[0] > 3);
  await you.click("#restart");
  await soon(async () => assert.ok((await you.column(BODY))[0] < 2));
});

inTab("crowd", "Events has the past of the body that is chosen, and no other's", async (you) => {
  await you.step([SPACE], 120);
  const hash = await you.hash();
  const [, label] = await you.texts("#chosen option");
  const [name] = label.split(" ");
  await you.choose("#chosen", label);
  await you.see("#event-scope", new RegExp(`^of ${name}$`));
  const events = await you.events();
  assert.ok(events.some(([, tick]) => tick < 100));
  assert.deepEqual([...new Set(events.map((event) => event[3]))], [name]);
  assert.equal(await you.hash(), hash);
});

inTab("crowd", "the slider sets how many, and a large replay shows its progress and can be given up", async (you) => {
  await you.slide("#size", 9);
  await you.see("#status", /^100,000 bodies/);
  await you.play(["a"], 60);
  assert.match(await you.text("#status"), /\d+\.\d+ ms a tick · [1-9]\d* ns a body$/);
  const end = [await you.tick(), await you.hash()];
  await you.page.evaluate(() => {
    const bar = document.getElementById("recording");
    const giveUp = () => bar.value > 0 && bar.value < 1 && document.getElementById("download").close();
    new MutationObserver(giveUp).observe(bar, { attributes: true });
  });
  await you.click("#export");
  await soon(async () => assert.ok(await you.page.$("#download:not([open]) #recording[hidden][value]")));
  await you.keyboard.press(",");
  await you.keyboard.press(".");
  await soon(async () => assert.deepEqual([await you.tick(), await you.hash()], end));
});

inTab("ghosts", "an edit keeps the player's place, unless it is of the start, and says which", async (you) => {
  await you.step(["d"], 10);
  await you.step([], 30);
  const [x] = await you.column(BODY);
  const mod = (key) => `{ "id": "slow",\n  "data": { "platformerProfiles": [{ "id": "default", "${key}": 2 }] } }`;
  await you.paste("mod.json", mod("runSped"));
  await you.see("#faults", /^mod\.json:2:55: .*did you mean `runSpeed`/);
  assert.equal(await you.text("#editor .cm-lintRange-error"), '"runSped"');
  await you.paste("mod.json", mod("runSpeed"));
  await you.see("#applied", /to the running game/);
  assert.equal((await you.column(BODY))[0], x);
  await you.step(["d"], 10);
  assert.equal((await you.column("platformer.velocity@1"))[0], 2);

  await you.edit("game.json", '".@......', '".......@');
  await you.see("#applied", /from the start/);
  assert.ok((await you.column(BODY))[0] > 7);
  await you.edit("game.json", '"name": "game.solved@1",', '"name": "game.solved@1", "default": 1,');
  await you.see("#status", /Solved/);
});

inTab("parkour", "an edit of the position moves the player, and Revert leaves it in no wall", async (you) => {
  await you.edit("game.json", '{ "min": [6, -1, -4], "max": [14, 6, 4] }', '{ "min": [6, -1, -4], "max": [14, 0, 4] }');
  await you.edit("game.json", '"position": [-4, 0, 0]', '"position": [10, 0, 0]');
  await you.see("#applied", /from the start/);
  assert.deepEqual(await you.column(FEET), [10, 0, 0]);
  await you.click("#revert");
  await soon(async () => assert.deepEqual((await you.column(FEET)).map(Math.round), [-4, 0, 0]));
});

inTab("parkour", "Go to moves and turns a paused player", async (you) => {
  await you.choose("#station", "Weightless room");
  assert.deepEqual((await you.column(FEET)).map(Math.round), [1, 0, -6]);
  assert.deepEqual([await you.column("character.yaw@1"), await you.text("#pause")], [[0], "Play"]);
});

inTab("asteroids", "the rules' deeds are events, and a destroyed entity is shown as gone", async (you) => {
  await you.step([SPACE], 1);
  const [[seq, , topic, shot]] = await you.events();
  assert.deepEqual([seq, topic], ["page", "game.shot"]);
  await you.choose("#chosen", `${shot} (craft)`);
  await you.page.focus("#chosen");
  await you.step([], 70);
  await you.page.focus("#stage");
  await you.see("#chosen :checked", /gone/);
  assert.equal(await you.text("#columns"), "");
  await you.scrubTo(2);
  assert.deepEqual(await you.column("arena.radius@1"), [3]);
});

inTab("fortress", "shots reach the shields, and Events says so", async (you) => {
  await you.step([SPACE], 40);
  assert.match(await you.text("#events"), /game\.shield_hit/);
});

inTab("glen", "the timeline's keys are listed, and work wherever the focus is but in the editor", async (you) => {
  assert.match(await you.text("#keys"), /Ppause,tick back\.tick on/);
  await you.step(["d"], 50);
  await you.click("#scrub");
  const tick = await you.tick();
  await you.keyboard.press(",");
  assert.equal(await you.tick(), tick - 1);
  await you.page.focus("#scrub");
  await you.keyboard.press(".");
  assert.equal(await you.tick(), tick);
  await you.keyboard.press("p");
  assert.equal(await you.text("#pause"), "Pause");
  await you.page.focus("#editor .cm-content");
  await you.keyboard.press("p");
  assert.equal(await you.text("#pause"), "Pause");
});

inTab("glen", "a list of faults leaves the editor its size", async (you) => {
  const before = await you.box("#editor");
  await you.edit("game.json", '"kits"', Array.from("abcdefgh", (key) => `"${key}": 1, `).join("") + '"kits"');
  await soon(async () => assert.ok((await you.texts("#faults li")).length >= 8));
  assert.deepEqual(await you.box("#editor"), before);
});
