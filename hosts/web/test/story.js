// The story that every host plays, as in tests/story.rs. It runs in Node, a page and a worker, so it imports nothing.

function expect(isTrue, what) {
  if (!isTrue) throw new Error(`expected ${what}`);
}

/** Plays the first chapter, and returns the hash that it ends on. */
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

/** What each line of a chapter does, by its first word. hosts/story/README.md describes them. */
const VERBS = {
  hold: (game, entity, action, value) => game.setAction(game.find(entity), action, Number(value)),
  step(game, ticks) {
    for (let tick = 0; tick < Number(ticks); tick++) game.step();
  },
  until(game, entity, topic, text = "") {
    for (let tick = 0; tick < 600; tick++) {
      game.step();
      if (game.events(topic, game.find(entity)).some(({ payload }) => JSON.stringify(payload).includes(text))) return;
    }
    expect(false, "the event");
  },
  call(game, entity, service, args, text = "") {
    const reply = JSON.stringify(game.call(service, JSON.parse(args), game.find(entity)));
    expect(reply.includes(text), `another reply than ${reply}`);
  },
  write: (game, entity, column, ...numbers) => game.setNumbers(game.find(entity), column, numbers.map(Number)),
  read(game, entity, column, ...numbers) {
    const row = game.value(game.find(entity), column);
    const isNear = numbers.every((number, index) => Math.abs(row[index] - Number(number)) <= 0.05);
    expect(isNear, `another row than ${row}`);
  },
  hash: (game, hash) => expect(game.hash() === hash, `another hash than ${game.hash()}`),
};

/** Plays the text of a `.story` file. `sourcesOf` gives the game and the options for the names in a `load`. */
export async function playChapter({ load, solve }, sourcesOf, chapter) {
  let game, source, options;
  for (const line of chapter.split("\n").filter((line) => /^[^#]/.test(line))) {
    const [verb, ...words] = line.split(" ");
    try {
      if (verb === "load") {
        [source, options] = sourcesOf(...words);
        game = await load(source, options);
      } else if (verb === "solve") {
        const { route } = await solve(source, { ...options, save: game.save() });
        expect(route?.ticks === Number(words[0]), `another route than one of ${route?.ticks} ticks`);
      } else {
        VERBS[verb](game, ...words);
      }
    } catch (cause) {
      throw new Error(`${line}: ${cause.message}`, { cause });
    }
  }
}
