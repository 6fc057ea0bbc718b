// What a person does in the playground, and sees there. Nothing here reaches behind the page.

import assert from "node:assert/strict";
import { existsSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout } from "node:timers/promises";

import { startBrowser } from "../browser/browser.js";
import { ROOT, WEB } from "../support.js";

export const FEET = "character.position@1";
export const BODY = "platformer.position@1";
export const SPACE = " ";
const PATIENCE_MS = 90_000;

export const example = (name) => join(ROOT, "examples", name);

/** Starts a browser for a file's tests. Each finds its tab paused at the first tick, and must leave no notice. */
export async function playground() {
  const browser = await startBrowser(join(WEB, "playground/dist"));
  after(browser.close);
  return (tab, name, work, options = {}) =>
    test(`${tab}: ${name}`, { skip: options.skip }, () =>
      browser.visit(
        `#${tab}`,
        async (page, downloads) => {
          const you = new Visitor(page, downloads);
          await you.rewind();
          await work(you);
          assert.equal(await you.text("#notice"), "");
        },
        options,
      ),
    );
}

/** Tries until the assertions hold. */
export async function soon(check) {
  const deadline = performance.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (performance.now() > deadline) throw error;
      await setTimeout(40);
    }
  }
}

export const says = (selector, pattern) => ({ selector, pattern: pattern.source });
export const above = (column, axis, number) => ({ column, axis, number, sign: 1 });
export const below = (column, axis, number) => ({ column, axis, number, sign: -1 });

/** Runs in the page, where the key repeats as one that is held does. A frame between each two would take a hundred times as long. */
function repeatFullStop(most, { selector, pattern, column, axis, number, sign } = {}) {
  function isMet() {
    if (selector) return new RegExp(pattern).test(document.querySelector(selector).textContent);
    const name = [...document.querySelectorAll("#columns th")].find(({ textContent }) => textContent === column);
    return Boolean(name) && sign * (name.nextSibling.textContent.split(/ +/)[axis] - number) > 0;
  }
  for (let ticks = 0; ticks < most && !isMet(); ticks++) {
    document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { code: "Period", bubbles: true }));
  }
  return isMet();
}

class Visitor {
  constructor(page, downloads) {
    Object.assign(this, { page, downloads, keyboard: page.keyboard });
  }

  text(selector) {
    return this.page.$eval(selector, (it) => it.textContent);
  }

  texts(selector) {
    return this.page.$$eval(selector, (all) => all.map((it) => it.textContent));
  }

  see(selector, pattern) {
    return soon(async () => assert.match(await this.text(selector), pattern));
  }

  applied() {
    return this.see("#applied", /^✓ applied/);
  }

  async tick() {
    return Number(await this.text("#tick"));
  }

  hash() {
    return this.text("#hash");
  }

  lastTick() {
    return this.page.$eval("#scrub", (it) => Number(it.max));
  }

  /** The numbers that the inspector shows. */
  async column(name) {
    const rows = await this.page.$$eval("#columns tr", (all) =>
      all.map((it) => [...it.cells].map((c) => c.textContent)),
    );
    const [, text] = rows.find(([column]) => column === name);
    return text.match(/-?\d+(\.\d+)?/g).map(Number);
  }

  /** Each as its seq, tick, topic, entity and payload. */
  events() {
    return this.page.$$eval("#events tr", (all) => all.map((it) => [...it.cells].map((cell) => cell.textContent)));
  }

  /** The tabs and the banner have no ids, so these go by what they say. */
  async click(selector, label) {
    if (label === undefined) return this.page.click(selector);
    const index = await soon(async () => {
      const found = (await this.texts(selector)).indexOf(label);
      assert.ok(found >= 0, `there is no ${selector} "${label}"`);
      return found;
    });
    await (await this.page.$$(selector))[index].click();
  }

  async choose(selector, label) {
    await soon(async () => assert.ok((await this.texts(`${selector} option`)).includes(label), label));
    const valueOf = (list, label) => [...list.options].find(({ text }) => text === label).value;
    await this.page.select(selector, await this.page.$eval(selector, valueOf, label));
  }

  async switchTo(title) {
    await this.click("#demos a", title);
    await this.see('#demos [aria-current="true"]', new RegExp(`^${title}$`));
  }

  slide(selector, value) {
    const set = (slider, value) => Object.assign(slider, { value }).dispatchEvent(new Event("input"));
    return this.page.$eval(selector, set, value);
  }

  async scrubTo(tick) {
    await this.slide("#scrub", tick);
    await this.see("#tick", new RegExp(`^${tick}$`));
    await this.page.focus("#stage");
  }

  async rewind() {
    await this.applied();
    await this.scrubTo(await this.page.$eval("#scrub", (it) => it.min));
  }

  async holding(keys, work) {
    for (const key of keys) await this.keyboard.down(key);
    await work();
    for (const key of keys) await this.keyboard.up(key);
  }

  /** Holds keys for exactly so many ticks of a paused game. */
  step(keys, ticks) {
    return this.holding(keys, () => this.page.evaluate(repeatFullStop, ticks));
  }

  /** Holds keys until a condition of `says`, `above` or `below` is met. */
  async stepUntil(keys, condition, most = 600) {
    await this.holding(keys, () => this.page.evaluate(repeatFullStop, most, condition));
    assert.ok(await this.is(condition), `${JSON.stringify(condition)}, at "${await this.text("#status")}"`);
  }

  is(condition) {
    return this.page.evaluate(repeatFullStop, 0, condition);
  }

  /** Lets the game run in real time, for at least so many ticks. It starts and ends paused. */
  async play(keys, ticks) {
    const end = (await this.tick()) + ticks;
    await this.holding(keys, async () => {
      await this.keyboard.press("p");
      await soon(async () => assert.ok((await this.tick()) >= end));
      await this.keyboard.press("p");
    });
  }

  /** The whole text of the file that is shown, as the clipboard would get it. */
  async file() {
    await this.#selectAll();
    const text = await this.page.evaluate(() => {
      const event = Object.defineProperty(new Event("copy", { bubbles: true }), "clipboardData", {
        value: new DataTransfer(),
      });
      document.activeElement.dispatchEvent(event);
      return event.clipboardData.getData("text/plain");
    });
    await this.keyboard.press("Escape");
    return text;
  }

  /** Replaces the text of a file. */
  async paste(name, text) {
    await this.click("#tabs button", name);
    await this.#selectAll();
    await this.page.evaluate((text) => {
      const value = new DataTransfer();
      value.setData("text/plain", text);
      const event = Object.defineProperty(new Event("paste", { bubbles: true }), "clipboardData", { value });
      document.activeElement.dispatchEvent(event);
    }, text);
    await this.keyboard.press("Escape");
  }

  async edit(name, from, to) {
    await this.click("#tabs button", name);
    const text = await this.file();
    assert.ok(text.includes(from), from);
    await this.paste(name, text.replace(from, to));
  }

  async undo() {
    await this.page.focus("#editor .cm-content");
    await this.holding(["Control"], () => this.keyboard.press("z"));
    await this.keyboard.press("Escape");
  }

  /** `title` is the tab that the files should end up in. */
  async open(paths, title) {
    await (await this.page.$("#picker")).uploadFile(...paths);
    if (title) await this.see('#demos [aria-current="true"]', new RegExp(`^${title}$`));
  }

  /** Gives the path of the file. */
  async download(name) {
    const path = join(this.downloads, name);
    rmSync(path, { force: true });
    await this.click("#download-files a", `↓ ${name}`);
    await soon(() => assert.ok(existsSync(path) && statSync(path).size > 0 && !existsSync(`${path}.part`)));
    return path;
  }

  async downloadText(name) {
    return readFileSync(await this.download(name), "utf8");
  }

  /** The picture, once it has come to rest. */
  async picture() {
    const view = await this.page.$("#view");
    let last;
    return soon(async () => {
      await this.page.evaluate(() => new Promise((end) => requestAnimationFrame(() => requestAnimationFrame(end))));
      const before = last;
      last = await view.screenshot({ encoding: "base64" });
      assert.ok(last === before);
      return last;
    });
  }

  /** In a 2D view: the middle of the pixels that have a colour, on the page. */
  find(colour) {
    const middle = (canvas, [red, green, blue]) => {
      const { data, width } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      const { left, top } = canvas.getBoundingClientRect();
      const found = [];
      for (let at = 0; at < data.length; at += 4) {
        if (data[at] === red && data[at + 1] === green && data[at + 2] === blue) found.push(at / 4);
      }
      const mean = (of) => found.reduce((sum, pixel) => sum + of(pixel), 0) / found.length;
      return found.length ? [left + mean((it) => it % width), top + mean((it) => Math.floor(it / width))] : null;
    };
    return this.page.$eval("#view canvas", middle, colour);
  }

  box(selector) {
    return this.page.$eval(selector, (it) => it.getBoundingClientRect().toJSON());
  }

  async #selectAll() {
    await this.page.focus("#editor .cm-content");
    await this.holding(["Control"], () => this.keyboard.press("a"));
  }
}
