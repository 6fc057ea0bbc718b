import example from "examples/asteroids.game.json";
import type { Entity, Game, Json } from "lockstride";

import { along, crafts, HEADING, POSITION, RADIUS, SHIELD, VELOCITY } from "../play/crafts.js";
import type { Play, Rules } from "../play/rules.js";
import { one, pair, type Pair } from "../read.js";
import { type Demo, prepared } from "./demo.js";
import { addScore, countDown, FIRE, isShielded, isShot, loseShip, SCORE, SHIP_COLUMNS } from "./ships.js";
import { shoot, shots, wantsToFire } from "./ships.js";

const FIELDS = ["field", "star"];
const RADIANS_A_SECOND = 4.2;
const SHOT_SPEED = 520;
/** The share of its speed that the ship keeps for a second. */
const GLIDE = 0.7;
/** A rock that is larger than this splits. */
const SMALL = 16;

function breakRock({ game, report }: Play, rock: Entity): void {
  const position = pair(game, rock, POSITION);
  const velocity = pair(game, rock, VELOCITY);
  const radius = one(game, rock, RADIUS);
  report("game.rock_broken", rock, { radius });
  game.despawn(rock);
  addScore(game, [10, 0]);
  if (radius <= SMALL) return;
  game.spawn({ kind: "craft", count: 2, position, velocity, drift: 50, radius: radius * 0.55, playfields: FIELDS });
}

function collide(play: Play): void {
  const { game } = play;
  const player = game.find("player");
  const gone = new Set<Entity>();
  const toEntity = (named: Json): Entity => (typeof named === "string" ? game.find(named) : Number(named));
  for (const both of game.call("arena.pairs", ["field"]) as Json[][]) {
    const met = both.map(toEntity);
    if (met.some((craft) => gone.has(craft))) continue;
    const shot = met.find((it) => isShot(game, it));
    const rock = met.find((it) => it !== player && !isShot(game, it));
    if (rock && shot) {
      gone.add(shot).add(rock);
      game.despawn(shot);
      breakRock(play, rock);
    } else if (rock && met.includes(player) && !isShielded(game)) {
      loseShip(play, (game.call("arena.clearPoint", ["field", 60]) ?? [0, 0]) as Pair, [0, 0]);
    }
  }
}

function rocksLeft(game: Game): number {
  return crafts(game).length - shots(game).length - 1;
}

const rules: Rules = {
  moveLabel: "turn and thrust",
  bindings: [FIRE, { action: "thrust", key: "Shift", pad: "RT", label: "thrust" }],

  steer(play, intent) {
    const { game } = play;
    const player = game.find("player");
    if (game.tick() === 0) game.setNumbers(player, SHIELD, 240);
    const dt = 1 / game.tickRate();
    const heading = one(game, player, HEADING) + intent.move[0] * RADIANS_A_SECOND * dt;
    const velocity = pair(game, player, VELOCITY).map((part) => part * GLIDE ** dt) as Pair;
    game.setNumbers(player, HEADING, heading);
    game.setNumbers(player, VELOCITY, velocity);
    game.setInput(player, { axes: along([0, 0], heading, intent.held.includes("thrust") ? 1 : intent.move[1]) });
    if (!wantsToFire(game, intent)) return;
    shoot(play, along(pair(game, player, POSITION), heading, 14), along(velocity, heading, SHOT_SPEED), ["field"]);
  },

  react(play) {
    const { game } = play;
    for (const { entity } of game.events("arena.swallowed")) {
      if (game.nameOf(entity) === "player") loseShip(play, [300, 500], [0, 0]);
      else game.despawn(entity);
    }
    collide(play);
    countDown(game);
    if (rocksLeft(game) > 0) return;
    game.spawn({ kind: "craft", count: 10, position: "scatter", drift: 55, radius: 36, playfields: FIELDS });
    game.setNumbers(game.find("player"), SHIELD, 150);
  },

  status(game) {
    const [points, losses] = pair(game, game.find("player"), SCORE);
    return `${points} points · ${rocksLeft(game)} rocks · ships lost: ${losses}`;
  },

  hint: () => "Everything wraps, collisions too. The star pushes you off.",
};

export const asteroids: Demo = {
  name: "asteroids",
  title: "Asteroids",
  ...prepared(example, "asteroids", SHIP_COLUMNS),
  rules,
  mods: [
    {
      label: "Black hole",
      name: "black_hole.json",
      text: `{
  "id": "black_hole",
  "data": {
    "playfields": [
      { "id": "star", "strength": 160, "range": 420 }
    ]
  }
}
`,
    },
  ],
};
