import retake from "examples/retake.game.json";
import type { Game } from "lockstride";

import { prepare } from "../patch.js";
import { handles, one, pair } from "../read.js";
import { TileView } from "../views/tiles.js";
import type { Demo } from "./demo.js";
import { BUTTONS, JUMP, MOON, run } from "./platformer.js";

const SOLVED = "game.solved@1";
/** Nothing stops a fall through a hole that an edit has made. In tiles. */
const ABYSS = 200;

function retry(game: Game): void {
  game.setNumbers(game.find("player"), SOLVED, 0);
  game.call("platformer.takes.restart");
  game.call("platformer.teleport", ["spawn"]);
  game.call("platformer.takes.start");
}

export const ghosts: Demo = {
  id: "ghosts",
  title: "Ghost puzzle",
  text: prepare(retake, "ghosts", "platformer", { [SOLVED]: '"type": "u8"' }),
  exampleMod: MOON,
  subject: "player",
  buttons: BUTTONS,
  moveLabel: "run",
  bindings: [
    JUMP,
    { action: "bank", key: "KeyE", pad: "X", label: "leave a ghost" },
    { action: "retry", key: "KeyR", pad: "B", label: "retry" },
    { action: "clear", key: "KeyC", pad: "Y", label: "clear ghosts" },
  ],

  start(game) {
    game.call("platformer.takes.start");
  },

  steer(game, intent) {
    if (intent.pressed.includes("bank")) game.call("platformer.takes.bank");
    if (intent.pressed.includes("clear")) game.call("platformer.takes.clear");
    if (["bank", "clear", "retry"].some((action) => intent.pressed.includes(action))) retry(game);
    run(game, intent);
  },

  react(game) {
    const player = game.find("player");
    if (game.events("platformer.goal", player).length > 0) game.setNumbers(player, SOLVED, 1);
    const hasFallen = pair(game, player, "platformer.position@1")[1] > ABYSS;
    if (hasFallen || game.events("platformer.hazard", player).length > 0) retry(game);
  },

  status({ game }) {
    const count = handles(game, "mover").length;
    const ghosts = `${count} ${count === 1 ? "ghost" : "ghosts"}`;
    return one(game, game.find("player"), SOLVED) ? `Solved with ${ghosts}!` : `Reach the flag · ${ghosts}`;
  },

  hint: () => "A ghost repeats your run and stops where you did, even in mid-air. Stand on it.",
  createView: () => new TileView(),
};
