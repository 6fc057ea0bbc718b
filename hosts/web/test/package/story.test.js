import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { playChapter } from "../story.js";
import { needsModule, ROOT } from "../support.js";

const path = (name) => join(ROOT, "hosts/story", name);

async function play(entry, chapter) {
  const sourcesOf = (game, ...mods) => [path(game), { mods: mods.map(path) }];
  await playChapter(await import(entry), sourcesOf, readFileSync(path(chapter), "utf8"));
}

test("the story of the hills holds", () => play("lockstride", "hills.story"));
test("the story of the harbour holds", () => play("lockstride", "harbour.story"));
test("the story of the cave holds", needsModule("loaders"), () => play("lockstride/loaders", "cave.story"));
