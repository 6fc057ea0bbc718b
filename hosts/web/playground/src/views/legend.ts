// The colours of what both the 2D and the 3D view draw, and the list that names them.

import type { Game } from "lockstride";

import { byId, element } from "../dom.js";
import type { Session } from "../play/session.js";
import { entriesOf } from "../read.js";
import type { Layer } from "./view.js";
import { zonesOf } from "./zones.js";

const MOST_LISTED = 12;
const PALETTE = ["#e8d45c", "#f08fd0", "#5cd6c0", "#f09a5c", "#a9d65c", "#8fa2f0"];
const USUAL_MATERIALS = [
  [/ice|snow/i, "#a8ecff"],
  [/mud|dirt|wood/i, "#a5744b"],
  [/spring|bounc/i, "#7df08c"],
] as const;

export const FINDINGS = { swept: "#6cc8ff", trap: "#ff8c1a", missed: "#ff4fd8", route: "#ffffff" };
/** By a sensor's code. */
export const SENSED = [
  "#8f9abb",
  "#dfe5f5",
  "#c9a36b",
  "#e8d45c",
  "#ff6b7d",
  "#6fe3a1",
  "#dfe5f5",
  "#b592ff",
  "#6cc8ff",
];

/** By index. The first, `default`, has none. */
export function materialColours(game: Game): (string | undefined)[] {
  return entriesOf<{ id: string }>(game, "materials").map(({ id }, index) =>
    index === 0
      ? undefined
      : (USUAL_MATERIALS.find(([words]) => words.test(id))?.[1] ?? PALETTE[index % PALETTE.length]),
  );
}

export function showLegend(session: Session | undefined, layers: ReadonlySet<Layer>): void {
  const items = new Map<string, string | undefined>();
  if (session && layers.has("materials")) {
    const colours = materialColours(session.game);
    entriesOf<{ id: string }>(session.game, "materials").forEach(({ id }, index) => items.set(id, colours[index]));
  }
  if (session && layers.has("zones")) for (const { id, colour } of zonesOf(session)) items.set(`zone ${id}`, colour);
  const listed = [...items].filter(([, colour]) => colour).slice(0, MOST_LISTED);
  const item = ([name, colour = ""]: [string, string | undefined]): HTMLElement => {
    const swatch = element("i");
    swatch.style.background = colour;
    return element("li", swatch, name);
  };
  byId("legend", HTMLElement).replaceChildren(...listed.map(item));
}
