// What a person does in the playground. Nothing here reaches behind the page.

export async function applied(page) {
  await page.getByText("✓ applied").waitFor();
}

export async function tick(page) {
  return Number(await page.textContent("#tick"));
}

/** The numbers that the inspector shows. */
export async function column(page, name) {
  const text = await page.locator(`#columns th:text-is("${name}") + td`).textContent();
  return text.match(/-?\d+(\.\d+)?/g).map(Number);
}

/** Holds keys while the game runs in real time, for at least so many ticks. It starts and ends paused. */
export async function playLive(page, keys, ticks) {
  const end = (await tick(page)) + ticks;
  for (const key of keys) await page.keyboard.down(key);
  await page.keyboard.press("p");
  await page.waitForFunction((end) => Number(document.getElementById("tick").textContent) >= end, end);
  await page.keyboard.press("p");
  for (const key of keys) await page.keyboard.up(key);
}

/** Holds keys for exactly so many ticks of a paused game. */
export async function playTicks(page, keys, ticks) {
  for (const key of keys) await page.keyboard.down(key);
  await Promise.all(Array.from({ length: ticks }, () => page.keyboard.press(".")));
  for (const key of keys) await page.keyboard.up(key);
}

export async function scrubTo(page, tick) {
  await page.locator("#scrub").fill(String(tick));
  await page.focus("#stage");
}

/** Replaces the text of `game` or `mod` through the clipboard. */
export async function paste(page, file, text) {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.click(`#show-${file}`);
  await page.click(`#edit-${file} .cm-scroller`);
  await page.focus(`#edit-${file} .cm-content`);
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.press("ControlOrMeta+v");
  await page.keyboard.press("Escape");
}
