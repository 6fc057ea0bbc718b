import type { Demo } from "../demos/demo.js";
import type { Assets } from "./paths.js";
import { addMod, type Project, type Text, textFile } from "./project.js";
import { type Change, Store, type Texts } from "./store.js";

export interface Listener {
  /** Another tab of the browser has changed or removed a project. */
  onChange(id: string): void;
  onFailure(error: unknown): void;
}

/** The projects: one for each demo, and then the visitor's own. */
export class Shelf {
  readonly #demos: readonly Demo[];
  readonly #projects: Map<string, Project>;
  readonly #listener: Listener;
  readonly #store = new Store((id, change) => void this.#follow(id, change).then(() => this.#listener.onChange(id)));
  /** Those whose assets have yet to be read. */
  readonly #unread = new Set<string>();

  constructor(demos: readonly Demo[], listener: Listener) {
    this.#demos = demos;
    this.#projects = new Map(demos.map((demo) => [demo.name, ofDemo(demo)]));
    this.#listener = listener;
  }

  get projects(): Project[] {
    return [...this.#projects.values()];
  }

  demoOf(project: Project): Demo | undefined {
    return this.#demos.find(({ name }) => name === project.id);
  }

  /** Takes in the texts that earlier visits have left. */
  async restore(): Promise<void> {
    for (const id of (await this.#try(this.#store.ids())) ?? []) await this.#follow(id, "all");
  }

  /** Call it before a project is opened. */
  async readAssets(project: Project): Promise<void> {
    if (!this.#unread.has(project.id)) return;
    project.assets = (await this.#try(this.#store.assets(project.id))) ?? project.assets;
    this.#unread.delete(project.id);
  }

  add(title: string, game: Text, assets: Assets, madeFor?: string): Project {
    // The ids sort by age, which keeps the order of the tabs.
    const project = { id: `own-${Date.now().toString(36)}`, title, game: textFile(game), mods: [], assets, madeFor };
    this.#projects.set(project.id, project);
    return project;
  }

  keep(project: Project, change: Change): void {
    if (change === "removal") this.#drop(project.id);
    void this.#try(this.#store.write(project, change));
  }

  /** A demo comes back as it was at first. */
  #drop(id: string): void {
    const demo = this.#demos.find(({ name }) => name === id);
    if (demo) this.#projects.set(id, ofDemo(demo));
    else this.#projects.delete(id);
    this.#unread.delete(id);
  }

  async #follow(id: string, change: Change): Promise<void> {
    if (change === "removal") {
      this.#drop(id);
      return;
    }
    const texts = await this.#try(this.#store.texts(id));
    if (!texts) return;
    const project = this.#projects.get(id) ?? { ...texts, assets: new Map() };
    takeTexts(project, texts);
    this.#projects.set(id, project);
    if (change === "all") this.#unread.add(id);
  }

  async #try<T>(work: Promise<T>): Promise<T | undefined> {
    try {
      return await work;
    } catch (error) {
      this.#listener.onFailure(error);
      return undefined;
    }
  }
}

function ofDemo({ name, title, text, assets = {} }: Demo): Project {
  const bytes = Object.entries(assets).map(([path, asset]) => [path, new TextEncoder().encode(asset)] as const);
  const project = { id: name, title, game: textFile({ name: "game.json", text }), mods: [], assets: new Map(bytes) };
  addMod(project, { name: "mod.json", text: "" });
  return project;
}

/** Its files stay the same objects, since the editor keeps their undo by them. */
function takeTexts(project: Project, { game, mods }: Texts): void {
  // A game that was never edited follows the page's own, which may be newer.
  project.game.text = game.text === game.original ? project.game.original : game.text;
  project.mods = mods.map((mod) => Object.assign(project.mods.find(({ name }) => name === mod.name) ?? mod, mod));
}
