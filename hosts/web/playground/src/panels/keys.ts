import { byId, element } from "../dom.js";
import type { Session } from "../session.js";

/** Lists the controls: those of the gamepad while one is connected, and else the keys. */
export function showKeys({ demo, bindings }: Session, hasPad: boolean): void {
  const item = (key: string, label: string): HTMLElement => element("li", element("kbd", key), label);
  const items = [item(hasPad ? "Left stick" : demo.look ? "WASD" : "WASD / arrows", demo.moveLabel)];
  if (demo.look) items.push(item(hasPad ? "Right stick" : "Mouse / arrows", "look"));
  for (const { key, pad, label } of bindings) {
    items.push(item(hasPad && pad ? pad : key.replace(/^(Key|Digit)/, ""), label));
  }
  byId("keys", HTMLElement).replaceChildren(...items);
}
