import type { Entity, Game, Tiles } from "lockstride";

import type { Frame, View } from "../demos/demo.js";
import { valueAt } from "../patch.js";
import { clamp, handles, type Pair } from "../read.js";
import type { Session } from "../session.js";
import { paintLevel, paintShapes } from "./level.js";
import { Motion } from "./motion.js";
import { COLOURS, nearest, Sheet } from "./sheet.js";
import { Swarm } from "./swarm.js";

/** A level that would be drawn with fewer pixels for a tile is scrolled instead. */
const LEAST_SCALE = 15;
/** More bodies than this are drawn as plain pixels. */
const MOST_IN_DETAIL = 50;
const DEFAULT_SIZE: Pair = [0.7, 0.9];

/** Platformer bodies and movers, in their level. */
export class TileView implements View {
  readonly #sheet = new Sheet();
  readonly canvas = this.#sheet.canvas;
  readonly #swarm = new Swarm();
  readonly #bodies = new Motion("platformer.position@1");
  readonly #movers = new Motion("mover.position@1");
  #level: { session: Session; tiles: Tiles | null; shapes: Float64Array | null; sizes: Pair[] } | undefined;
  #camera: { centre: Pair; scale: number } | undefined;

  beforeStep(game: Game): void {
    this.#bodies.beforeStep(game);
    this.#movers.beforeStep(game);
  }

  draw(session: Session, { alpha, seconds, chosen }: Frame): void {
    const { game } = session;
    if (this.#level?.session !== session) {
      this.#level = { session, tiles: game.tiles(), shapes: game.shapes(), sizes: profileSizes(session) };
    }
    const { tiles, shapes, sizes } = this.#level;
    const at = this.#bodies.at(game, alpha);
    const profiles = game.column("platformer.profile@1") as Uint8Array;
    const all = handles(game, "platformer");
    const sizeOf = (row: number): Pair => sizes[profiles[row] ?? 0] ?? DEFAULT_SIZE;
    const player = session.guard(() => game.locate(game.find("player")).row) ?? 0;
    const wantsAll = session.timeline.intent?.held.includes("overview") ?? false;
    this.#aim(tiles, [at(2 * player), at(2 * player + 1)], wantsAll, seconds);
    if (tiles) paintLevel(this.#sheet, tiles);
    if (shapes) paintShapes(this.#sheet, shapes);
    this.#drawMovers(game, alpha);

    const isCrowd = all.length > MOST_IN_DETAIL;
    if (isCrowd) this.#swarm.draw(this.#sheet, all.length, at, sizeOf);
    const facings = game.column("platformer.facing@1");
    const velocities = game.column("platformer.velocity@1");
    for (const row of isCrowd ? [player] : all.keys()) {
      const colour = row === player ? COLOURS.player : COLOURS.blue;
      const fall = Number(velocities[2 * row + 1]);
      this.#drawBody([at(2 * row), at(2 * row + 1)], sizeOf(row), colour, Number(facings[row]), fall);
    }
    for (const row of isCrowd ? [player, all.indexOf(BigInt(chosen))].filter((it) => it >= 0) : []) {
      this.#sheet.mark([at(2 * row) + sizeOf(row)[0] / 2, at(2 * row + 1) + sizeOf(row)[1] / 2], sizeOf(row)[1]);
    }
  }

  pick(game: Game, place: Pair): Entity | undefined {
    const [x, y] = this.#sheet.toGame(place);
    for (const kind of ["platformer", "mover"]) {
      const corners = game.column(`${kind}.position@1`) as Float64Array;
      const row = nearest(corners, [x - DEFAULT_SIZE[0] / 2, y - DEFAULT_SIZE[1] / 2], 1);
      if (row !== undefined) return Number(handles(game, kind)[row]);
    }
    return undefined;
  }

  /** Shows all of the level, or else follows the player without looking past its sides. */
  #aim(tiles: Tiles | null, player: Pair, wantsAll: boolean, seconds: number): void {
    const { origin, size } = tiles ?? { origin: [0, 0], size: [0, 0] };
    const whole = Math.min(this.#sheet.fit([size[0] + 1, size[1] + 1]), 80);
    const scale = wantsAll ? whole : Math.max(whole, LEAST_SCALE);
    const centre = ([0, 1] as const).map((axis) => {
      const slack = Math.max(size[axis] - this.#sheet.size[axis] / scale, 0) / 2;
      const middle = origin[axis] + size[axis] / 2;
      return clamp(player[axis], middle - slack, middle + slack);
    }) as Pair;
    const last = this.#camera ?? { centre, scale };
    const share = 1 - Math.exp(-8 * seconds);
    const ease = (from: number, to: number): number => from + (to - from) * share;
    const eased: Pair = [ease(last.centre[0], centre[0]), ease(last.centre[1], centre[1])];
    this.#camera = { centre: eased, scale: 1 / ease(1 / last.scale, 1 / scale) };
    this.#sheet.begin(eased, this.#camera.scale, ["#131a33", "#26284f"]);
  }

  #drawMovers(game: Game, alpha: number): void {
    const at = this.#movers.at(game, alpha);
    const sizes = game.column("mover.size@1") as Float64Array;
    (game.column("mover.take@1") as Uint8Array).forEach((isGhost, row) => {
      const corner: Pair = [at(2 * row), at(2 * row + 1)];
      const size = [...sizes.subarray(2 * row, 2 * row + 2)] as Pair;
      if (isGhost) this.#drawBody(corner, size, `${COLOURS.blue}a0`, 0, 0);
      else this.#sheet.fill(COLOURS.violet, (pen) => pen.roundRect(...corner, ...size, 0.1));
    });
  }

  /** It stretches as it rises and falls. */
  #drawBody([x, y]: Pair, size: Pair, colour: string, facing: number, fall: number): void {
    const stretch = 1 + Math.min(Math.abs(fall) / 110, 0.18);
    const [width, height] = [size[0] / stretch, size[1] * stretch];
    const middle = x + size[0] / 2;
    const top = y + size[1] - height;
    this.#sheet.fill(colour, (pen) => pen.roundRect(middle - width / 2, top, width, height, width / 4));
    this.#sheet.fill(COLOURS.back, (pen) => {
      for (const side of [-0.18, 0.18]) {
        const left = middle + (side + 0.14 * facing - 0.06) * width;
        pen.roundRect(left, top + 0.24 * height, 0.12 * width, 0.22 * height, width / 16);
      }
    });
  }
}

/** No column has a body's size, so it is read from where the game file sets it. */
function profileSizes({ game, texts }: Session): Pair[] {
  const kits = valueAt(texts.game, ["kits"]) as { id: string; config?: { size?: Pair } }[];
  const base = kits.find(({ id }) => id === "physics.platformer")?.config?.size ?? DEFAULT_SIZE;
  const profiles = game.entries("platformerProfiles") as { id: string; size?: Pair }[];
  const first = profiles.find(({ id }) => id === "default");
  return [first, ...profiles.filter((profile) => profile !== first)].map((profile) => profile?.size ?? base);
}
