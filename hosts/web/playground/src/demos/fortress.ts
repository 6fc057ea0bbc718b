import example from "examples/fortress.game.json";
import type { Entity, Game, Json } from "lockstride";

import { along, HEADING, HOSTILE, POSITION, type Section, VELOCITY } from "../play/crafts.js";
import type { Play, Rules } from "../play/rules.js";
import { one, pair, type Pair } from "../read.js";
import { type Demo, prepared } from "./demo.js";
import { addScore, countDown, FIRE, isShielded, loseShip, playfield, SCORE, SHIP_COLUMNS } from "./ships.js";
import { shoot, shots, wantsToFire } from "./ships.js";

const SHOT_SPEED = 420;
const CANNON_SPEED = 230;
const CANNON_TICKS = 45;
/** Where a new ship starts, in orbit. */
const ORBIT: [Pair, Pair] = [
  [220, 0],
  [0, 94],
];

/** From the middle of the shields. */
function polar(game: Game, [x, y]: Pair): { angle: number; distance: number } {
  const { center } = playfield(game, "shields");
  return { angle: Math.atan2(y - center[1], x - center[0]), distance: Math.hypot(x - center[0], y - center[1]) };
}

/** The radius of the outermost ring that stands at an angle. */
function shieldAt(game: Game, angle: number): number {
  const covers = ({ from, to, health }: Section): boolean =>
    health > 0 && (((angle - from) % (2 * Math.PI)) + 2 * Math.PI) % (2 * Math.PI) < to - from;
  const ring = (game.call("arena.sections", ["shields"]) as unknown as Section[][]).findIndex((it) => it.some(covers));
  return ring < 0 ? 0 : (playfield(game, "shields").rings[ring]?.radius ?? 100);
}

function flyShot(play: Play, shot: Entity): void {
  const { game, report } = play;
  const position = pair(game, shot, POSITION);
  const { angle, distance } = polar(game, position);
  if (one(game, shot, HOSTILE)) {
    const gap = game.call("arena.distance", ["space", position, pair(game, game.find("player"), POSITION)]) as number;
    if (gap < 16 && !isShielded(game)) loseShip(play, ...ORBIT);
  } else if (distance <= shieldAt(game, angle)) {
    report("game.shield_hit", shot, game.call("arena.hitAt", ["shields", angle]) as Record<string, Json>);
    game.despawn(shot);
  } else if (distance <= playfield(game, "cannon").radius) {
    report("game.cannon_hit", shot);
    addScore(game, [1, 0]);
    game.despawn(shot);
  }
}

/** Crafts pass through barriers, so the game itself turns the ship back. */
function bounce(game: Game, player: Entity): void {
  const { angle, distance } = polar(game, pair(game, player, POSITION));
  const velocity = pair(game, player, VELOCITY);
  const inward = -(velocity[0] * Math.cos(angle) + velocity[1] * Math.sin(angle));
  if (inward > 0 && distance < (playfield(game, "shields").rings[0]?.radius ?? 100) + 14) {
    game.setNumbers(player, VELOCITY, along(velocity, angle, 2 * inward));
  }
}

const rules: Rules = {
  moveLabel: "thrust",
  bindings: [FIRE],

  steer(play, intent) {
    const { game } = play;
    const player = game.find("player");
    const position = pair(game, player, POSITION);
    const heading = polar(game, position).angle + Math.PI;
    game.setNumbers(player, HEADING, heading);
    game.setInput(player, { axes: [intent.move[0], -intent.move[1]] });
    if (wantsToFire(game, intent)) shoot(play, position, along([0, 0], heading, SHOT_SPEED), ["space"]);
  },

  react(play) {
    const { game } = play;
    const player = game.find("player");
    for (const shot of shots(game)) flyShot(play, shot);
    bounce(game, player);
    countDown(game);
    const { angle } = polar(game, pair(game, player, POSITION));
    if (game.tick() % CANNON_TICKS === 0 && game.call("arena.open", ["shields", angle])) {
      shoot(play, playfield(game, "cannon").position, along([0, 0], angle, CANNON_SPEED), ["space"], true);
    }
  },

  status(game) {
    const [hits, losses] = pair(game, game.find("player"), SCORE);
    return `Hits on the cannon: ${hits} · ships lost: ${losses}`;
  },

  hint: () => "Shoot a gap through both rings. The cannon fires back through it.",
};

export const fortress: Demo = {
  name: "fortress",
  title: "Fortress",
  ...prepared(example, "fortress", SHIP_COLUMNS),
  rules,
  mods: [
    {
      label: "Third ring",
      name: "third_ring.json",
      text: `{
  "id": "third_ring",
  "data": {
    "playfields": [{ "id": "shields", "rings": [
      { "sections": 18, "spin": 0.3, "regen": 8, "radius": 150 },
      { "sections": 12, "health": 2, "spin": -0.6, "regen": 8, "radius": 115 },
      { "sections": 6, "health": 3, "spin": 1.2, "regen": 8, "radius": 80 }
    ] }]
  }
}
`,
    },
  ],
};
