import { byId, element } from "../dom.js";
import type { Controls } from "../input/controls.js";
import { TouchControls } from "../input/touch.js";
import type { Session } from "../play/session.js";

/** Lists the controls: those of the gamepad while one is connected, and else the keys. Those for touch follow them. */
export class KeyList {
  readonly #controls: Controls;
  readonly #touch: TouchControls;
  #shown = "";

  constructor(controls: Controls) {
    this.#controls = controls;
    this.#touch = new TouchControls(controls);
  }

  show(session: Session): void {
    const { game, rules, hero } = session;
    const { hasPad, looks } = this.#controls;
    const isOffered = (action: string): boolean => session.guard(() => rules.offers?.(game, action)) ?? true;
    const bindings = hero ? session.bindings.filter(({ action }) => isOffered(action)) : [];
    const items = bindings.map(({ key, pad, label }) => [(hasPad && pad) || key.replace(/^(Key|Digit)/, ""), label]);
    if (looks) items.unshift([hasPad ? "Right stick" : "Mouse / arrows", "look"]);
    if (hero) items.unshift([hasPad ? "Left stick" : looks ? "WASD" : "WASD / arrows", rules.moveLabel ?? "move"]);
    if (!byId("camera", HTMLElement).hidden) items.push([hasPad ? "RS" : "V", "view"]);
    items.push([hasPad ? "Start" : "P", "pause"], [",", "tick back"], [".", "tick on"]);

    const shown = JSON.stringify(items);
    if (shown === this.#shown) return;
    this.#shown = shown;
    const list = items.map(([key = "", label = ""]) => element("li", element("kbd", key), label));
    byId("keys", HTMLElement).replaceChildren(...list);
    this.#touch.show(bindings);
  }

  clear(): void {
    this.#shown = "";
    byId("keys", HTMLElement).replaceChildren();
    this.#touch.show([]);
  }
}
