import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { build, createServer } from "vite";

import { needsModule, projectWithPackage, STORY_HASH } from "../support.js";
import { startBrowser } from "./browser.js";

const SECOND_ENTRY = needsModule("2d").skip ? "lockstride" : "lockstride/2d";
const project = projectWithPackage({
  "index.html": '<!doctype html><link rel="icon" href="data:," /><script type="module" src="main.js"></script>',
  "main.js": `
    import { load } from "lockstride";
    import { load as load2d } from "${SECOND_ENTRY}";
    import text from "./game.json?raw";
    import jetpack from "./jetpack.json";
    import { playStory } from "./story.js";
    const flat = load2d({ text: '{ "kits": [{ "id": "arena" }] }' }).then((game) => game.tick());
    globalThis.results = Promise.all([playStory(() => load({ text }), jetpack), flat]);`,
});
const settings = { root: project, configFile: false, logLevel: "error" };

async function checkPage(t, site) {
  const browser = await startBrowser(site);
  t.after(browser.close);
  await browser.visit("", async (page) => {
    assert.deepEqual(await page.evaluate(() => globalThis.results), [STORY_HASH, 0]);
  });
}

test("Vite's dev server finds the modules with no configuration", async (t) => {
  const server = await createServer({ ...settings, server: { host: "127.0.0.1" } });
  await server.listen();
  await checkPage(t, { url: server.resolvedUrls.local[0], close: () => server.close() });
});

test("so does its build", async (t) => {
  await build(settings);
  await checkPage(t, join(project, "dist"));
});
