// Keeps the projects in the browser, between visits. Nothing leaves it.

import { createStore, delMany, getMany, keys, set, setMany } from "idb-keyval";

import type { Assets } from "./paths.js";
import type { Project } from "./project.js";

/** A project as it is kept. A demo that has only its own assets has none here. */
export type Stored = Omit<Project, "assets"> & { readonly assets: Assets | undefined };

const NAME = "lockstride-playground";
const TEXTS = "texts/";
const ASSETS = "assets/";

export class Store {
  readonly #store = createStore(NAME, "projects");
  readonly #otherTabs = new BroadcastChannel(NAME);

  /** `onChange` hears of what another tab of the browser has written, which this one must not write over unseen. */
  constructor(onChange: (id: string) => void) {
    this.#otherTabs.addEventListener("message", ({ data }) => onChange(String(data)));
  }

  async ids(): Promise<string[]> {
    const all = await keys<string>(this.#store);
    return all.filter((key) => key.startsWith(TEXTS)).map((key) => key.slice(TEXTS.length));
  }

  async read(id: string): Promise<Stored | undefined> {
    const [texts, assets] = await getMany<unknown>([TEXTS + id, ASSETS + id], this.#store);
    return texts ? ({ ...texts, assets } as Stored) : undefined;
  }

  /** A level may be large, so typing does not write it again. */
  async write({ assets, ...texts }: Project, part: "texts" | "all"): Promise<void> {
    const { id } = texts;
    if (part === "texts") {
      await set(TEXTS + id, texts, this.#store);
    } else {
      await setMany(Object.entries({ [TEXTS + id]: texts, [ASSETS + id]: assets }), this.#store);
    }
    this.#otherTabs.postMessage(id);
  }

  async remove(id: string): Promise<void> {
    await delMany([TEXTS + id, ASSETS + id], this.#store);
  }
}
