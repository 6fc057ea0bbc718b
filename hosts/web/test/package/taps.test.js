import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { load } from "lockstride";

import { ROOT } from "../support.js";

const HOOK = "character.mode";
const story = () => load(join(ROOT, "hosts/story/game.json"));
const fly = (game) => game.call("character.control.setMode", ["fly"]);

test("taps are asked by priority, and can redirect and be removed", async () => {
  const game = await story();
  const asked = [];
  game.register("movementModes", { id: "hover", gravity: 0 });
  game.tap(HOOK, "last", (question) => void asked.push(question));
  game.tap(HOOK, "first", () => ({ set: { to: "hover" } }), 5);
  assert.equal(fly(game), "hover");
  const [{ hook, tap, entity, payload }] = asked;
  assert.deepEqual([hook, tap, entity, payload.to], [HOOK, "last", game.find("player"), "hover"]);
  assert.deepEqual([game.untap("first"), game.untap("first"), fly(game)], [true, false, "fly"]);
});

test("a tap reads the game in the middle of a step, and cannot change it", async () => {
  const game = await story();
  const seen = [];
  game.setNumbers(game.find("player"), "character.position@1", [0, 9, 0]);
  game.tap(HOOK, "look", ({ entity }) => {
    seen.push(game.tick(), game.value(entity, "character.position@1")[1]);
    assert.throws(() => game.step(), /a tap can only read/);
    assert.throws(() => game.despawn(entity), /a tap can only read/);
  });
  game.setAction(game.find("player"), "jump", 1);
  game.step();
  assert.deepEqual([seen, game.call("character.control.mode")], [[0, 9], "fly"]);
});

test("a tap that throws refuses, and its error comes out once the call is complete", async () => {
  const game = await story();
  const error = new Error("mine");
  game.tap(HOOK, "broken", () => {
    throw error;
  });
  assert.throws(() => fly(game), error);
  game.step();
  assert.deepEqual([game.call("character.control.mode"), game.events("hook.fault").length], ["walk", 1]);
});

test("an async tap is an error, and does not pass for an empty answer", async () => {
  const game = await story();
  game.tap(HOOK, "late", async () => ({ cancel: true }));
  assert.throws(() => fly(game), /Promise/);
  assert.equal(game.call("character.control.mode"), "walk");
});
