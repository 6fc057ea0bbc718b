import type { Entity, Game } from "lockstride";

import { along, crafts, FUSE, HEADING, HOSTILE, type Playfield, playfields } from "../demos/crafts.js";
import { POSITION, RADIUS, SHIELD, VELOCITY } from "../demos/crafts.js";
import type { Frame, View } from "../demos/demo.js";
import { handles, one, pair, type Pair } from "../read.js";
import type { Session } from "../session.js";
import { circle, COLOURS, line, nearest, Sheet } from "./sheet.js";

export interface Section {
  readonly from: number;
  readonly to: number;
  readonly health: number;
}

const EDGES: Partial<Record<string, string>> = { bounce: COLOURS.green, kill: COLOURS.red, block: COLOURS.pale };
const RINGS = [COLOURS.blue, COLOURS.violet, COLOURS.green];
const MARGIN = 30;

/** Playfields and crafts. */
export class ArenaView implements View {
  readonly #sheet = new Sheet();
  readonly canvas = this.#sheet.canvas;

  draw({ game, demo }: Session, { alpha, chosen }: Frame): void {
    const sheet = this.#sheet;
    const fields = playfields(game);
    const arena = fields.find(({ shape, solid }) => shape === "wrap" || (shape === "bounds" && !solid));
    const { origin, size }: Pick<Playfield, "origin" | "size"> = arena ?? { origin: [0, 0], size: [800, 600] };
    const centre: Pair = [origin[0] + size[0] / 2, origin[1] + size[1] / 2];
    sheet.begin(centre, sheet.fit([size[0] + MARGIN, size[1] + MARGIN]), [COLOURS.back, COLOURS.back]);
    sheet.pen.save();
    try {
      sheet.fill("#161c36", (pen) => pen.rect(...origin, ...size));
      sheet.pen.clip();
      if (arena?.shape === "wrap") this.#drawStars(arena);
      else sheet.stroke("#ffffff14", 3, line([centre[0], origin[1]], [centre[0], origin[1] + size[1]]));
      fields.forEach((field) => this.#drawField(game, field));
      for (const craft of crafts(game)) {
        const radius = one(game, craft, RADIUS);
        const name = game.nameOf(craft);
        for (const place of places(game, craft, alpha, arena)) {
          this.#drawCraft(game, craft, place, radius, name);
          if (craft === chosen && name !== demo.subject) sheet.mark(place, radius);
        }
      }
    } finally {
      sheet.pen.restore();
    }
  }

  pick(game: Game, place: Pair): Entity | undefined {
    const row = nearest(game.column(POSITION) as Float64Array, this.#sheet.toGame(place), 45);
    return row === undefined ? undefined : Number(handles(game, "craft")[row]);
  }

  #drawStars({ origin, size }: Playfield): void {
    for (let star = 0; star < 140; star++) {
      const place: Pair = [origin[0] + noise(star) * size[0], origin[1] + noise(star + 0.5) * size[1]];
      this.#sheet.fill(star % 4 ? "#ffffff28" : "#ffffff60", circle(place, 1.2));
    }
  }

  #drawField(game: Game, field: Playfield): void {
    const { shape, origin, size, id } = field;
    if (shape === "bounds" && field.solid) {
      this.#sheet.fill(id === "leftBat" ? COLOURS.player : COLOURS.blue, (pen) => pen.roundRect(...origin, ...size, 4));
    } else if (shape === "bounds") {
      this.#drawEdges(field);
    } else if (shape === "well") {
      this.#drawWell(field);
    } else if (shape === "barriers") {
      this.#drawRings(field, game.call("arena.sections", [id]) as unknown as Section[][]);
    } else if (shape === "web") {
      for (const ends of game.call("arena.strands", [id]) as Pair[][])
        this.#sheet.stroke(COLOURS.dim, 1, line(...ends));
    }
  }

  #drawEdges({ origin: [x, y], size: [width, height], edges }: Playfield): void {
    const sides = {
      left: line([x, y], [x, y + height]),
      right: line([x + width, y], [x + width, y + height]),
      top: line([x, y], [x + width, y]),
      bottom: line([x, y + height], [x + width, y + height]),
    };
    for (const [side, trace] of Object.entries(sides)) {
      this.#sheet.stroke(EDGES[typeof edges === "string" ? edges : (edges[side] ?? "block")] ?? COLOURS.dim, 6, trace);
    }
  }

  #drawWell({ position, radius, range = 160, strength }: Playfield): void {
    const colour = strength < 0 ? "#ffe08a" : COLOURS.red;
    const glow = this.#sheet.pen.createRadialGradient(...position, 0, ...position, range);
    ["70", "20", "0c", "04"].forEach((opacity, index) => glow.addColorStop(index / 3, colour + opacity));
    this.#sheet.fill(glow, circle(position, range));
    this.#sheet.fill(strength < 0 ? colour : COLOURS.back, circle(position, radius));
    this.#sheet.stroke(colour, 3, circle(position, radius));
  }

  #drawRings({ center, rings }: Playfield, sections: Section[][]): void {
    rings.forEach(({ radius = 100, health: whole = 1 }, ring) => {
      for (const { from, to, health } of sections[ring] ?? []) {
        const colour = health === 0 ? "#ffffff10" : health < whole ? "#ffe08a" : RINGS[ring % RINGS.length];
        const gap = Math.min(0.025, (to - from) / 4);
        const width = 3 + (7 * health) / whole;
        this.#sheet.stroke(colour ?? COLOURS.blue, width, (pen) => pen.arc(...center, radius, from + gap, to - gap));
      }
    });
  }

  #drawCraft(game: Game, craft: Entity, place: Pair, radius: number, name: string | null): void {
    const sheet = this.#sheet;
    const velocity = pair(game, craft, VELOCITY);
    if (name === "player") {
      this.#drawShip(game, craft, place, radius);
    } else if (name === "ball" || extra(game, craft, FUSE) > 0) {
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
      sheet.stroke("#93a3dc", 2, line(...corners, ...corners.slice(0, 2)));
    }
  }

  #drawShip(game: Game, ship: Entity, place: Pair, radius: number): void {
    const sheet = this.#sheet;
    const heading = extra(game, ship, HEADING);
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

/** Where to draw a craft: between the ticks, and again across each seam that it lies on. */
function places(game: Game, craft: Entity, alpha: number, arena: Playfield | undefined): Pair[] {
  const [x, y] = pair(game, craft, POSITION);
  const velocity = pair(game, craft, VELOCITY);
  const back = (alpha - 1) / game.tickRate();
  const place: Pair = [x + velocity[0] * back, y + velocity[1] * back];
  if (arena?.shape !== "wrap") return [place];
  return game.call("arena.ghosts", [arena.id, place, 2 * one(game, craft, RADIUS)]) as Pair[];
}

const columnNames = new WeakMap<Game, Set<string>>();

/** A column that only some of the demos have, or else 0. */
function extra(game: Game, craft: Entity, column: string): number {
  const names =
    columnNames.get(game) ?? new Set(game.layout().kinds.flatMap((it) => it.columns.map(({ name }) => name)));
  columnNames.set(game, names);
  return names.has(column) ? one(game, craft, column) : 0;
}

/** From 0 to 1, and always the same for one number. */
function noise(seed: number): number {
  return Math.abs(Math.sin((seed % 65521) * 12.9898 + 1) * 43758.5453) % 1;
}
