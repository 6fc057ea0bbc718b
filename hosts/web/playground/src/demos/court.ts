import example from "examples/court.game.json";
import type { Game } from "lockstride";

import { POSITION, VELOCITY } from "../play/crafts.js";
import type { Rules } from "../play/rules.js";
import { clamp, pair, type Pair } from "../read.js";
import { type Demo, prepared } from "./demo.js";
import { playfield, SCORE, SHIP_COLUMNS } from "./ships.js";

/** In units a second. The computer is the slower, so a steep return beats it. */
const SPEEDS = { leftBat: 560, rightBat: 290, serve: 300, fastest: 900 };

function moveBat(game: Game, id: "leftBat" | "rightBat", down: number): void {
  const court = playfield(game, "court");
  const { origin, size } = playfield(game, id);
  const wanted = origin[1] + (clamp(down, -1, 1) * SPEEDS[id]) / game.tickRate();
  const y = clamp(wanted, court.origin[1], court.origin[1] + court.size[1] - size[1]);
  if (y !== origin[1]) game.register("playfields", { id, origin: [origin[0], y] });
}

function middle(game: Game, id: string): Pair {
  const { origin, size } = playfield(game, id);
  return [origin[0] + size[0] / 2, origin[1] + size[1] / 2];
}

/** The further from its middle a bat is hit, the steeper the return. */
function aimReturn(game: Game): void {
  const ball = game.find("ball");
  const [x, y] = pair(game, ball, POSITION);
  const [across] = pair(game, ball, VELOCITY);
  const bat = x < middle(game, "court")[0] ? "leftBat" : "rightBat";
  const offset = (y - middle(game, bat)[1]) / playfield(game, bat).size[1];
  const speed = Math.min(Math.abs(across) * 1.08, SPEEDS.fastest);
  game.setNumbers(ball, VELOCITY, [Math.sign(across) * speed, offset * speed * 2]);
}

function score(game: Game, isLeftOut: boolean): void {
  const ball = game.find("ball");
  const [left, right] = pair(game, ball, SCORE);
  game.setNumbers(ball, SCORE, isLeftOut ? [left, right + 1] : [left + 1, right]);
  game.setNumbers(ball, POSITION, middle(game, "court"));
  game.setNumbers(ball, VELOCITY, [isLeftOut ? -SPEEDS.serve : SPEEDS.serve, (left + right) % 2 ? 110 : -110]);
}

const rules: Rules = {
  moveLabel: "move the left bat",

  steer({ game }, { move: [, up] }) {
    const ball = game.find("ball");
    const goal = pair(game, ball, VELOCITY)[0] > 0 ? pair(game, ball, POSITION) : middle(game, "court");
    moveBat(game, "leftBat", -up);
    moveBat(game, "rightBat", (goal[1] - middle(game, "rightBat")[1]) / 20);
  },

  react({ game }) {
    for (const { payload } of game.events("arena.contact", game.find("ball"))) {
      if (payload.rule === "kill") score(game, payload.edge === "left");
      else if (payload.edge === "left" || payload.edge === "right") aimReturn(game);
    }
  },

  status: (game) => `You ${pair(game, game.find("ball"), SCORE).join(" : ")} Computer`,
  hint: () => "Green edges bounce and red ones score. The ends of a bat hit steeply.",
};

export const court: Demo = {
  name: "court",
  title: "Court",
  ...prepared(example, "court", { [SCORE]: SHIP_COLUMNS[SCORE] }),
  rules,
  subject: "ball",
  mods: [
    {
      label: "Long bat",
      name: "long_bat.json",
      text: `{
  "id": "long_bat",
  "data": {
    "playfields": [
      { "id": "leftBat", "size": [12, 180] }
    ]
  }
}
`,
    },
  ],
};
