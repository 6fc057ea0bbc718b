// Guesses which layers of a map collide.

import type { MapLayer, MapLevel } from "lockstride/loaders";

const SCENERY = /back|fore|^[bf]gd?(\b|\d|_)|deco|sky|parallax|shadow|light/i;
const COLLISION = /colli|solid|obstacle|hitbox|physics/i;
const GROUND = /ground|wall|terrain|platform|floor|world|main/i;
/** The lists that a layer goes in by its name. */
const SPECIAL = { oneWay: /one.?way/i, ladder: /ladder/i, hazard: /hazard|spike|lava/i, goal: /goal/i };

/** What collides, by the ways in which levels usually mark that. */
export function listsFor(level: MapLevel | undefined): Record<string, unknown[]> {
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
  chosen.empty = solid.filter(isPartlyMarked).map(({ name }) => ({ layer: name, property: { collides: null } }));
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

/** Whether the others say nothing, and so would be solid too. */
function isPartlyMarked({ properties, cells = 0 }: MapLayer): boolean {
  const [only, other] = properties?.collides ?? [];
  return only?.value === true && !other && only.count < cells;
}

function slopesOf({ name, classes = {}, properties = {} }: MapLayer): unknown[] {
  const top = [/^left.?top$/i, /^right.?top$/i].map((side) => Object.keys(properties).find((key) => side.test(key)));
  const slopes = top.includes(undefined) ? [] : Object.keys(classes).filter((it) => /slope/i.test(it));
  return slopes.map((it) => ({ layer: name, class: it, top }));
}

export function layersOf(level: MapLevel | undefined): MapLayer[] {
  return [...(level?.layers ?? []), ...(level?.objectLayers ?? [])].filter((it) => it.cells ?? it.objects);
}
