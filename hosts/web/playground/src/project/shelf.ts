import type { Demo } from "../demos/demo.js";
import type { Assets } from "./paths.js";
import { addMod, type Project, type Text, textFile } from "./project.js";
import { Store, type Stored } from "./store.js";

export interface Listener {
  /** Another tab of the browser has changed a project. */
  onChange(project: Project): void;
  onFailure(error: unknown): void;
}

/** The projects: one for each demo, and then the visitor's own. */
export class Shelf {
  readonly #demos: readonly Demo[];
  readonly #projects: Map<string, Project>;
  readonly #listener: Listener;
  readonly #store = new Store((id) => void this.#read(id).then((it) => it && this.#listener.onChange(it)));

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

  /** Takes in what earlier visits have left. */
  async restore(): Promise<void> {
    const ids = await this.#store.ids().catch((error: unknown) => this.#listener.onFailure(error));
    for (const id of ids ?? []) await this.#read(id);
  }

  add(title: string, game: Text, assets: Assets, madeFor?: string): Project {
    // The ids sort by age, which keeps the order of the tabs.
    const project = { id: `own-${Date.now().toString(36)}`, title, game: textFile(game), mods: [], assets, madeFor };
    this.#projects.set(project.id, project);
    return project;
  }

  keep(project: Project, part: "texts" | "all"): void {
    this.#store.write(project, part).catch((error: unknown) => this.#listener.onFailure(error));
  }

  /** A demo comes back as it was at first. */
  remove(project: Project): void {
    const demo = this.demoOf(project);
    if (demo) this.#projects.set(project.id, ofDemo(demo));
    else this.#projects.delete(project.id);
    this.#store.remove(project.id).catch((error: unknown) => this.#listener.onFailure(error));
  }

  async #read(id: string): Promise<Project | undefined> {
    const stored = await this.#store.read(id).catch((error: unknown) => this.#listener.onFailure(error));
    if (!stored) return undefined;
    const project = this.#projects.get(id) ?? { ...stored, assets: new Map() };
    follow(project, stored);
    this.#projects.set(id, project);
    return project;
  }
}

function ofDemo({ name, title, text, assets = {} }: Demo): Project {
  const bytes = Object.entries(assets).map(([path, asset]) => [path, new TextEncoder().encode(asset)] as const);
  const project = { id: name, title, game: textFile({ name: "game.json", text }), mods: [], assets: new Map(bytes) };
  addMod(project, { name: "mod.json", text: "" });
  return project;
}

/** Its files stay the same objects, since the editor keeps their undo by them. */
function follow(project: Project, { game, mods, assets }: Stored): void {
  // A game that was never edited follows the page's own, which may be newer.
  project.game.text = game.text === game.original ? project.game.original : game.text;
  project.mods = mods.map((mod) => Object.assign(project.mods.find(({ name }) => name === mod.name) ?? mod, mod));
  project.assets = assets ?? project.assets;
}
