// A stick and buttons over the picture, for a screen that is touched.

import { byId, element } from "../dom.js";
import { clamp, type Pair } from "../read.js";
import type { Binding } from "./bindings.js";
import { type Controls, withoutDrift } from "./controls.js";

export class TouchControls {
  readonly #controls: Controls;
  /** By key. They are kept, since a finger may be on one while the others change. */
  readonly #buttons = new Map<string, HTMLElement>();

  constructor(controls: Controls) {
    this.#controls = controls;
    const reveal = (): void => document.body.classList.add("touched");
    if (matchMedia("(pointer: coarse)").matches) reveal();
    addEventListener("pointerdown", ({ pointerType }) => pointerType === "touch" && reveal());

    const stick = byId("stick", HTMLElement);
    whileHeld(stick, (event) => {
      const { left, top, width } = stick.getBoundingClientRect();
      const push = (at: number): number => clamp((2 * at) / width - 1, -1, 1);
      const [x, y]: Pair = event ? [push(event.clientX - left), push(event.clientY - top)] : [0, 0];
      controls.thumb = [withoutDrift(x), -withoutDrift(y)];
      byId("knob", HTMLElement).style.translate = `${x * 60}% ${y * 60}%`;
    });
  }

  show(bindings: readonly Binding[]): void {
    for (const made of this.#buttons.values()) made.hidden = true;
    bindings.forEach(({ key, label }, index) => {
      const made = Object.assign(this.#buttons.get(key) ?? this.#add(key), { hidden: false, textContent: label });
      made.style.order = String(index);
    });
  }

  #add(key: string): HTMLElement {
    const made = Object.assign(element("span"), { role: "button" });
    whileHeld(made, (event) => this.#controls.set(key, event !== undefined));
    this.#buttons.set(key, made);
    byId("pads", HTMLElement).append(made);
    return made;
  }
}

/** Calls `follow` with each place of the finger, and with none once it has let go. */
function whileHeld(target: HTMLElement, follow: (event?: PointerEvent) => void): void {
  let finger: number | undefined;
  target.addEventListener("pointerdown", (event) => {
    finger = event.pointerId;
    follow(event);
  });
  addEventListener("pointermove", (event) => event.pointerId === finger && follow(event));
  for (const end of ["pointerup", "pointercancel"] as const) {
    addEventListener(end, ({ pointerId }) => {
      if (pointerId !== finger) return;
      finger = undefined;
      follow();
    });
  }
  target.addEventListener("contextmenu", (event) => event.preventDefault());
}
