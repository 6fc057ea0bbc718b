import type { Tiles } from "lockstride";

import type { Pair } from "../read.js";
import { circle, COLOURS, line, type Sheet } from "./sheet.js";

const SOLID = 1;
const ROCK = "#39446f";
const WOOD = "#c9a36b";
/** By the number of a tile. */
const SHAPE_COLOURS = [COLOURS.back, ROCK, WOOD, `${WOOD}60`, COLOURS.red, COLOURS.green];

/** How to draw a cell, by the number of its tile. Solid ones are drawn in runs. */
const PAINTERS: Partial<Record<number, (sheet: Sheet, x: number, y: number) => void>> = {
  2: (sheet, x, y) => sheet.fill(WOOD, (pen) => pen.rect(x, y, 1, 0.22)),
  3: (sheet, x, y) => {
    sheet.stroke(WOOD, 0.08, (pen) => [0, 0.5].forEach((down) => pen.rect(x + 0.2, y + down, 0.6, 0.5)));
  },
  4: (sheet, x, y) => {
    sheet.fill(
      COLOURS.red,
      line([x, y + 1], [x + 0.25, y + 0.3], [x + 0.5, y + 1], [x + 0.75, y + 0.3], [x + 1, y + 1]),
    );
  },
  5: (sheet, x, y) => {
    sheet.fill(`${COLOURS.green}20`, circle([x + 0.5, y + 0.45], 0.8));
    sheet.stroke(COLOURS.pale, 0.06, line([x + 0.3, y + 1], [x + 0.3, y]));
    sheet.fill(COLOURS.green, line([x + 0.33, y], [x + 0.95, y + 0.24], [x + 0.33, y + 0.48]));
  },
};

/** Draws the cells that are in sight, and the walls that stand left and right of every level. */
export function paintLevel(sheet: Sheet, { origin, size, cells }: Tiles): void {
  const near = sheet.corner;
  const far = sheet.toGame(sheet.size);
  const first = (axis: 0 | 1): number => Math.max(Math.floor(near[axis]), origin[axis]);
  const end = (axis: 0 | 1): number => Math.min(Math.ceil(far[axis]), origin[axis] + size[axis]);
  const tile = (x: number, y: number): number => cells[(y - origin[1]) * size[0] + x - origin[0]] ?? 0;
  const [left, right] = [first(0), end(0)];
  const runs = (height: number, has: (x: number, y: number) => boolean) => (pen: CanvasPath) => {
    for (let y = first(1); y < end(1); y++) {
      for (let x = left, start = left; x <= right; x++) {
        if (x < right && has(x, y)) continue;
        if (x > start) pen.rect(start, y, x - start, height);
        start = x + 1;
      }
    }
  };
  const isSolid = (x: number, y: number): boolean => tile(x, y) === SOLID;
  const isFloor = (x: number, y: number): boolean => isSolid(x, y) && !isSolid(x, y - 1);

  sheet.fill(COLOURS.back, (pen) => {
    pen.rect(origin[0], near[1], Math.min(near[0] - origin[0], 0), far[1] - near[1]);
    pen.rect(origin[0] + size[0], near[1], Math.max(far[0] - origin[0] - size[0], 0), far[1] - near[1]);
  });
  sheet.fill(ROCK, runs(1, isSolid));
  sheet.fill("#7f92d6", runs(0.14, isFloor));
  for (let y = first(1); y < end(1); y++) {
    for (let x = left; x < right; x++) PAINTERS[tile(x, y)]?.(sheet, x, y);
  }
  if (sheet.scale < 24) return;
  sheet.stroke("#ffffff0a", 1 / sheet.scale, (pen) => {
    for (let x = left; x < right; x++) pen.rect(x, first(1), 1, end(1) - first(1));
    for (let y = first(1); y < end(1); y++) pen.rect(left, y, right - left, 1);
  });
}

/** Draws what `Game.shapes` gives. Each is outlined too, so that a line with no thickness shows. */
export function paintShapes(sheet: Sheet, numbers: Float64Array): void {
  for (let start = 0; start < numbers.length; start += 9) {
    const at = (index: number): number => numbers[start + index] ?? 0;
    const outline = line(...[1, 3, 5, 7, 1].map((index): Pair => [at(index), at(index + 1)]));
    const colour = SHAPE_COLOURS[at(0)] ?? ROCK;
    sheet.fill(colour, outline);
    sheet.stroke(colour, 0.05, outline);
  }
}
