import example from "examples/glen.game.json";

import { RESPAWN } from "../input/bindings.js";
import { steer } from "../play/hero.js";
import { FLAGS } from "../play/platformer.js";
import type { Rules } from "../play/rules.js";
import { one, pair } from "../read.js";
import { type Demo, prepared } from "./demo.js";

/** Each holds from its x on. */
const HINTS = [
  [0, "Run right, over the hill. The level is in game.json: edit it as you play."],
  [10, "The pale slope is ice. Jump from the ramp at its foot to clear the spikes."],
  [23, "Hold up to climb the ladder."],
  [28, "Ride the ferry, or swim. Jump hops out of the water."],
  [41, "Jump from wall to wall, up the chimney."],
  [48, "The green spring throws you up to the planks and the flag."],
] as const;

const rules: Rules = {
  moveLabel: "run, climb, crouch",

  steer({ game, hero }, intent) {
    const isDead = (one(game, hero.entity, "platformer.flags@1") & (FLAGS.hazard | FLAGS.fallen)) !== 0;
    steer(game, hero, isDead ? { ...intent, pressed: [RESPAWN.action] } : intent);
  },

  hint(game) {
    const player = game.find("player");
    if (one(game, player, "platformer.flags@1") & FLAGS.goal) return "You made it! Now try a mod, or press Solve.";
    const [x] = pair(game, player, "platformer.position@1");
    return (HINTS.findLast(([from]) => x >= from) ?? HINTS[0])[1];
  },
};

export const glen: Demo = { name: "glen", title: "Glen", ...prepared(example, "glen"), rules };
