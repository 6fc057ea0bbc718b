import { element } from "../dom.js";
import type { Pair } from "../read.js";
import type { Sheet } from "./sheet.js";

/** As the bytes of a pixel: alpha, blue, green and red. */
const COLOURS = [0xffffc86c, 0xffa1e36f, 0xffff92b5, 0xffd8dc58, 0xffff9a6e, 0xffd89af0];

/** Draws many boxes by writing their pixels, which is far faster than a canvas call for each. */
export class Swarm {
  readonly #canvas = element("canvas");
  #image = new ImageData(1, 1);

  draw(sheet: Sheet, count: number, at: (index: number) => number, sizeOf: (row: number) => Pair): void {
    const { size, scale, corner } = sheet;
    const [width, height] = size;
    if (this.#image.width !== width || this.#image.height !== height) {
      this.#image = new ImageData(width, height);
      Object.assign(this.#canvas, { width, height });
    }
    const pixels = new Uint32Array(this.#image.data.buffer).fill(0);
    for (let row = 0; row < count; row++) {
      const x = (at(2 * row) - corner[0]) * scale;
      const y = (at(2 * row + 1) - corner[1]) * scale;
      if (x >= width || y >= height) continue;
      const box = sizeOf(row);
      const left = Math.max(Math.round(x), 0);
      const right = Math.min(Math.round(x) + Math.max(Math.round(box[0] * scale), 1), width);
      const bottom = Math.min(Math.round(y + box[1] * scale), height);
      const colour = COLOURS[row % COLOURS.length] ?? 0;
      for (let line = Math.max(Math.round(y), 0); line < bottom && left < right; line++) {
        for (let pixel = line * width + left; pixel < line * width + right; pixel++) pixels[pixel] = colour;
      }
    }
    this.#canvas.getContext("2d")?.putImageData(this.#image, 0, 0);
    sheet.pen.imageSmoothingEnabled = false;
    sheet.pen.drawImage(this.#canvas, ...corner, width / scale, height / scale);
  }
}
