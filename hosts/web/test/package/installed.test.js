// The package as its users get it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { buildSync } from "esbuild";

import { lockstride, projectWithPackage, ROOT, STORY_HASH, WEB } from "../support.js";

const MAIN = `
  import { readFileSync } from "node:fs";
  import { load } from "lockstride";
  import { playStory } from "./story.js";
  console.log(await playStory(load, JSON.parse(readFileSync("jetpack.json", "utf8"))));`;
const project = projectWithPackage({ "main.js": MAIN });
const dist = join(project, "node_modules/lockstride/dist");
const node = (...args) => execFileSync(process.execPath, args, { cwd: project, encoding: "utf8" }).trim();

test("the story ends on its hash", () => {
  assert.equal(node("main.js"), STORY_HASH);
});

test("a bundle does too", () => {
  const where = { absWorkingDir: project, entryPoints: ["main.js"], outfile: "out/main.js" };
  buildSync({ ...where, bundle: true, minify: true, format: "esm", external: ["node:fs"] });
  writeFileSync(join(project, "out/lockstride.wasm"), readFileSync(join(dist, "lockstride.wasm")));
  assert.equal(node("out/main.js"), STORY_HASH);
});

test("without the file loaders it is at most 750 kB gzipped", (t) => {
  const files = [...readdirSync(dist).filter((name) => name.endsWith(".js")), "lockstride.wasm"];
  const bytes = files.reduce((sum, name) => sum + gzipSync(readFileSync(join(dist, name))).length, 0);
  t.diagnostic(`the module and the scripts: ${bytes} bytes gzipped`);
  assert.ok(bytes <= 750_000, `it is ${bytes} bytes`);
});

test("the manual's examples and the generated accessors pass the type checker, and the examples run", () => {
  const blocks = [...readFileSync(join(ROOT, "docs/web.md"), "utf8").matchAll(/```ts\n(.*?)```/gs)];
  assert.ok(blocks.length > 0);
  const files = {
    "manual.ts": blocks.map(([, code]) => code).join("\n"),
    "columns.ts": lockstride(["schema", "hosts/story/game.json", "--emit", "ts"]),
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(project, name), text);
  const options = ["--strict", "--module", "nodenext", "--target", "es2022"];
  node(join(WEB, "node_modules/typescript/bin/tsc"), ...options, ...Object.keys(files));
  assert.match(node("manual.js"), /character\.jumped/);
});
