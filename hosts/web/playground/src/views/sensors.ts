// What one body's sensors have read. The columns have only distances and codes, so the directions come from the game file.

import type { Entity } from "lockstride";

import { along, frameOf, turned, upAlong } from "../play/aim.js";
import type { Session } from "../play/session.js";
import { kitConfig } from "../project/patch.js";
import { ifAny, one, type Pair, type Triple } from "../read.js";
import { SENSED } from "./legend.js";

interface Config {
  readonly rays?: { readonly count?: number; readonly tilt?: number | number[]; readonly followFacing?: boolean };
  readonly window?: Pair;
}

export interface Ray<Point> {
  readonly from: Point;
  readonly to: Point;
  readonly colour: string;
}

const configs = new WeakMap<Session, Config>();

export function raysIn2d(session: Session, body: Entity, from: Pair): Ray<Pair>[] {
  const side = configOf(session).rays?.followFacing ? one(session.game, body, "platformer.facing@1") : 1;
  return readRays(session, body).map(({ angle, length, colour }) => {
    const to: Pair = [from[0] + Math.cos(angle) * side * length, from[1] + Math.sin(angle) * length];
    return { from, to, colour };
  });
}

export function raysIn3d(session: Session, body: Entity): Ray<Triple>[] {
  const { game } = session;
  const start = configOf(session).rays?.followFacing ? one(game, body, "character.yaw@1") + Math.PI / 2 : 0;
  const from = upAlong(game, body, 0.5);
  const frame = frameOf(game, body);
  return readRays(session, body).map(({ angle, tilt, length, colour }) => {
    const level = Math.cos(tilt);
    const way: Triple = [Math.cos(start + angle) * level, Math.sin(tilt), -Math.sin(start + angle) * level];
    return { from, to: along(from, turned(frame, way), length), colour };
  });
}

/** The cells of its window, by their top left corners. */
export function windowOf(session: Session, body: Entity, [x, y]: Pair): { corner: Pair; code: number }[] {
  const [width, height] = configOf(session).window ?? [0, 0];
  const left = Math.floor(x) - Math.floor(width / 2);
  const top = Math.floor(y) - Math.floor(height / 2);
  return read(session, body, "window").map((code, cell) => ({
    corner: [left + (cell % width), top + Math.floor(cell / width)],
    code,
  }));
}

function readRays(session: Session, body: Entity): { angle: number; tilt: number; length: number; colour: string }[] {
  const { count = 8, tilt = 0 } = configOf(session).rays ?? {};
  const hits = read(session, body, "hits");
  return read(session, body, "rays").map((length, ray) => ({
    angle: (2 * Math.PI * ray) / count,
    tilt: (([tilt].flat()[Math.floor(ray / count)] ?? 0) * Math.PI) / 180,
    length,
    colour: SENSED[hits[ray] ?? 1] ?? "#ffffff",
  }));
}

function read({ game }: Session, body: Entity, name: string): number[] {
  return Array.from((ifAny(() => game.value(body, `sensors.${name}@1`)) ?? []) as ArrayLike<number>);
}

function configOf(session: Session): Config {
  const config = configs.get(session) ?? kitConfig(session.files.sources.game.text, "sensors") ?? {};
  configs.set(session, config);
  return config;
}
