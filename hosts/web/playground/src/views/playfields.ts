// Draws the shapes of an arena.

import type { Game } from "lockstride";

import type { Playfield, Section } from "../play/crafts.js";
import type { Pair } from "../read.js";
import { circle, COLOURS, line, type Sheet } from "./sheet.js";

const EDGES: Partial<Record<string, string>> = { bounce: COLOURS.green, kill: COLOURS.red, block: COLOURS.pale };
const RINGS = [COLOURS.blue, COLOURS.violet, COLOURS.green];

/** A map of rooms has no place of its own, and is fitted into `area`. */
export function paintPlayfield(
  sheet: Sheet,
  game: Game,
  field: Playfield,
  area: Pick<Playfield, "origin" | "size">,
): void {
  const { shape, origin, size, id } = field;
  if (shape === "bounds" && field.solid) {
    sheet.fill(COLOURS.blue, (pen) => pen.roundRect(...origin, ...size, 3 / sheet.scale));
  } else if (shape === "bounds") {
    paintEdges(sheet, field);
  } else if (shape === "well") {
    paintWell(sheet, field);
  } else if (shape === "barriers") {
    paintRings(sheet, field, game.call("arena.sections", [id]) as unknown as Section[][]);
  } else if (shape === "web") {
    for (const ends of game.call("arena.strands", [id]) as Pair[][])
      sheet.stroke(COLOURS.dim, 1 / sheet.scale, line(...ends));
  } else if (shape === "rooms") {
    paintRooms(sheet, game, id, area);
  } else if (shape === "depth") {
    sheet.mark(field.vanishingPoint ?? [0, 0], 0);
  }
}

function paintEdges(sheet: Sheet, { origin: [x, y], size: [width, height], edges }: Playfield): void {
  const sides = {
    left: line([x, y], [x, y + height]),
    right: line([x + width, y], [x + width, y + height]),
    top: line([x, y], [x + width, y]),
    bottom: line([x, y + height], [x + width, y + height]),
  };
  for (const [side, trace] of Object.entries(sides)) {
    sheet.stroke(
      EDGES[typeof edges === "string" ? edges : (edges[side] ?? "block")] ?? COLOURS.dim,
      5 / sheet.scale,
      trace,
    );
  }
}

function paintWell(sheet: Sheet, { position, radius, range = 160, strength }: Playfield): void {
  const colour = strength < 0 ? "#ffe08a" : COLOURS.red;
  const glow = sheet.pen.createRadialGradient(...position, 0, ...position, range);
  ["70", "20", "0c", "04"].forEach((opacity, index) => glow.addColorStop(index / 3, colour + opacity));
  sheet.fill(glow, circle(position, range));
  sheet.fill(strength < 0 ? colour : COLOURS.back, circle(position, radius));
  sheet.stroke(colour, 2 / sheet.scale, circle(position, radius));
}

function paintRings(sheet: Sheet, { center, rings }: Playfield, sections: Section[][]): void {
  rings.forEach(({ radius = 100, health: whole = 1 }, ring) => {
    for (const { from, to, health } of sections[ring] ?? []) {
      const colour = health === 0 ? "#ffffff10" : health < whole ? "#ffe08a" : RINGS[ring % RINGS.length];
      const gap = Math.min(0.025, (to - from) / 4);
      const width = (3 + (7 * health) / whole) / sheet.scale;
      sheet.stroke(colour ?? COLOURS.blue, width, (pen) => pen.arc(...center, radius, from + gap, to - gap));
    }
  });
}

function paintRooms(sheet: Sheet, game: Game, id: string, { origin, size }: Pick<Playfield, "origin" | "size">): void {
  const cells = game.call("arena.layout", [id]) as Record<string, Pair>;
  const spans = ([0, 1] as const).map((axis) => Object.values(cells).map((cell) => cell[axis]));
  const [left = 0, top = 0] = spans.map((span) => Math.min(...span));
  const side = Math.min(...spans.map((span, axis) => (size[axis] ?? 0) / (Math.max(...span) - Math.min(...span) + 1)));
  const middle = (room: string): Pair => {
    const [x, y] = cells[room] ?? [0, 0];
    return [origin[0] + (x - left + 0.5) * side, origin[1] + (y - top + 0.5) * side];
  };
  for (const { from, to } of game.call("arena.doors", [id]) as { from: string; to: string }[]) {
    sheet.stroke(COLOURS.dim, 2 / sheet.scale, line(middle(from), middle(to)));
  }
  for (const [x, y] of Object.keys(cells).map(middle)) {
    sheet.fill("#2c3559", (pen) => pen.rect(x - 0.3 * side, y - 0.3 * side, 0.6 * side, 0.6 * side));
  }
}
