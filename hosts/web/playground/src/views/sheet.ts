import { element } from "../dom.js";
import type { Pair } from "../read.js";

export const COLOURS = {
  back: "#0e1220",
  player: "#ffb347",
  blue: "#6cc8ff",
  green: "#6fe3a1",
  red: "#ff6b7d",
  violet: "#b592ff",
  pale: "#dfe5f5",
  dim: "#56618a",
};

/** A 2D canvas with a camera. */
export class Sheet {
  readonly canvas = element("canvas");
  readonly pen: CanvasRenderingContext2D;
  /** CSS pixels for a unit of the game. */
  scale = 1;
  /** The place in the game that is at the top left. */
  corner: Pair = [0, 0];

  constructor() {
    const pen = this.canvas.getContext("2d", { alpha: false });
    if (!pen) throw new Error("this browser has no 2D canvas");
    this.pen = pen;
  }

  /** In CSS pixels. */
  get size(): Pair {
    return [Math.max(this.canvas.clientWidth, 1), Math.max(this.canvas.clientHeight, 1)];
  }

  /** The scale at which an area just fits. */
  fit([width, height]: readonly [number, number]): number {
    return Math.min(this.size[0] / width, this.size[1] / height);
  }

  /** Clears it to a sky, and makes the pen draw in the game's units. */
  begin(centre: Pair, scale: number, sky: [top: string, bottom: string]): void {
    const { canvas, pen, size } = this;
    const [width, height] = size.map((side) => Math.round(side * devicePixelRatio)) as Pair;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    pen.resetTransform();
    const gradient = pen.createLinearGradient(0, 0, 0, height);
    sky.forEach((colour, index) => gradient.addColorStop(index, colour));
    pen.fillStyle = gradient;
    pen.fillRect(0, 0, width, height);
    [this.scale, this.corner] = [scale, [centre[0] - size[0] / scale / 2, centre[1] - size[1] / scale / 2]];
    pen.scale(scale * devicePixelRatio, scale * devicePixelRatio);
    pen.translate(-this.corner[0], -this.corner[1]);
  }

  toGame([x, y]: Pair): Pair {
    return [this.corner[0] + x / this.scale, this.corner[1] + y / this.scale];
  }

  fill(colour: string | CanvasGradient, trace: (pen: CanvasRenderingContext2D) => void): void {
    this.pen.beginPath();
    trace(this.pen);
    this.pen.fillStyle = colour;
    this.pen.fill();
  }

  stroke(colour: string, width: number, trace: (pen: CanvasRenderingContext2D) => void): void {
    this.pen.beginPath();
    trace(this.pen);
    Object.assign(this.pen, { strokeStyle: colour, lineWidth: width, lineJoin: "round" });
    this.pen.stroke();
  }

  /** Marks the entity that the inspector shows. */
  mark(centre: Pair, radius: number): void {
    this.stroke(COLOURS.pale, 1.5 / this.scale, circle(centre, radius + 5 / this.scale));
  }
}

export function circle([x, y]: Pair, radius: number): (pen: CanvasPath) => void {
  return (pen) => pen.arc(x, y, radius, 0, 2 * Math.PI);
}

export function line(...points: Pair[]): (pen: CanvasPath) => void {
  return (pen) => points.forEach((point) => pen.lineTo(...point));
}

/** The row whose place is nearest, if one is within reach. */
export function nearest(places: Float64Array, [x, y]: Pair, reach: number): number | undefined {
  let best: number | undefined;
  for (let row = 0; 2 * row < places.length; row++) {
    const distance = Math.hypot((places[2 * row] ?? 0) - x, (places[2 * row + 1] ?? 0) - y);
    if (distance < reach) [best, reach] = [row, distance];
  }
  return best;
}
