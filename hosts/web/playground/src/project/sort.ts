// Tells games, mods, levels and replays apart.

import { visit } from "jsonc-parser";

import type { Opened } from "./gather.js";
import { baseName } from "./paths.js";
import type { Text } from "./project.js";

export type Role = "game" | "mod" | "level" | "replay" | "other";

export interface Sorted extends Opened, Text {
  readonly role: Role;
}

const MOD_KEYS = ["$schema", "meta", "format", "id"];
const REPLAY_MAGIC = "LSTRPLAY";

/** Only a game or a mod gets its `text`. */
export async function sort(file: Opened): Promise<Sorted> {
  const name = baseName(file.path);
  const text = /\.(jsonc?|xml)$/i.test(name) ? await textOf(file.bytes) : "";
  const role = roleOf(file, text);
  return { ...file, name, role, text: role === "game" || role === "mod" ? text : "" };
}

function roleOf({ path, bytes }: Opened, text: string): Role {
  if (String.fromCharCode(...bytes.subarray(0, REPLAY_MAGIC.length)) === REPLAY_MAGIC) return "replay";
  // A damaged one then gets the engine's own message.
  if (/\.replay$/i.test(path)) return "replay";
  if (/\.(tmx|tmj|ldtk|obj|gltf|glb)$/i.test(path)) return "level";
  if (/\.xml$/i.test(path)) return /<map\s/.test(text) ? "level" : "other";
  if (!/\.jsonc?$/i.test(path)) return "other";
  const keys = topKeys(text);
  const hasAny = (...names: string[]): boolean => names.some((name) => keys.has(name));
  const hasOnly = (names: readonly string[]): boolean => [...keys].every((key) => names.includes(key));
  if (hasAny("kits")) return "game";
  if (hasAny("layers", "levels")) return "level";
  if (hasAny("id") && (hasOnly(MOD_KEYS) || hasAny("hooks", "schema") || /"data"\s*:\s*{/.test(text))) return "mod";
  // A draft may be too faulty to have a key.
  return /\bgame\.\w+$/i.test(path) ? "game" : /\bmod\b/i.test(baseName(path)) ? "mod" : "other";
}

/** It reads past faults. */
function topKeys(text: string): Set<string> {
  const keys = new Set<string>();
  let isInside = false;
  visit(text, {
    onObjectBegin: () => !isInside && (isInside = true),
    onArrayBegin: () => false,
    onObjectProperty: (key) => void keys.add(key),
  });
  return keys;
}

/** Unlike `Blob.text`, this goes by a byte-order mark, as the engine does. */
function textOf(bytes: Uint8Array<ArrayBuffer>): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.addEventListener("load", () => resolve(reader.result as string));
    reader.addEventListener("error", () => reject(reader.error ?? new Error("it cannot be read")));
    reader.readAsText(new Blob([bytes]));
  });
}
