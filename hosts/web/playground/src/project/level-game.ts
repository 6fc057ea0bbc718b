// Writes a game file for a level that comes alone. It is a first guess, for the designer to edit.

import { inspect, type MapContents, type MapLevel, type MeshContents, type Tiles } from "lockstride/loaders";

import { SOLID } from "../play/platformer.js";
import { layersOf, listsFor } from "./collision.js";
import type { Assets } from "./paths.js";
import { finder, loadGame } from "./project.js";

const SPAWN = [/^spawn$/i, /player.*(spawn|start)|(spawn|start).*player/i, /player|hero/i, /spawn|start/i];
const FROM_ABOVE = { modes: { walk: { gravity: 0, vertical: true, jump: false, verticalSpeed: 8.5 } } };
/** A guess that makes more of a level solid than this has taken the floor of a game that is seen from above for walls. */
const FULL = 0.95;

const json = (value: unknown): string => JSON.stringify(value).replace(/("(?:[^"\\]|\\.)*")|([:,])/g, spaced);
const spaced = (_: string, text?: string, mark?: string): string => text ?? `${mark ?? ""} `;

export async function gameFor(path: string, assets: Assets): Promise<string> {
  // The game that is made all the same then reports why the level cannot be read.
  const contents = await inspect(path, { files: finder(assets) }).catch(() => undefined);
  const isMesh = contents ? "triangles" in contents : /\.(obj|gltf|glb)$/i.test(path);
  return isMesh
    ? meshGame(path, contents as MeshContents | undefined)
    : mapGame(path, contents as MapContents | undefined, assets);
}

function meshGame(path: string, mesh: MeshContents | undefined): string {
  return `{
  // Made for this level. "scale", "up", "include" and "exclude" beside "file" say how it is read.
  "kits": [{ "id": "character.third_person" }],
  "level": { "file": ${json(path)} },
  "entities": [{ "name": "player", "kind": "character", "position": ${json(spawnAmong(mesh?.markers) ?? "scatter")} }]
}
`;
}

async function mapGame(path: string, map: MapContents | undefined, assets: Assets): Promise<string> {
  const levels = map?.levels ?? [];
  const level = levels.find(({ layers }) => layers.some(({ cells }) => cells)) ?? levels[0];
  const file = { file: path, ...(level && levels.length > 1 ? { level: nameOf(level) } : {}) };
  const lists = listsFor(level);
  const tiles = await tilesOf({ ...file, ...lists }, assets);
  const isFromAbove = tiles && tiles.cells.filter((cell) => cell === SOLID).length > FULL * tiles.cells.length;
  const position = spawnAmong(level?.markers) ?? (tiles && !isFromAbove ? firstGround(tiles) : undefined) ?? "scatter";
  const notes = [
    `Made for this level. Its layers are ${listed(layersOf(level).map(({ name }) => name))}.`,
    ...(levels.length > 1 ? [`Its levels are ${listed(levels.map(nameOf))}.`] : []),
    ...(isFromAbove
      ? ['It seems to be seen from above. List the layers of its walls under "solid".']
      : ["For a game that is seen from above, give the kit this:", `"config": ${json(FROM_ABOVE)}`]),
  ];
  const members = Object.entries(isFromAbove ? file : { ...file, ...lists }).map(
    ([key, it]) => `"${key}": ${json(it)}`,
  );
  return `{
${notes.map((note) => `  // ${note}`).join("\n")}
  "kits": [{ "id": "physics.platformer"${isFromAbove ? `, "config": ${json(FROM_ABOVE)}` : ""} }],
  "level": {
    ${members.join(",\n    ")}
  },
  "entities": [{ "name": "player", "kind": "platformer", "position": ${json(position)} }]
}
`;
}

async function tilesOf(level: object, assets: Assets): Promise<Tiles | undefined> {
  const game = { name: "game.json", text: JSON.stringify({ kits: [{ id: "physics.tiles" }], level }) };
  return (await loadGame({ game, mods: [], assets }).catch(() => undefined))?.tiles() ?? undefined;
}

/** The lowest empty cell over a solid one, in the leftmost column that has one. */
function firstGround({ origin, size: [width, height], cells }: Tiles): number[] | undefined {
  for (let x = 0; x < width; x++) {
    for (let y = height - 2; y >= 0; y--) {
      if (cells[y * width + x] === 0 && cells[(y + 1) * width + x] === SOLID) return [origin[0] + x, origin[1] + y];
    }
  }
  return undefined;
}

function spawnAmong(markers: readonly { name: string; class: string }[] = []): unknown {
  const labels = markers.flatMap((marker) => [marker.name, marker.class]);
  const spawn = SPAWN.map((words) => labels.find((label) => words.test(label))).find(Boolean);
  return spawn ? { spawn } : undefined;
}

function nameOf({ world, name }: MapLevel): string {
  return world ? `${world}/${name}` : name;
}

function listed(names: readonly string[]): string {
  return names.slice(0, 20).map(json).join(", ") + (names.length > 20 ? " and more" : "") || "empty";
}
