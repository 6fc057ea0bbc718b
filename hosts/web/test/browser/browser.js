// Chromium or Firefox, as BROWSER says, with a site served to it from this machine.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import puppeteer from "puppeteer-core";

import { serve } from "../../scripts/serve.js";
import { folderWith } from "../support.js";

const CHROMIUM = {
  names: ["chromium", "google-chrome"],
  args: [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    // WebGL, on a machine with no GPU.
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-accelerated-2d-canvas",
    ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
  ],
};
const FIREFOX = {
  names: ["firefox-esr", "firefox"],
  browser: "firefox",
  // It has WebGL only with a display, such as that of `xvfb-run`.
  headless: false,
  extraPrefsFirefox: { "webgl.force-enabled": true, "network.dns.disabled": true },
};

function launch() {
  const { names, ...settings } = process.env.BROWSER === "firefox" ? FIREFOX : CHROMIUM;
  const places = names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)));
  const executablePath = process.env.BROWSER_PATH ?? places.find(existsSync);
  assert.ok(executablePath, `install ${names[0]}, or name it in BROWSER_PATH`);
  return puppeteer.launch({ ...settings, executablePath, timeout: 120_000 });
}

/**
 * `site` is a folder, or a running server's `url` and `close`. `visit` opens a page with an empty storage, and fails if it has
 * logged an error, thrown or asked another server for anything by the time that `work` is done.
 */
export async function startBrowser(site) {
  const server = typeof site === "string" ? await serve(site) : site;
  const browser = await launch();
  async function visit(path, work, { viewport = { width: 1000, height: 640 }, script } = {}) {
    const downloads = folderWith();
    const downloadBehavior = { policy: "allow", downloadPath: downloads };
    const context = await browser.createBrowserContext({ downloadBehavior });
    const page = await context.newPage();
    const logged = [];
    page.setDefaultTimeout(90_000);
    page.on("console", (message) => message.type() === "error" && logged.push(message.text()));
    page.on("pageerror", (error) => logged.push(error.stack));
    page.on("request", (request) => {
      const isOwn = request.url().includes(server.url) || request.url().startsWith("data:");
      if (!isOwn || request.method() !== "GET") logged.push(`${request.method()} ${request.url()}`);
    });
    try {
      await page.setViewport(viewport);
      if (script) await page.evaluateOnNewDocument(script);
      await page.goto(server.url + path);
      await work(page, downloads);
    } finally {
      await context.close();
      assert.deepEqual(logged, []);
    }
  }
  return { visit, close: () => browser.close().finally(server.close) };
}
