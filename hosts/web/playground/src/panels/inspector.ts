import type { ColumnDecl, Entity, Game } from "lockstride";

import { byId, element, focusStage, setText } from "../dom.js";
import type { Session } from "../play/session.js";
import { handles, isLive } from "../read.js";

/** The list has so many of each kind. A click in the view chooses any other. */
const MOST_LISTED = 100;

/** The columns of one entity. */
export class Inspector {
  readonly #list = byId("chosen", HTMLSelectElement);
  #session: Session | undefined;
  #listed = "";
  #table: { kind: string; cells: [ColumnDecl, HTMLElement][] } | undefined;

  constructor() {
    this.#list.addEventListener("change", () => {
      if (this.#session) this.#session.chosen = Number(this.#list.value);
    });
    this.#list.addEventListener("keydown", ({ key }) => key === "Escape" && focusStage());
  }

  show(session: Session): void {
    if (session !== this.#session) this.clear();
    this.#session = session;
    const { game, chosen } = session;
    const kind = isLive(game, chosen) ? game.locate(chosen).kind : "";
    this.#fillList(game, chosen);
    if (this.#table?.kind !== kind) this.#table = { kind, cells: table(game, kind) };
    byId("gone", HTMLElement).hidden = kind !== "" || chosen === 0;
    for (const [{ name, type, unit }, cell] of this.#table.cells) {
      const numbers = [...game.value(chosen, name)];
      const texts = numbers.map((number) => (type.startsWith("f") ? Number(number).toFixed(3) : String(number)));
      setText(cell, `${texts.join("  ")} ${unit}`.trim());
    }
  }

  clear(): void {
    this.#session = this.#table = undefined;
    this.#listed = "";
    this.#list.replaceChildren();
    byId("columns", HTMLElement).replaceChildren();
    byId("gone", HTMLElement).hidden = true;
  }

  #fillList(game: Game, chosen: Entity): void {
    const stamp = `${game.epoch()} ${chosen}`;
    // Not under the hand of someone who is choosing.
    const isInUse = document.activeElement === this.#list && this.#list.value === String(chosen);
    if (stamp === this.#listed || isInUse) return;
    this.#listed = stamp;
    const first = game.layout().kinds.flatMap(({ name }) => [...handles(game, name).subarray(0, MOST_LISTED)]);
    const entities = [...new Set([...first.map(Number), chosen])].filter(Boolean);
    const label = (it: Entity): string =>
      `${game.nameOf(it) ?? it} (${isLive(game, it) ? game.locate(it).kind : "gone"})`;
    this.#list.replaceChildren(...entities.map((it) => new Option(label(it), String(it), false, it === chosen)));
    if (!chosen) this.#list.selectedIndex = -1;
  }
}

/** Fills the table with a row for each column of a kind, and returns the cells for their values. */
function table(game: Game, kind: string): [ColumnDecl, HTMLElement][] {
  const columns = game.layout().kinds.find(({ name }) => name === kind)?.columns ?? [];
  const cells = columns.map((column): [ColumnDecl, HTMLElement] => [column, element("td")]);
  const rows = cells.map(([{ name, description }, cell]) =>
    Object.assign(element("tr", element("th", name), cell), { title: description }),
  );
  byId("columns", HTMLElement).replaceChildren(...rows);
  return cells;
}
