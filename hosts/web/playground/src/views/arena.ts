import type { Entity, Game } from "lockstride";

import { along, crafts, FUSE, HEADING, HOSTILE, type Playfield, playfields, POSITION } from "../play/crafts.js";
import { RADIUS, SHIELD, VELOCITY } from "../play/crafts.js";
import type { Session } from "../play/session.js";
import { handles, has, one, pair, type Pair } from "../read.js";
import { paintPlayfield } from "./playfields.js";
import { circle, COLOURS, line, nearest, Sheet } from "./sheet.js";
import type { Frame, View } from "./view.js";

/** As a part of the arena's size. */
const MARGIN = 0.04;
/** More crafts than this are drawn as plain dots. */
const MOST_IN_DETAIL = 300;
/** In CSS pixels. A craft with no radius is drawn as large as the first, and a click chooses one within the second. */
const LEAST_RADIUS = 3;
const PICKING_SLACK = 40;

type Area = Pick<Playfield, "origin" | "size">;

/** Playfields and crafts. */
export class ArenaView implements View {
  readonly #sheet = new Sheet();
  readonly canvas = this.#sheet.canvas;

  /** Of a game that has no arena. It only grows, so that the picture keeps still. */
  #open: { game: Game; area: Area } | undefined;

  cameras(): readonly string[] {
    return ["Whole arena"];
  }

  draw(session: Session, frame: Frame): void {
    const { game } = session;
    const sheet = this.#sheet;
    const fields = playfields(game);
    const arenas = fields.filter(({ shape, solid }) => shape === "wrap" || (shape === "bounds" && !solid));
    const wraps = arenas.filter(({ shape }) => shape === "wrap");
    const { origin, size } = arenas.length > 0 ? around(arenas.flatMap(cornersOf)) : this.#openArea(game, fields);
    const centre: Pair = [origin[0] + size[0] / 2, origin[1] + size[1] / 2];
    sheet.begin(centre, (sheet.fit(size) / (1 + MARGIN)) * frame.zoom, [COLOURS.back, COLOURS.back]);
    sheet.pen.save();
    try {
      sheet.fill("#161c36", (pen) => pen.rect(...origin, ...size));
      if (arenas.length > 0) sheet.pen.clip();
      for (const wrap of wraps) this.#drawStars(wrap);
      for (const field of fields) paintPlayfield(sheet, game, field, { origin, size });
      this.#drawCrafts(session, wraps, frame);
    } finally {
      sheet.pen.restore();
    }
  }

  pick({ game }: Session, place: Pair): { entity: Entity | undefined } {
    const positions = game.column(POSITION) as Float64Array;
    const row = nearest(positions, this.#sheet.toGame(place), PICKING_SLACK / this.#sheet.scale);
    return { entity: row === undefined ? undefined : Number(handles(game, "craft")[row]) };
  }

  #openArea(game: Game, fields: readonly Playfield[]): Area {
    const points = fields.flatMap(cornersOf);
    for (const craft of crafts(game).slice(0, MOST_IN_DETAIL)) points.push(pair(game, craft, POSITION));
    const area = around(this.#open?.game === game ? [...points, ...cornersOf(this.#open.area)] : points);
    this.#open = { game, area };
    return area;
  }

  #drawCrafts({ game, hero, chosen }: Session, wraps: readonly Playfield[], { alpha, layers }: Frame): void {
    const sheet = this.#sheet;
    const all = crafts(game);
    const isFleet = all.length > MOST_IN_DETAIL;
    const least = LEAST_RADIUS / sheet.scale;
    if (isFleet) {
      const positions = game.column(POSITION) as Float64Array;
      const radii = game.column(RADIUS) as Float64Array;
      sheet.fill(COLOURS.blue, (pen) => {
        radii.forEach((radius, row) => {
          const half = Math.max(radius, least / 3);
          pen.rect((positions[2 * row] ?? 0) - half, (positions[2 * row + 1] ?? 0) - half, 2 * half, 2 * half);
        });
      });
    }
    for (const craft of isFleet ? all.filter((it) => it === hero?.entity || it === chosen) : all) {
      const radius = Math.max(one(game, craft, RADIUS), least);
      for (const place of places(game, craft, alpha, wraps)) {
        this.#drawCraft(game, craft, place, radius, craft === hero?.entity);
        if (layers.has("shapes")) sheet.stroke("#ffffff", 1 / sheet.scale, circle(place, one(game, craft, RADIUS)));
        if (craft === chosen && craft !== hero?.entity) sheet.mark(place, radius);
      }
    }
  }

  #drawStars({ origin, size }: Playfield): void {
    for (let star = 0; star < 140; star++) {
      const place: Pair = [origin[0] + noise(star) * size[0], origin[1] + noise(star + 0.5) * size[1]];
      this.#sheet.fill(star % 4 ? "#ffffff28" : "#ffffff60", circle(place, 1 / this.#sheet.scale));
    }
  }

  #drawCraft(game: Game, craft: Entity, place: Pair, radius: number, isHero: boolean): void {
    const sheet = this.#sheet;
    const velocity = pair(game, craft, VELOCITY);
    const name = game.nameOf(craft);
    if (isHero && (name === "player" || has(game, HEADING))) {
      this.#drawShip(game, craft, place, radius);
    } else if (isHero || name || extra(game, craft, FUSE) > 0) {
      const colour = extra(game, craft, HOSTILE) ? COLOURS.red : name ? COLOURS.pale : COLOURS.player;
      const way = Math.atan2(velocity[1], velocity[0]);
      const tail = Math.hypot(...velocity) * -0.09;
      sheet.fill(
        `${colour}40`,
        line(along(place, way + 1.57, radius), along(place, way - 1.57, radius), along(place, way, tail)),
      );
      sheet.fill(colour, circle(place, radius));
    } else {
      const turn = ((noise(craft) - 0.5) * game.tick()) / 40;
      const corners = Array.from({ length: 11 }, (_, corner) =>
        along(place, turn + (corner / 11) * 2 * Math.PI, radius * (0.8 + 0.28 * noise(craft + corner / 11))),
      );
      sheet.fill("#2c3559", line(...corners));
      sheet.stroke("#93a3dc", 1.5 / sheet.scale, line(...corners, ...corners.slice(0, 2)));
    }
  }

  #drawShip(game: Game, ship: Entity, place: Pair, radius: number): void {
    const sheet = this.#sheet;
    const [across, down] = pair(game, ship, VELOCITY);
    const heading = has(game, HEADING) ? one(game, ship, HEADING) : Math.atan2(down, across);
    const [x, y] = [one(game, ship, "input.move_x@1"), one(game, ship, "input.move_y@1")];
    const spike = (toward: number, ...corners: Pair[]): ReturnType<typeof line> =>
      line(...corners.map(([angle, reach]) => along(place, toward + angle, reach * radius)));
    if (x || y) {
      const flicker = 2.2 + noise(game.tick());
      sheet.fill(`${COLOURS.blue}c0`, spike(Math.atan2(-y, -x), [0.7, 0.8], [0, flicker], [-0.7, 0.8]));
    }
    sheet.fill(COLOURS.player, spike(heading, [0, 1.7], [2.4, 1.4], [Math.PI, 0.5], [-2.4, 1.4]));
    if (extra(game, ship, SHIELD) > 0) sheet.stroke(`${COLOURS.blue}90`, 2, circle(place, radius * 2.2));
  }
}

/** Points that a playfield or an area reaches to. */
function cornersOf(field: Area & Partial<Playfield>): Pair[] {
  const { origin, size, shape, position = [0, 0], center = [0, 0], radius = 0, range = 160, rings } = field;
  const square = ([x, y]: Pair, half: number): Pair[] => [-half, half].map((step) => [x + step, y + step]);
  if (shape === "well") return square(position, range);
  if (shape === "web") return square(center, radius);
  if (shape === "barriers") return square(center, Math.max(...(rings ?? []).map((ring) => ring.radius ?? 100), 0));
  return size[0] > 0 ? [origin, [origin[0] + size[0], origin[1] + size[1]]] : [];
}

function around(points: readonly Pair[]): Area {
  const [across, down] = ([0, 1] as const).map((axis): Pair => {
    const least = points.reduce((found, point) => Math.min(found, point[axis]), points[0]?.[axis] ?? 0);
    const most = points.reduce((found, point) => Math.max(found, point[axis]), least);
    return most > least ? [least, most - least] : [least - 200, 400];
  }) as [Pair, Pair];
  return { origin: [across[0], down[0]], size: [across[1], down[1]] };
}

/** Where to draw a craft: between the ticks, and again across each seam that it lies on. */
function places(game: Game, craft: Entity, alpha: number, wraps: readonly Playfield[]): Pair[] {
  const [x, y] = pair(game, craft, POSITION);
  const velocity = pair(game, craft, VELOCITY);
  const back = (alpha - 1) / game.tickRate();
  const place: Pair = [x + velocity[0] * back, y + velocity[1] * back];
  const holds = ({ origin: [left, top], size }: Playfield): boolean =>
    x >= left && x < left + size[0] && y >= top && y < top + size[1];
  const wrap = wraps.find(holds);
  if (!wrap) return [place];
  return game.call("arena.ghosts", [wrap.id, place, 2 * one(game, craft, RADIUS)]) as Pair[];
}

/** A column that only some games have, or else 0. */
function extra(game: Game, craft: Entity, column: string): number {
  return has(game, column) ? one(game, craft, column) : 0;
}

/** From 0 to 1, and always the same for one number. */
function noise(seed: number): number {
  return Math.abs(Math.sin((seed % 65521) * 12.9898 + 1) * 43758.5453) % 1;
}
