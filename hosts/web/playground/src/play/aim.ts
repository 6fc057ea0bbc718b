// Where a character looks, on the world's axes.

import type { Entity, Game } from "lockstride";

import { one, type Pair, triple, type Triple } from "../read.js";

export type Quaternion = [x: number, y: number, z: number, w: number];

/** The grapple's default `maxLength`, in metres. */
const REACH = 60;
/** What is tried above and below the look, nearest first, in radians. A key or a stick cannot aim as a mouse can. */
const ASSIST = Array.from({ length: 25 }, (_, index) => Math.ceil(index / 2) * (index % 2 ? 0.03 : -0.03));
/** The default `eyeDepth`, as a part of the default height. */
const EYE_DEPTH = 0.15 / 1.8;

/** From the axes on which the character's up is y to the world's. */
export function frameOf(game: Game, character: Entity): Quaternion {
  const frame = [...game.value(character, "character.frame@1")] as Quaternion;
  return frame.some(Boolean) ? frame : [0, 0, 0, 1];
}

export function turned([x, y, z, w]: Quaternion, vector: Triple): Triple {
  const cross = ([a, b, c]: Triple): Triple => [y * c - z * b, z * a - x * c, x * b - y * a];
  const once = cross(vector);
  return along(along(vector, once, 2 * w), cross(once), 2);
}

export function along(from: Triple, way: Triple, length: number): Triple {
  return [from[0] + way[0] * length, from[1] + way[1] * length, from[2] + way[2] * length];
}

/** The point so far up a character, from 0 at its feet to 1 at its top. */
export function upAlong(game: Game, character: Entity, part: number): Triple {
  const up = turned(frameOf(game, character), [0, 1, 0]);
  return along(triple(game, character, "character.position@1"), up, part * one(game, character, "character.height@1"));
}

export function eyeOf(game: Game, character: Entity): Triple {
  return upAlong(game, character, 1 - EYE_DEPTH);
}

export function lookWay(game: Game, character: Entity, [yaw, pitch]: Pair): Triple {
  const way: Triple = [-Math.sin(yaw) * Math.cos(pitch), Math.sin(pitch), -Math.cos(yaw) * Math.cos(pitch)];
  return turned(frameOf(game, character), way);
}

/** Where a rope would hold, and the pitch that shoots it there. Only what is overhead gets any help. */
export function aim(game: Game, character: Entity, [yaw, wanted]: Pair): { pitch: number; point: Triple } | undefined {
  const eye = eyeOf(game, character);
  for (const pitch of ASSIST.map((more) => wanted + more).filter((it) => it === wanted || it > 0.2)) {
    const way = lookWay(game, character, [yaw, pitch]);
    const hit = game.call("physics.world.raycast", [eye, way, REACH]) as { point: Triple } | null;
    if (hit) return { pitch, point: hit.point };
  }
  return undefined;
}
