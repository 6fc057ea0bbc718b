import example from "examples/crowd.game.json";
import galleries from "examples/galleries.tmx";

import { element, focusStage } from "../dom.js";
import type { Options, Page, Rules } from "../play/rules.js";
import { replace, valueAt } from "../project/patch.js";
import { handles } from "../read.js";
import { type Demo, prepared } from "./demo.js";

const COUNT = ["entities", 1, "count"];
const SIZES = [100, 200, 500, 1000, 2000, 5000, 10_000, 20_000, 50_000, 100_000];

/** The example's Tiled map as rows of glyphs, which the editor can change. */
function level(): string {
  const lines = galleries.match(/^\d+,.*/gm) ?? [];
  const rows = lines.map((line) => line.replace(/(\d+),?/g, (_, tile) => (tile === "0" ? "." : "#")));
  return `{ "rows": [\n${rows.map((row) => `    "${row}"`).join(",\n")}\n  ] }`;
}

function gameText(): string {
  const player = '{ "name": "player", "kind": "platformer", "position": "scatter" }';
  const text = example.replace(/\/\/.*/, "// Bodies that run and jump about at random.");
  return replace(replace(replace(text, ["entities", 0], player), COUNT, "4999"), ["level"], level());
}

function createOptions(page: Page): Options {
  const slider = element("input");
  const shown = element("output");
  Object.assign(slider, { id: "size", type: "range", min: 0, max: SIZES.length - 1 });
  slider.addEventListener("input", () => {
    page.edit((text) => replace(text, COUNT, String((SIZES[slider.valueAsNumber] ?? 1) - 1)));
  });
  slider.addEventListener("pointerup", focusStage);
  shown.style.width = "7ch";
  return {
    elements: [element("label", "Bodies", slider, shown)],
    show(text) {
      const size = Number(valueAt(text, COUNT) ?? 0) + 1;
      slider.valueAsNumber = SIZES.findLastIndex((step) => step <= size);
      shown.value = size.toLocaleString("en");
    },
  };
}

const rules: Rules = {
  moveLabel: "run",

  status(game, stepSeconds) {
    const bodies = handles(game, "platformer").length;
    const tick = (stepSeconds * 1e3).toFixed(2);
    const each = ((stepSeconds * 1e9) / Math.max(bodies, 1)).toFixed(0);
    return `${bodies.toLocaleString("en")} bodies · ${tick} ms a tick · ${each} ns a body`;
  },

  hint: () => "You are the orange one. Click any other to inspect it, or change the view to see them all.",
  createOptions,
};

export const crowd: Demo = { name: "crowd", title: "Crowd", ...prepared(gameText(), "crowd"), rules };
