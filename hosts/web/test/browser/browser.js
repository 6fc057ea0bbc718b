// Chromium, with the playground served to it from this machine.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import { chromium } from "playwright-core";

import { serve } from "../../scripts/serve.js";

const FLAGS = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
  "--no-first-run",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  // WebGL, on a machine with no GPU.
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
  "--disable-accelerated-2d-canvas",
];

function findChromium() {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  return process.env.CHROMIUM ?? onPath.find(existsSync) ?? assert.fail("install chromium, or name it in CHROMIUM");
}

/**
 * `site` is a folder, or a running server's `url` and `close`. `visit` opens a page, and fails if it has logged or thrown
 * anything by the time that `work` is done.
 */
export async function startBrowser(site) {
  const server = typeof site === "string" ? await serve(site) : site;
  const browser = await chromium.launch({ executablePath: findChromium(), args: FLAGS });
  async function visit(path, work, { viewport = { width: 900, height: 560 }, script } = {}) {
    const page = await browser.newPage({ viewport });
    const logged = [];
    page.setDefaultTimeout(45_000);
    page.on("console", (message) => message.text().startsWith("[vite] connect") || logged.push(message.text()));
    page.on("pageerror", (error) => logged.push(error.stack));
    page.on("request", (request) => request.url().includes(server.url) || logged.push(`asked for ${request.url()}`));
    try {
      if (script) await page.addInitScript(script);
      await page.goto(server.url + path);
      await work(page);
    } finally {
      await page.context().close();
      assert.deepEqual(logged, []);
    }
  }
  return { visit, close: () => browser.close().finally(server.close) };
}
