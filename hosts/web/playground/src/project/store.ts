// Keeps the projects in the browser, between visits. Nothing leaves it.

import { createStore, delMany, get, keys, setMany } from "idb-keyval";

import type { Assets } from "./paths.js";
import type { Project } from "./project.js";

export type Texts = Omit<Project, "assets">;

/** A level may be large, so typing neither writes nor reads it again. */
export type Change = "texts" | "all" | "removal";

const NAME = "lockstride-playground";
const TEXTS = "texts/";
const ASSETS = "assets/";

export class Store {
  readonly #store = createStore(NAME, "projects");
  readonly #otherTabs = new BroadcastChannel(NAME);

  /** `onChange` hears of what another tab of the browser has done, which this one must not write over unseen. */
  constructor(onChange: (id: string, change: Change) => void) {
    this.#otherTabs.addEventListener("message", ({ data }) => onChange(...(data as [string, Change])));
  }

  async ids(): Promise<string[]> {
    const all = await keys<string>(this.#store);
    return all.filter((key) => key.startsWith(TEXTS)).map((key) => key.slice(TEXTS.length));
  }

  texts(id: string): Promise<Texts | undefined> {
    return get(TEXTS + id, this.#store);
  }

  /** A demo that has only its own has none here. */
  assets(id: string): Promise<Assets | undefined> {
    return get(ASSETS + id, this.#store);
  }

  async write({ assets, ...texts }: Project, change: Change): Promise<void> {
    const { id } = texts;
    const records = Object.entries({ [TEXTS + id]: texts, [ASSETS + id]: assets });
    if (change === "removal") await delMany([TEXTS + id, ASSETS + id], this.#store);
    else await setMany(change === "all" ? records : records.slice(0, 1), this.#store);
    this.#otherTabs.postMessage([id, change]);
  }
}
