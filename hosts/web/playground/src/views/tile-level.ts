import type { Game, TileMaterials, Tiles } from "lockstride";

import { SOLID } from "../play/platformer.js";
import type { Pair } from "../read.js";
import { materialColours } from "./legend.js";
import { circle, COLOURS, line, type Sheet } from "./sheet.js";
import type { Layer } from "./view.js";

const ROCK = "#39446f";
const TURF = "#7f92d6";
const TURF_DEPTH = 0.14;
const WOOD = "#c9a36b";
const OUTLINE = "#ffffffa0";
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

interface Trapezoid {
  readonly tile: number;
  readonly material: number;
  readonly corners: Pair[];
}

/** A copy of a 2D level, which draws the part of itself that is in sight. */
export class TileLevel {
  readonly revision: number;
  readonly tiles: Tiles;
  readonly #materials: TileMaterials;
  readonly #colours: (string | undefined)[];
  readonly #shapes: Float64Array;
  /** The cells that have a solid shape, by index. */
  readonly #shaped = new Set<number>();

  constructor(game: Game) {
    this.revision = game.tileRevision();
    this.tiles = game.tiles() ?? { origin: [0, 0], size: [0, 0], cells: new Uint8Array() };
    this.#materials = game.tileMaterials() ?? { cells: new Uint8Array(), shapes: new Uint8Array() };
    this.#colours = materialColours(game);
    this.#shapes = game.shapes() ?? new Float64Array();
    for (const { tile, corners } of this.#trapezoids([-Infinity, -Infinity], [Infinity, Infinity])) {
      const middle = (axis: 0 | 1): number => Math.floor(corners.reduce((sum, it) => sum + it[axis], 0) / 4);
      if (tile === SOLID) this.#shaped.add(this.#indexOf(middle(0), middle(1)));
    }
  }

  paint(sheet: Sheet, layers: ReadonlySet<Layer>): void {
    const near = sheet.corner;
    const far = sheet.toGame(sheet.size);
    const { origin, size } = this.tiles;
    // Left and right of every level is a wall.
    sheet.fill(COLOURS.back, (pen) => {
      if (size[0] === 0) return;
      pen.rect(origin[0], near[1], Math.min(near[0] - origin[0], 0), far[1] - near[1]);
      pen.rect(origin[0] + size[0], near[1], Math.max(far[0] - origin[0] - size[0], 0), far[1] - near[1]);
    });
    this.#paintCells(sheet, near, far, layers);
    this.#paintShapes(sheet, this.#trapezoids(near, far), layers);
  }

  #paintCells(sheet: Sheet, near: Pair, far: Pair, layers: ReadonlySet<Layer>): void {
    const { origin, size, cells } = this.tiles;
    const first = (axis: 0 | 1): number => Math.max(Math.floor(near[axis]), origin[axis]);
    const end = (axis: 0 | 1): number => Math.min(Math.ceil(far[axis]), origin[axis] + size[axis]);
    const [left, right, top, bottom] = [first(0), end(0), first(1), end(1)];
    const runs = (height: number, has: (index: number) => boolean) => (pen: CanvasPath) => {
      for (let y = top; y < bottom; y++) {
        for (let x = left, start = left; x <= right; x++) {
          if (x < right && has(this.#indexOf(x, y))) continue;
          if (x > start) pen.rect(start, y, x - start, height);
          start = x + 1;
        }
      }
    };
    const isSolid = (index: number): boolean => cells[index] === SOLID;
    const isCovered = (index: number): boolean => isSolid(index - size[0]) || this.#shaped.has(index - size[0]);

    sheet.fill(ROCK, runs(1, isSolid));
    sheet.fill(
      TURF,
      runs(TURF_DEPTH, (index) => isSolid(index) && !isCovered(index)),
    );
    for (let y = top; y < bottom; y++) {
      for (let x = left; x < right; x++) {
        const index = this.#indexOf(x, y);
        const tile = cells[index] ?? 0;
        const colour = layers.has("materials") ? this.#colours[this.#materials.cells[index] ?? 0] : undefined;
        PAINTERS[tile]?.(sheet, x, y);
        if (colour && !this.#shaped.has(index)) {
          sheet.fill(colour + (tile === SOLID ? "b0" : "50"), (pen) => pen.rect(x, y, 1, 1));
        }
        if (tile > 0 && layers.has("shapes")) sheet.stroke(OUTLINE, 1 / sheet.scale, (pen) => pen.rect(x, y, 1, 1));
      }
    }
  }

  #paintShapes(sheet: Sheet, shapes: readonly Trapezoid[], layers: ReadonlySet<Layer>): void {
    for (const { tile, material, corners } of shapes) {
      const outline = line(...corners, ...corners.slice(0, 1));
      const colour = SHAPE_COLOURS[tile] ?? ROCK;
      const tint = layers.has("materials") ? this.#colours[material] : undefined;
      sheet.fill(colour, outline);
      // So that a line with no thickness shows.
      sheet.stroke(colour, tile === SOLID ? 0.02 : 0.06, outline);
      if (tile === SOLID) this.#paintTurf(sheet, corners);
      if (tint) sheet.fill(`${tint}b0`, outline);
      if (layers.has("shapes")) sheet.stroke(OUTLINE, 1 / sheet.scale, outline);
    }
  }

  /** Along a top that is not hidden under the cell above. */
  #paintTurf(sheet: Sheet, corners: readonly Pair[]): void {
    const [left, right] = corners as [Pair, Pair];
    const x = Math.floor((left[0] + right[0]) / 2);
    const above = this.#indexOf(x, left[1] - 1);
    const isAtTop = left[1] === right[1] && Number.isInteger(left[1]);
    if (isAtTop && (this.tiles.cells[above] === SOLID || this.#shaped.has(above))) return;
    sheet.fill(TURF, line(left, right, [right[0], right[1] + TURF_DEPTH], [left[0], left[1] + TURF_DEPTH]));
  }

  #trapezoids(near: Pair, far: Pair): Trapezoid[] {
    const found: Trapezoid[] = [];
    for (let start = 0; start < this.#shapes.length; start += 9) {
      const at = (index: number): number => this.#shapes[start + index] ?? 0;
      if (at(1) < near[0] - 1 || at(1) > far[0] + 1 || at(2) < near[1] - 1 || at(2) > far[1] + 1) continue;
      const corners = [1, 3, 5, 7].map((index): Pair => [at(index), at(index + 1)]);
      found.push({ tile: at(0), material: this.#materials.shapes[start / 9] ?? 0, corners });
    }
    return found;
  }

  #indexOf(x: number, y: number): number {
    const { origin, size } = this.tiles;
    return (y - origin[1]) * size[0] + x - origin[0];
  }
}
