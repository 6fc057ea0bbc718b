// A game's files, as the visitor has them.

import { type Game, load } from "lockstride/loaders";

import { findAsset, type Assets } from "./paths.js";

export interface TextFile {
  readonly name: string;
  text: string;
  /** What Revert goes back to. */
  original: string;
}

export interface Mod extends TextFile {
  isOn: boolean;
}

/** What one tab has. */
export interface Project {
  readonly id: string;
  readonly title: string;
  readonly game: TextFile;
  /** In the order in which they apply. */
  mods: Mod[];
  assets: Assets;
  /** The level that the page has made the game for. */
  readonly madeFor?: string | undefined;
}

export interface Text {
  readonly name: string;
  readonly text: string;
}

/** What a game is loaded from. It does not follow later edits. */
export interface Sources {
  readonly game: Text;
  readonly mods: readonly Text[];
  readonly assets: Assets;
}

export function textFile({ name, text }: Text): TextFile {
  return { name, text, original: text };
}

export function isBlank({ text }: Text): boolean {
  return text.trim() === "";
}

/** Adds it after the others, under a name that is free. */
export function addMod(project: Project, { name, text }: Text, isOn = true): Mod {
  const taken = [project.game, ...project.mods].map((file) => file.name);
  let free = name;
  for (let copy = 2; taken.includes(free); copy++) free = name.replace(/(\.\w+)?$/, `-${copy}$1`);
  const mod = { ...textFile({ name: free, text }), isOn };
  project.mods.push(mod);
  return mod;
}

export function sourcesOf({ game, mods, assets }: Project): Sources {
  const copy = ({ name, text }: Text): Text => ({ name, text });
  return { game: copy(game), mods: mods.filter((mod) => mod.isOn && !isBlank(mod)).map(copy), assets };
}

/** The files that a load asked for, by the paths that it asked by. Those that were not found are `undefined`. */
export type Asked = Map<string, Uint8Array | undefined>;

export function finder(assets: Assets, asked: Asked = new Map()): (path: string) => Uint8Array | undefined {
  return (path) => asked.set(path, findAsset(assets, path)).get(path);
}

export function loadGame({ game, mods, assets }: Sources, asked?: Asked): Promise<Game> {
  return load(game, { mods, files: finder(assets, asked) });
}
