// A game's files as they must lie on a disk, for the command line to read them.

import type { Asked, Sources, Text } from "./project.js";

/** Mods that are switched off lie in this folder, and are off when they are opened again. */
export const OFF = "off/";
export const REPLAY = "run.replay";

export interface Bundle {
  /** By path, with the game first and the mods in their order. */
  readonly files: Map<string, Uint8Array>;
  /** Verifies `REPLAY`, from the folder that all lies in. */
  readonly command: string;
}

/** Of the `assets`, even those that were not asked for go in. */
export function bundle({ game, mods, assets }: Sources, asked: Asked, off: readonly Text[] = []): Bundle {
  const read = [...asked].filter((it): it is [string, Uint8Array] => it[1] !== undefined);
  const unread = [...assets].filter(([, bytes]) => !read.some(([, other]) => other === bytes));
  const levels = [...unread, ...read].map(([path, bytes]) => ({ steps: path.split("/"), bytes }));
  // The game lies as deep as its paths go up.
  const depth = Math.max(0, ...levels.map(({ steps }) => steps.lastIndexOf("..") + 1));
  const folder = (up = 0): string => "game/".repeat(depth - up);

  const files = new Map<string, Uint8Array>();
  const add = (place: string, { name, text }: Text): unknown => files.set(place + name, new TextEncoder().encode(text));
  for (const file of [game, ...mods]) add(folder(), file);
  for (const file of off) add(folder() + OFF, file);
  for (const { steps, bytes } of levels) {
    const up = steps.lastIndexOf("..") + 1;
    files.set(folder(up) + steps.slice(up).filter(Boolean).join("/"), bytes);
  }
  const word = ({ name }: Text): string => shellWord(folder() + name);
  const words = ["lockstride", "replay", word(game), REPLAY, ...mods.flatMap((mod) => ["--mod", word(mod)])];
  return { files, command: words.join(" ") };
}

function shellWord(name: string): string {
  const path = name.startsWith("-") ? `./${name}` : name;
  return /^[\w./-]+$/.test(path) ? path : `'${path.replaceAll("'", String.raw`'\''`)}'`;
}
