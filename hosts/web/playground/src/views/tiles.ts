import type { Entity, Game } from "lockstride";

import { FLAGS } from "../play/platformer.js";
import type { Session } from "../play/session.js";
import { clamp, handles, type Pair } from "../read.js";
import { Motion } from "./motion.js";
import { COLOURS, Sheet } from "./sheet.js";
import { Swarm } from "./swarm.js";
import { TileLevel } from "./tile-level.js";
import { paintFindings, paintSensors, paintZones } from "./tile-overlays.js";
import type { Frame, View } from "./view.js";
import { type Zone, zonesOf } from "./zones.js";

/** In CSS pixels for a tile. A level that would be drawn smaller than the first is scrolled instead. */
const SCALES = { follow: 26, least: 1.5, most: 80 };
/** More bodies than this are drawn as plain pixels. */
const MOST_IN_DETAIL = 100;
/** A click this near to a body chooses it, in CSS pixels. */
const PICKING_SLACK = 12;

interface Box {
  readonly corner: Pair;
  readonly size: Pair;
}

/** Platformer bodies and movers, in their level. */
export class TileView implements View {
  readonly #sheet = new Sheet();
  readonly canvas = this.#sheet.canvas;
  readonly #swarm = new Swarm();
  readonly #bodies = Motion.of("platformer.position@1");
  readonly #movers = Motion.of("mover.position@1");
  #built: { game: Game; level: TileLevel; zones: Zone[] } | undefined;
  #camera: { centre: Pair; scale: number } | undefined;

  cameras(): readonly string[] {
    return ["Follow", "Whole level"];
  }

  beforeStep(game: Game): void {
    this.#bodies.beforeStep(game);
    this.#movers.beforeStep(game);
  }

  draw(session: Session, frame: Frame): void {
    const { game, hero, chosen, findings } = session;
    const sheet = this.#sheet;
    const { level, zones } = this.#build(session);
    const all = handles(game, "platformer");
    const at = this.#bodies.at(game, frame.alpha);
    const sizeOf = sizes(game);
    const boxOf = (row: number): Box => ({ corner: [at(2 * row), at(2 * row + 1)], size: sizeOf(row) });
    const heroRow = hero ? game.locate(hero.entity).row : -1;
    const chosenRow = all.indexOf(BigInt(chosen));

    this.#aim(level, hero ? centreOf(boxOf(heroRow)) : undefined, frame);
    level.paint(sheet, frame.layers);
    if (frame.layers.has("zones")) paintZones(sheet, zones);
    if (findings && hero && frame.layers.has("search")) paintFindings(sheet, findings, sizeOf(heroRow));
    this.#drawMovers(session, frame);
    if (all.length === 0) return;
    if (frame.layers.has("sensors") && chosenRow >= 0) paintSensors(sheet, session, chosen, centreOf(boxOf(chosenRow)));

    const isCrowd = all.length > MOST_IN_DETAIL;
    if (isCrowd) this.#swarm.draw(sheet, all.length, at, sizeOf);
    const facings = game.column("platformer.facing@1");
    const velocities = game.column("platformer.velocity@1");
    for (const row of isCrowd ? [heroRow, chosenRow].filter((it) => it >= 0) : all.keys()) {
      const box = boxOf(row);
      const colour = row === heroRow ? COLOURS.player : COLOURS.blue;
      this.#drawBody(box.corner, box.size, colour, Number(facings[row]), Number(velocities[2 * row + 1]));
      this.#outline(box, frame, isCrowd || (row === chosenRow && row !== heroRow));
    }
  }

  pick({ game }: Session, place: Pair): { entity: Entity | undefined } {
    const point = this.#sheet.toGame(place);
    let best = { entity: undefined as Entity | undefined, gap: PICKING_SLACK / this.#sheet.scale };
    for (const kind of ["platformer", "mover"]) {
      const all = handles(game, kind);
      if (all.length === 0) continue;
      const corners = game.column(`${kind}.position@1`) as Float64Array;
      const sizeOf = kind === "mover" ? moverSizes(game) : sizes(game);
      all.forEach((handle, row) => {
        const gaps = sizeOf(row).map((side, axis) => {
          const offset = (point[axis] ?? 0) - (corners[2 * row + axis] ?? 0);
          return Math.max(-offset, offset - side, 0);
        });
        if (Math.hypot(...gaps) < best.gap) best = { entity: Number(handle), gap: Math.hypot(...gaps) };
      });
    }
    return best;
  }

  #build(session: Session): { level: TileLevel; zones: Zone[] } {
    const { game } = session;
    if (this.#built?.game === game && this.#built.level.revision === game.tileRevision()) return this.#built;
    const level = new TileLevel(game);
    if (String(level.tiles.size) !== String(this.#built?.level.tiles.size)) this.#camera = undefined;
    this.#built = { game, level, zones: zonesOf(session) };
    return this.#built;
  }

  /** Shows all of the level, or else follows the hero without looking past its sides. */
  #aim({ tiles: { origin, size } }: TileLevel, hero: Pair | undefined, { camera, zoom, seconds }: Frame): void {
    const whole = size[0] > 0 ? Math.min(this.#sheet.fit([size[0] + 1, size[1] + 1]), SCALES.most) : SCALES.follow;
    const scale = Math.max((camera === "Follow" && hero ? Math.max(whole, SCALES.follow) : whole) * zoom, SCALES.least);
    const centre = ([0, 1] as const).map((axis) => {
      const half = this.#sheet.size[axis] / scale / 2;
      const slack = Math.max(size[axis] / 2 - half, 0);
      const middle = origin[axis] + size[axis] / 2;
      const wanted = hero?.[axis] ?? middle;
      // A hero that leaves the level stays in sight.
      return clamp(clamp(wanted, middle - slack, middle + slack), wanted - half + 0.5, wanted + half - 0.5);
    }) as Pair;
    const last = this.#camera ?? { centre, scale };
    const share = 1 - Math.exp(-8 * seconds);
    const ease = (from: number, to: number): number => from + (to - from) * share;
    const eased: Pair = [ease(last.centre[0], centre[0]), ease(last.centre[1], centre[1])];
    this.#camera = { centre: eased, scale: 1 / ease(1 / last.scale, 1 / scale) };
    this.#sheet.begin(eased, this.#camera.scale, ["#131a33", "#26284f"]);
  }

  #drawMovers({ game, chosen }: Session, frame: Frame): void {
    const all = handles(game, "mover");
    if (all.length === 0) return;
    const at = this.#movers.at(game, frame.alpha);
    const sizeOf = moverSizes(game);
    (game.column("mover.take@1") as Uint8Array).forEach((isGhost, row) => {
      const box: Box = { corner: [at(2 * row), at(2 * row + 1)], size: sizeOf(row) };
      if (isGhost) this.#drawBody(box.corner, box.size, `${COLOURS.blue}a0`, 0, 0);
      else this.#sheet.fill(COLOURS.violet, (pen) => pen.roundRect(...box.corner, ...box.size, 0.1));
      this.#outline(box, frame, all[row] === BigInt(chosen));
    });
  }

  #outline(box: Box, { layers }: Frame, isMarked: boolean): void {
    const sheet = this.#sheet;
    if (layers.has("shapes")) sheet.stroke("#ffffff", 1 / sheet.scale, (pen) => pen.rect(...box.corner, ...box.size));
    if (isMarked) sheet.mark(centreOf(box), Math.hypot(...box.size) / 2);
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

function centreOf({ corner, size }: Box): Pair {
  return [corner[0] + size[0] / 2, corner[1] + size[1] / 2];
}

/** No column has a body's size, so it is asked for, once for each profile and for crouching. */
function sizes(game: Game): (row: number) => Pair {
  const all = handles(game, "platformer");
  if (all.length === 0) return () => [0, 0];
  const profiles = game.column("platformer.profile@1") as Uint8Array;
  const flags = game.column("platformer.flags@1") as Uint32Array;
  const known: (Pair | undefined)[] = [];
  return (row) => {
    const key = 2 * (profiles[row] ?? 0) + ((flags[row] ?? 0) & FLAGS.crouched ? 1 : 0);
    return (known[key] ??= game.call("platformer.size", [], all[row]) as Pair);
  };
}

function moverSizes(game: Game): (row: number) => Pair {
  const all = game.column("mover.size@1") as Float64Array;
  return (row) => [all[2 * row] ?? 0, all[2 * row + 1] ?? 0];
}
