import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

import { folderWith, lockstride, ROOT, WEB } from "../support.js";
import { startBrowser } from "./browser.js";
import { applied, column, paste, playLive, playTicks, scrubTo, tick } from "./playing.js";

const FEET = "character.position@1";
const BODY = "platformer.position@1";
const browser = await startBrowser(join(WEB, "playground/dist"));
after(browser.close);

/** `work` finds the demo paused at its first tick. Its rules must not have run into anything by the end. */
function demo(id, name, work, options) {
  test(`${id}: ${name}`, () =>
    browser.visit(
      `#${id}`,
      async (page) => {
        await applied(page);
        await page.keyboard.press("p");
        await scrubTo(page, 1);
        await work(page);
        assert.equal(await page.textContent("#notice"), "");
      },
      options,
    ));
}

const status = (page) => page.textContent("#status");
const hash = (page) => page.textContent("#hash");

/** Downloads what the dialog offers, and runs the command that it shows. */
async function verifyReplay(page) {
  const folder = folderWith();
  await page.click("#export");
  for (const link of await page.locator("#replay-files a").all()) {
    const [download] = await Promise.all([page.waitForEvent("download"), link.click()]);
    await download.saveAs(join(folder, download.suggestedFilename()));
  }
  const [, ...args] = (await page.textContent("#replay-command")).split(" ");
  assert.match(lockstride(args, folder), new RegExp(`to tick ${await tick(page)} and the hash ${await hash(page)}`));
  await page.keyboard.press("Escape");
}

async function tryMod(page) {
  await page.click("#example");
  await applied(page);
}

demo("ghosts", "the keys run and jump, and the player stands on a ghost", async (page) => {
  const [x, floor] = await column(page, BODY);
  await playTicks(page, ["ArrowRight"], 25);
  assert.ok((await column(page, BODY))[0] > x + 2);
  await playTicks(page, ["e"], 1);
  await playLive(page, [], 30);
  await playLive(page, ["d"], 40);
  await playTicks(page, ["Space", "d"], 8);
  await playLive(page, [], 50);
  assert.match(await status(page), /1 ghost/);
  assert.ok((await column(page, BODY))[1] < floor - 0.8);
  assert.notDeepEqual(await column(page, "platformer.carrier@1"), [0]);
  await verifyReplay(page);
});

demo("court", "the keys move the bat", async (page) => {
  const batAt = (y) =>
    page.waitForFunction((y) => {
      const canvas = document.querySelector("#view canvas");
      const pen = new OffscreenCanvas(canvas.width, 1).getContext("2d");
      pen.drawImage(canvas, 0, -Math.round(canvas.height * y));
      const row = pen.getImageData(0, 0, canvas.width, 1).data;
      return row.join().includes("255,179,71,255");
    }, y);
  await batAt(0.5);
  await playLive(page, ["w"], 40);
  await batAt(0.1);
  await tryMod(page);
  await playLive(page, ["s"], 70);
  await batAt(0.9);
  await verifyReplay(page);
});

demo("fortress", "the keys thrust, and shots reach the shields", async (page) => {
  await playLive(page, ["d", "Space"], 30);
  assert.ok((await column(page, "arena.velocity@1"))[0] > 50);
  await verifyReplay(page);
  await tryMod(page);
});

demo("asteroids", "the keys thrust, shots score, and scrubbing restores every hash", async (page) => {
  const seen = new Map([[1, await hash(page)]]);
  await playLive(page, ["w"], 20);
  assert.ok((await column(page, "arena.velocity@1"))[0] > 40);
  for (let round = 0; round < 3; round++) {
    await playLive(page, ["d", "Space"], 70);
    seen.set(await tick(page), await hash(page));
  }
  assert.match(await status(page), /^[1-9]\d* points/);
  assert.equal(new Set(seen.values()).size, 4);
  for (const [at, expected] of [...[...seen].reverse(), ...seen]) {
    await scrubTo(page, at);
    assert.equal(await hash(page), expected);
  }
  await page.click("#back");
  assert.notEqual(await hash(page), [...seen.values()].at(-1));
  await page.click("#forward");
  assert.equal(await hash(page), [...seen.values()].at(-1));
  await verifyReplay(page);
  await tryMod(page);
});

demo("crowd", "the keys move one of many, and the slider sets how many", async (page) => {
  const [x] = await column(page, BODY);
  await playLive(page, ["a"], 20);
  assert.ok((await column(page, BODY))[0] < x - 1);
  await page.locator("#size").fill("7");
  await applied(page);
  assert.match(await status(page), /^20,000 bodies · \d+\.\d+ ms a tick · [1-9]\d* ns a body$/);
  await page.selectOption("#chosen", { index: 5 });
  await page.locator('#columns th:text-is("platformer.bot@1") + td:text-is("1")').waitFor();
});

demo("parkour", "the keys climb, swing, swim and float, in third and first person", async (page) => {
  await playLive(page, ["w", "Shift"], 90);
  assert.match(await status(page), /^climb/);
  assert.match(await page.locator("#events tr").first().innerText(), /^\d+\t\d+\tcharacter\.mode\tplayer\t.*"climb"/);

  await page.selectOption("#station", "Swing");
  await playTicks(page, ["w", "Shift"], 54);
  await playTicks(page, ["w", "Shift", "Space"], 20);
  await playTicks(page, ["e"], 5);
  assert.match(await status(page), /^grapple/);

  await page.selectOption("#station", "Pool");
  await playTicks(page, ["w", "Shift"], 90);
  assert.match(await status(page), /^swim/);

  await page.selectOption("#station", "Weightless room");
  await playTicks(page, [], 1);
  await page.selectOption("#person", "character.first_person");
  await applied(page);
  await playTicks(page, ["w"], 55);
  await playTicks(page, ["Space"], 40);
  assert.match(await status(page), /^space/);
  const feet = await column(page, FEET);
  const eye = await column(page, "character.eye@1");
  assert.ok(feet[1] > 1 && feet[2] < -9 && eye[1] > feet[1] + 1.5);
});

demo("parkour", "a pasted jetpack flies, and its replay verifies", async (page) => {
  async function jumpTwice() {
    await playTicks(page, ["Space"], 12);
    await playTicks(page, [], 2);
    await playLive(page, ["Space"], 70);
    return (await column(page, FEET))[1];
  }
  assert.ok((await jumpTwice()) < 1.5);
  await paste(page, "mod", readFileSync(join(ROOT, "examples/mods/jetpack.json"), "utf8"));
  await applied(page);
  assert.ok((await jumpTwice()) > 4);
  assert.match(await status(page), /^jetpack/);
  await verifyReplay(page);
});

demo("ghosts", "an edit keeps the player's place, and a fault is shown at its own", async (page) => {
  await playTicks(page, ["d"], 10);
  await playLive(page, [], 30);
  const [x] = await column(page, BODY);
  const mod = (key) => `{ "id": "slow",\n  "data": { "platformerProfiles": [{ "id": "default", "${key}": 2 }] } }`;
  await paste(page, "mod", mod("runSped"));
  assert.match(await page.textContent("#faults button"), /^mod\.json:2:55: .*did you mean `runSpeed`/);
  assert.equal(await page.textContent("#edit-mod .cm-lintRange-error"), '"runSped"');
  await paste(page, "mod", mod("runSpeed"));
  await applied(page);
  assert.equal((await column(page, BODY))[0], x);
  await playTicks(page, ["d"], 10);
  assert.ok((await column(page, "platformer.velocity@1"))[0] < 4);
});

demo("ghosts", "markup in a game file stays text", async (page) => {
  const markup = "<img src=x onerror=alert(1)><b class=injected>";
  const file = {
    kits: [{ id: "physics.platformer" }],
    level: { rows: [".@.", "###"] },
    schema: { columns: [{ name: "game.solved@1", kind: "platformer", type: "u8", unit: markup, description: markup }] },
    entities: ["player", markup].map((name) => ({ name, kind: "platformer", position: "spawn" })),
  };
  await paste(page, "game", JSON.stringify(file));
  await applied(page);
  await paste(page, "mod", JSON.stringify({ id: "mod", [markup]: 1 }));
  await page.waitForSelector("#faults button");
  for (const panel of ["#chosen", "#columns", "#events", "#faults", "#edit-mod"]) {
    assert.ok((await page.textContent(panel)).includes(markup), panel);
  }
  assert.equal(await page.locator('img[src="x"], .injected').count(), 0);
});

// No device can be plugged in here, so the browser's list of gamepads is a stand-in.
function plugInPad() {
  window.pad = {
    connected: true,
    axes: [0.1, 0, 0, 0],
    buttons: Array.from({ length: 17 }, () => ({ pressed: false })),
  };
  navigator.getGamepads = () => [null, window.pad];
}

demo(
  "ghosts",
  "a gamepad runs and jumps, and its drift does nothing",
  async (page) => {
    const start = await column(page, BODY);
    await playLive(page, [], 10);
    assert.deepEqual(await column(page, BODY), start);
    await page.evaluate(() => ([window.pad.axes[0], window.pad.buttons[0].pressed] = [1, true]));
    await playLive(page, [], 20);
    assert.ok((await column(page, BODY))[0] > start[0] + 1);
    assert.match(await page.textContent("#events"), /platformer\.jumped/);
    assert.match(await page.textContent("#keys"), /Left stick/);
  },
  { script: plugInPad },
);
