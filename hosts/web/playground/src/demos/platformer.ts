// What the two platformer demos share.

import type { Game } from "lockstride";

import type { Binding, Intent } from "../controls.js";

export const JUMP: Binding = { action: "jump", key: "Space", pad: "A", label: "jump" };
export const BUTTONS = ["jump", "move_up", "move_down"];

export const MOON = {
  label: "Moon gravity",
  text: `{
  "id": "moon",
  "data": {
    "platformerProfiles": [
      { "id": "default", "gravity": 14, "jumpSpeed": 11 }
    ]
  }
}
`,
};

export function run(game: Game, { move: [x, y] }: Intent): void {
  const player = game.find("player");
  game.setAction(player, "move_x", x);
  game.setAction(player, "move_up", y > 0.6);
  game.setAction(player, "move_down", y < -0.6);
}
