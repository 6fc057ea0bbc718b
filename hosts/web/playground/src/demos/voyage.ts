import planet from "examples/planet.obj";
import example from "examples/voyage.game.json";

import type { Rules } from "../play/rules.js";
import { triple } from "../read.js";
import { type Demo, prepared } from "./demo.js";

/** The fence is there to be passed through, and the page would draw it across the planet. */
const text = example.replace(/ *\/\/ A sheet.*\n.*"fence".*\n/, "").replace(', "ignores": ["fence"]', "");

const rules: Rules = {
  hint(game) {
    const player = game.find("player");
    const [x, y, z] = triple(game, player, "character.position@1");
    const mode = game.call("character.control.mode");
    if (Math.hypot(x, y, z) < 15) return "Down is toward the planet's centre. Run right round it.";
    if (y > -16.5) return "Look up: there is a planet overhead. Jump, and it takes you.";
    if (mode === "swim") return "Overboard! Swim to the quay under the tower, or respawn.";
    if (z < 6.2) return "Walk into the yellow ladder on the tower to climb it.";
    return "The deck rolls and pitches under you. Once the ship has docked, walk off its bow.";
  },
};

export const voyage: Demo = {
  name: "voyage",
  title: "Voyage",
  ...prepared(text, "voyage"),
  assets: { "planet.obj": planet },
  rules,
};
