// The story that every host plays, as in tests/story.rs. It runs in Node, a page and a worker, so it imports nothing.

function expect(isTrue, what) {
  if (!isTrue) throw new Error(`expected ${what}`);
}

/** Returns the hash that it ends on. */
export async function playStory(load, jetpack) {
  const game = await load("game.json");
  game.register("movementModes", jetpack);
  game.tap("character.mode", "no_fly", ({ payload }) =>
    payload.to === "fly" ? { cancel: true, reason: "indoors" } : null,
  );
  for (let tick = 0; tick < 10; tick++) game.step();

  const player = game.find("player");
  expect(game.call("character.control.setMode", ["fly"], player) === null, "the tap to refuse flight");
  expect(game.call("character.control.setMode", ["jetpack", "pickup"], player) === "jetpack", "the jetpack to start");
  game.setAction(player, "jump", 1);
  game.setAction(player, "move_x", 1);
  game.step();
  expect(game.events("character.mode")[0].payload.to === "jetpack", "an event for the jetpack");

  for (let tick = 0; tick < 59; tick++) game.step();
  const [x, y] = game.column("character.position@1");
  expect(x > 3 && y > 3, "the player to have flown");
  return game.hash();
}
