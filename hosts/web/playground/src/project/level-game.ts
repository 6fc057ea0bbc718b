// Writes a game file for a level that comes alone. It is a first guess, for the designer to edit.

import { inspect, type MapContents, type MapLayer, type MapLevel, type MeshContents } from "lockstride/loaders";

import type { Assets } from "./paths.js";
import { finder } from "./project.js";

const SCENERY = /back|fore|^[bf]gd?(\b|\d|_)|deco|sky|parallax|shadow|light/i;
const COLLISION = /colli|solid|obstacle|hitbox|physics/i;
const GROUND = /ground|wall|terrain|platform|floor|world|main/i;
const SPAWN = [/^spawn$/i, /player.*(spawn|start)|(spawn|start).*player/i, /player|hero/i, /spawn|start/i];
/** The lists that a layer goes in by its name. */
const SPECIAL = { oneWay: /one.?way/i, ladder: /ladder/i, hazard: /hazard|spike|lava/i, goal: /goal/i };

const json = (value: unknown): string => JSON.stringify(value).replace(/("(?:[^"\\]|\\.)*")|([:,])/g, spaced);
const spaced = (_: string, text?: string, mark?: string): string => text ?? `${mark ?? ""} `;

export async function gameFor(path: string, assets: Assets): Promise<string> {
  // The game that is made all the same then reports why the level cannot be read.
  const contents = await inspect(path, { files: finder(assets) }).catch(() => undefined);
  const isMesh = contents ? "triangles" in contents : /\.(obj|gltf|glb)$/i.test(path);
  return isMesh ? meshGame(path, contents as MeshContents | undefined) : mapGame(path, contents as MapContents);
}

function meshGame(path: string, mesh: MeshContents | undefined): string {
  return `{
  // Made for this level. "scale", "up", "include" and "exclude" beside "file" say how it is read.
  "kits": [{ "id": "character.third_person" }],
  "level": { "file": ${json(path)} },
  "entities": [{ "name": "player", "kind": "character", "position": ${json(spawnAmong(mesh?.markers))} }]
}
`;
}

function mapGame(path: string, map: MapContents | undefined): string {
  const levels = map?.levels ?? [];
  const level = levels.find(({ layers }) => layers.some(({ cells }) => cells)) ?? levels[0];
  const keys = { file: path, ...(level && levels.length > 1 ? { level: nameOf(level) } : {}), ...lists(level) };
  const notes = [
    `Made for this level. Its layers are ${listed(layersOf(level).map(({ name }) => name))}.`,
    ...(levels.length > 1 ? [`Its levels are ${listed(levels.map(nameOf))}.`] : []),
    "For a game that is seen from above, give the kit this:",
    '"config": { "modes": { "walk": { "gravity": 0, "vertical": true, "jump": false, "verticalSpeed": 8.5 } } }',
  ];
  const members = Object.entries(keys).map(([key, value]) => `    "${key}": ${json(value)}`);
  return `{
${notes.map((note) => `  // ${note}`).join("\n")}
  "kits": [{ "id": "physics.platformer" }],
  "level": {
${members.join(",\n")}
  },
  "entities": [{ "name": "player", "kind": "platformer", "position": ${json(spawnAmong(level?.markers))} }]
}
`;
}

/** What collides, by the ways in which levels usually mark that. */
function lists(level: MapLevel | undefined): Record<string, unknown[]> {
  const all = layersOf(level);
  const special = Object.entries(SPECIAL).map(([list, words]) => ({
    list,
    layers: all.filter(({ name }) => words.test(name)),
  }));
  const solid = solidAmong(all.filter((layer) => !special.some(({ layers }) => layers.includes(layer))));
  const chosen: Record<string, unknown[]> = { solid: solid.map(({ name }) => name) };
  for (const { list, layers } of special) chosen[list] = layers.map(({ name }) => name);
  for (const { name, classes = {}, objects } of all.filter((layer) => !solid.includes(layer))) {
    const ladders = objects ? Object.keys(classes).filter((it) => SPECIAL.ladder.test(it)) : [];
    chosen.ladder?.push(...ladders.map((it) => ({ layer: name, class: it })));
  }
  chosen.empty = solid.filter(isMarked).map(({ name }) => ({ layer: name, property: { collides: null } }));
  chosen.shapes = solid.flatMap(slopesOf);
  return Object.fromEntries(Object.entries(chosen).filter(([, entries]) => entries.length > 0));
}

function solidAmong(layers: readonly MapLayer[]): MapLayer[] {
  const tiles = layers.filter(({ name, cells }) => cells && !SCENERY.test(name));
  const guesses = [
    layers.filter(({ name }) => COLLISION.test(name)),
    tiles.filter((layer) => isMarked(layer) || layer.shapes),
    layers.filter(({ name }) => GROUND.test(name) && !SCENERY.test(name)),
    tiles.filter(({ values }) => values),
    [...(tiles.length > 0 ? tiles : layers)].sort((a, b) => (b.cells ?? 0) - (a.cells ?? 0)).slice(0, 1),
  ];
  return guesses.find((guess) => guess.length > 0) ?? [];
}

/** Whether any of its tiles say that they collide. */
function isMarked({ properties }: MapLayer): boolean {
  return properties?.collides?.some(({ value }) => value === true) ?? false;
}

function slopesOf({ name, classes = {}, properties = {} }: MapLayer): unknown[] {
  const top = [/^left.?top$/i, /^right.?top$/i].map((side) => Object.keys(properties).find((key) => side.test(key)));
  const slopes = top.includes(undefined) ? [] : Object.keys(classes).filter((it) => /slope/i.test(it));
  return slopes.map((it) => ({ layer: name, class: it, top }));
}

function spawnAmong(markers: readonly { name: string; class: string }[] = []): unknown {
  const labels = markers.flatMap((marker) => [marker.name, marker.class]);
  const spawn = SPAWN.map((words) => labels.find((label) => words.test(label))).find(Boolean);
  return spawn ? { spawn } : "scatter";
}

function layersOf(level: MapLevel | undefined): MapLayer[] {
  return [...(level?.layers ?? []), ...(level?.objectLayers ?? [])].filter((it) => it.cells ?? it.objects);
}

function nameOf({ world, name }: MapLevel): string {
  return world ? `${world}/${name}` : name;
}

function listed(names: readonly string[]): string {
  return names.slice(0, 20).map(json).join(", ") + (names.length > 20 ? " and more" : "") || "empty";
}
