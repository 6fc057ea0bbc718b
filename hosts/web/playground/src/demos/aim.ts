import type { Game } from "lockstride";

import type { Pair, Triple } from "../read.js";

/** The grapple's default `maxLength`, in metres. */
const REACH = 60;
/** What is tried above and below the look, nearest first, in radians. A key or a stick cannot aim as a mouse can. */
const ASSIST = Array.from({ length: 25 }, (_, index) => Math.ceil(index / 2) * (index % 2 ? 0.03 : -0.03));
/** Of the controller's default capsule, in metres. */
export const EYE_DEPTH = 0.15;

/** Where a rope would hold, and the pitch that shoots it there. Only what is overhead gets any help. */
export function aim(game: Game, eye: Triple, [yaw, wanted]: Pair): { pitch: number; point: Triple } | undefined {
  for (const pitch of ASSIST.map((more) => wanted + more).filter((it) => it === wanted || it > 0.2)) {
    const way = [-Math.sin(yaw) * Math.cos(pitch), Math.sin(pitch), -Math.cos(yaw) * Math.cos(pitch)];
    const hit = game.call("physics.world.raycast", [eye, way, REACH]) as { point: Triple } | null;
    if (hit) return { pitch, point: hit.point };
  }
  return undefined;
}
