import retake from "examples/retake.game.json";
import type { Entity, Game } from "lockstride";

import { count } from "../dom.js";
import { RESPAWN } from "../input/bindings.js";
import { isActive } from "../input/controls.js";
import { steer } from "../play/hero.js";
import type { Play, Rules } from "../play/rules.js";
import { handles, one } from "../read.js";
import { type Demo, prepared } from "./demo.js";

const SOLVED = "game.solved@1";
/** A take starts at the first move, so that its ghost does not repeat the wait before it. */
const RECORDING = "game.recording@1";
/** The tick at which a ghost was left. */
const LEFT = "game.left@1";
const COLUMNS = {
  [SOLVED]: '"kind": "platformer", "type": "u8"',
  [RECORDING]: '"kind": "platformer", "type": "u8"',
  [LEFT]: '"kind": "mover", "type": "u32"',
};
const BANK = "leave a ghost";
const REMOVE = "remove a ghost";
/** By the number of ghosts. */
const HINTS = [
  "The flag takes two ghosts. Leave the first two steps short of the wall, in a small jump: low enough to jump on to.",
  "It repeats your run and stays where you left it. Stand on it, jump toward the wall, and leave the second there, again low enough.",
  "Climb both, and jump for the flag. If one is badly placed, click it and remove it.",
];

/** The oldest first. */
function ghostsOf(game: Game): Entity[] {
  const all = Array.from(handles(game, "mover"), Number).filter((mover) => one(game, mover, "mover.take@1"));
  return all.sort((a, b) => one(game, a, LEFT) - one(game, b, LEFT));
}

function retry({ game }: Play): void {
  game.call("platformer.respawn");
  game.call("platformer.takes.restart");
}

const rules: Rules = {
  moveLabel: "run",
  bindings: [
    { action: BANK, key: "KeyE", pad: "X", label: BANK },
    { action: REMOVE, key: "KeyX", pad: "Y", label: REMOVE },
    { ...RESPAWN, key: "KeyR", pad: "B", label: "retry" },
  ],

  steer(play, intent) {
    const { game, hero } = play;
    const { pressed, chosen } = intent;
    const isRecording = one(game, hero.entity, RECORDING) > 0;
    const ghosts = ghostsOf(game);
    const unwanted = ghosts.includes(chosen) ? chosen : ghosts.at(-1);
    if (pressed.includes(REMOVE) && unwanted) game.despawn(unwanted);
    if (pressed.includes(BANK) && isRecording) {
      game.setNumbers(game.call("platformer.takes.bank") as Entity, LEFT, game.tick());
    }
    if (pressed.includes(RESPAWN.action) || (pressed.includes(BANK) && isRecording)) {
      retry(play);
      return;
    }
    if (!isRecording && isActive({ ...intent, held: intent.held.filter((it) => hero.buttons.includes(it)) })) {
      game.call("platformer.takes.start");
      game.setNumbers(hero.entity, RECORDING, 1);
    }
    steer(game, hero, intent);
  },

  react(play) {
    const { game, hero } = play;
    const has = (topic: string): boolean => game.events(`platformer.${topic}`, hero.entity).length > 0;
    if (has("goal")) game.setNumbers(hero.entity, SOLVED, 1);
    if (has("hazard") || has("fell")) retry(play);
  },

  offers: (game, action) => action !== REMOVE || ghostsOf(game).length > 0,

  status(game) {
    const ghosts = count(ghostsOf(game).length, "ghost");
    return one(game, game.find("player"), SOLVED) ? `Solved with ${ghosts}!` : `Reach the flag · ${ghosts}`;
  },

  hint: (game) => HINTS[Math.min(ghostsOf(game).length, HINTS.length - 1)] ?? "",
};

export const ghosts: Demo = { name: "ghosts", title: "Ghosts", ...prepared(retake, "ghosts", COLUMNS), rules };
