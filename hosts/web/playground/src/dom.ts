// All that the page shows goes through these, and they make only text of a string.

export function byId<T extends HTMLElement>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return found;
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

export function setText(target: Node, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}

export function say(id: string, text: string): void {
  setText(byId(id, HTMLElement), text);
}

export function onClick(id: string, act: () => void): void {
  byId(id, HTMLButtonElement).addEventListener("click", act);
}

/** Gives the keyboard to the game. */
export function focusStage(): void {
  byId("stage", HTMLElement).focus({ preventScroll: true });
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function button(label: string, act: () => void, title = ""): HTMLButtonElement {
  const made = Object.assign(element("button", label), { title });
  made.addEventListener("click", act);
  return made;
}

/** With the marks between thousands, and the noun in the right number. */
export function count(number: number, noun: string, plural = `${noun}s`): string {
  return `${number.toLocaleString("en")} ${number === 1 ? noun : plural}`;
}

/** Of a row of tabs. Unlike `scrollIntoView`, it leaves the page where it is. */
export function scrollToCurrent(tabs: HTMLElement): void {
  const current = tabs.querySelector('[aria-current="true"]')?.getBoundingClientRect();
  const { left, right } = tabs.getBoundingClientRect();
  if (current) tabs.scrollLeft += Math.min(current.left - left, Math.max(current.right - right, 0));
}
