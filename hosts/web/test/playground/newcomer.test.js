// Whoever does as the hints say gets through, by keys, a gamepad or touch.

import assert from "node:assert/strict";

import { above, below, BODY, FEET, playground, says, soon, SPACE } from "./visitor.js";

const inTab = await playground();

inTab("parkour", "the hints lead from the start to the goal", async (you) => {
  const hint = (pattern) => says("#hint", pattern);
  const past = (x) => above(FEET, 0, x);
  const run = ["w", "Shift"];
  assert.doesNotMatch(await you.text("#keys"), /fly|reel/);
  await you.stepUntil(["w"], hint(/dash/));
  await you.stepUntil(run, past(13.6));
  await you.step([...run, SPACE], 28);
  await you.stepUntil([...run, "q"], hint(/ice/));
  await you.stepUntil(["w"], past(28.5));
  await you.stepUntil(["w", SPACE], hint(/beam/));

  await you.choose("#station", "Swing");
  await you.stepUntil(run, past(37.5));
  await you.step([...run, SPACE], 16);
  await you.stepUntil(["w", "e"], past(50));
  await you.stepUntil(["w"], hint(/rail/));
  await you.stepUntil(["w"], hint(/Swim/));
  await you.stepUntil(["w"], says("#status", /^swim/));
  await you.step(["d"], 200);
  assert.match(await you.text("#status"), /^(swim|climb|ledge|walk)/);
  assert.ok((await you.column(FEET))[1] > -2, "the pool's side holds");

  await you.choose("#station", "Pool");
  await you.stepUntil(["w"], hint(/slide/), 900);
  await you.stepUntil(["w"], hint(/glide/));
  assert.match(await you.text("#events"), /to: "slide"/);
  await you.stepUntil(["w"], past(137.4));
  await you.step(["w", SPACE], 20);
  await you.step(["w"], 4);
  await you.stepUntil(["w", SPACE], hint(/take off/));
  assert.match(await you.text("#keys"), /Ffly/);
  await you.step([], 10);
  await you.stepUntil(["f", SPACE], above(FEET, 1, -5));
  await you.stepUntil(["w"], past(194));
  await you.stepUntil(["c"], hint(/every move/));
});

inTab("glen", "so do those of the glen", async (you) => {
  const past = (x) => above(BODY, 0, x);
  const upTo = (y) => below(BODY, 1, y);
  await you.stepUntil(["d"], past(18.5));
  await you.stepUntil(["d", SPACE], past(25.9));
  assert.match(await you.text("#hint"), /ladder/);
  await you.stepUntil(["w"], upTo(6.11));
  await you.stepUntil(["d"], past(31.9));
  await you.stepUntil([], says("#status", /^swim/));
  await you.stepUntil(["d"], past(38));
  for (let hop = 0; !(await you.is(past(42))); hop++) {
    assert.ok(hop < 10);
    await you.step(["d", SPACE], 20);
    await you.step(["d"], 10);
  }
  await you.stepUntil(["d"], past(47));
  assert.match(await you.text("#hint"), /chimney/);
  for (let jump = 0; !(await you.is(past(48.5))); jump++) {
    assert.ok(jump < 12);
    await you.step([jump % 2 && !(await you.is(upTo(4))) ? "a" : "d", SPACE], 22);
    await you.step([], 1);
  }
  await you.stepUntil(["d"], says("#hint", /You made it/));
});

inTab("voyage", "and those of the voyage, on to the planet", async (you) => {
  await you.step(["Shift"], 240);
  await you.stepUntil(["w"], says("#hint", /ladder/));
  await you.stepUntil(["w"], says("#hint", /overhead/));
  await you.step(["w"], 50);
  await you.step([SPACE], 120);
  assert.match(await you.text("#hint"), /planet's centre/);
  assert.ok((await you.column("character.up@1"))[1] < -0.9);
});

inTab("ghosts", "two ghosts solve it, none repeats the wait, and one can be removed alone", async (you) => {
  const past = (x) => above(BODY, 0, x);
  async function climbFirst() {
    await you.stepUntil(["d"], past(5.9));
    await you.step([], 10);
    await you.holding([SPACE], async () => {
      await you.step([], 12);
      await you.step(["d"], 6);
      await you.step([], 30);
    });
  }
  await you.step(["x"], 300);
  assert.match(await you.text("#hint"), /two ghosts.*low/);
  await you.stepUntil(["d"], past(7.2));
  await you.step([], 10);
  await you.step([SPACE], 5);
  await you.step(["e"], 1);
  await you.step([], 70);
  await climbFirst();
  assert.notDeepEqual(await you.column("platformer.carrier@1"), [0], "the ghost is there already");
  await you.step([], 1);
  await you.step(["d", SPACE], 34);
  await you.step(["e"], 1);
  await you.step([], 200);
  await climbFirst();
  for (let jump = 0; jump < 2; jump++) {
    await you.step([], 1);
    await you.step(["d", SPACE], 45);
  }
  await you.stepUntil(["d"], says("#status", /Solved with 2 ghosts/), 100);

  const [, first, second] = await you.texts("#chosen option");
  await you.choose("#chosen", first);
  await you.step(["x"], 1);
  assert.match(await you.text("#status"), /1 ghost/);
  assert.ok((await you.texts("#chosen option")).includes(second));
});

inTab("court", "the keys move the bat", async (you) => {
  const bats = () => soon(async () => (await you.find([108, 200, 255])) ?? assert.fail("none is drawn"));
  const [, y] = await bats();
  await you.step(["w"], 20);
  await soon(async () => assert.ok((await bats())[1] < y - 20));
});

async function assertFits(you, selectors) {
  const { width, height } = you.page.viewport();
  assert.ok((await you.page.evaluate(() => document.documentElement.scrollWidth)) <= width);
  for (const selector of selectors) {
    const { left, right, top, bottom } = await you.box(selector);
    assert.ok(left >= 0 && right <= width && top >= 0 && bottom <= height && bottom > top, selector);
  }
  assert.ok((await you.box("#hint")).bottom <= (await you.box("#stage")).top);
  assert.ok((await you.box("#stage")).height >= 250);
}

inTab(
  "parkour",
  "at 800 x 600 the longest hint and all the controls are in sight",
  async (you) => {
    await you.choose("#station", "Swing");
    await assertFits(you, ["#hint", "#keys", "#solve", "#export", "#open"]);
  },
  { viewport: { width: 800, height: 600 } },
);

inTab(
  "parkour",
  "on a phone, fingers run, jump and look",
  async (you) => {
    const { touchscreen } = you.page;
    const middle = async (selector) => {
      const { x, y, width, height } = await you.box(selector);
      return [x + width / 2, y + height / 2];
    };
    const [x, y] = await middle("#view");
    const look = await touchscreen.touchStart(x, y - 60);
    await look.move(x - 40, y - 60);
    await look.end();
    await assertFits(you, ["#hint", "#stick", "#pads", "#pause", "#open"]);

    const [left, top] = await middle("#stick");
    const thumb = await touchscreen.touchStart(left, top);
    await thumb.move(left, top - 55);
    const finger = await touchscreen.touchStart(...(await middle('#pads [style="order: 0;"]')));
    await soon(async () => {
      await you.step([], 4);
      assert.match(await you.text("#events"), /character\.jumped/);
    });
    await you.step([], 20);
    await finger.end();
    await thumb.end();
    const feet = await you.column(FEET);
    assert.ok(feet[0] > -3.8 && feet[2] < 0, String(feet));
    await you.step([], 120);
    assert.match(await you.text("#status"), /0\.0 m\/s/);
  },
  { viewport: { width: 375, height: 667, hasTouch: true } },
);

// No device can be plugged in here, so the browser's list of gamepads is a stand-in.
function plugInPad() {
  const buttons = Array.from({ length: 17 }, () => ({ pressed: false }));
  window.pad = { connected: true, axes: [0.1, 0, 0, 0], buttons };
  navigator.getGamepads = () => [null, window.pad];
}

inTab(
  "ghosts",
  "a gamepad runs, jumps and pauses, and its drift does nothing",
  async (you) => {
    const [x] = await you.column(BODY);
    await you.play([], 10);
    assert.equal((await you.column(BODY))[0], x);
    assert.match(await you.text("#keys"), /Left stick.*Ajump/);
    await you.page.evaluate(() => {
      window.pad.axes[0] = 1;
      window.pad.buttons[0].pressed = window.pad.buttons[9].pressed = true;
    });
    await soon(async () => assert.ok((await you.column(BODY))[0] > x + 1));
    await you.see("#events", /platformer\.jumped/);
  },
  { script: plugInPad },
);
