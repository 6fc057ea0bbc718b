import assert from "node:assert/strict";
import { test } from "node:test";

import { projectWithPackage, STORY_HASH } from "../support.js";
import { startBrowser } from "./browser.js";

test("with no bundler and no special headers, a page and a worker end the story on its hash", async (t) => {
  const project = projectWithPackage({
    "index.html": '<!doctype html><link rel="icon" href="index.html" /><title>Story</title>',
    "play.js": `
      import { load } from "./node_modules/lockstride/dist/index.js";
      import { playStory } from "./story.js";
      export const hash = await playStory(load, await (await fetch("jetpack.json")).json());
      if (!globalThis.document) postMessage(hash);`,
  });
  const browser = await startBrowser(project);
  t.after(browser.close);
  await browser.visit("", async (page) => {
    const found = await page.evaluate(async () => {
      const worker = new Worker("play.js", { type: "module" });
      const answer = new Promise((onmessage, onerror) => Object.assign(worker, { onmessage, onerror }));
      return [(await import("./play.js")).hash, (await answer).data, crossOriginIsolated];
    });
    assert.deepEqual(found, [STORY_HASH, STORY_HASH, false]);
  });
});
