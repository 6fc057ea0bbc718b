import level from "examples/town.obj";

import { count } from "../dom.js";
import { steer } from "../play/hero.js";
import type { Rules } from "../play/rules.js";
import { type Demo, prepared } from "./demo.js";

const GOAL = "navigation.goal@1";
/** Values of `navigation.status@1`. */
const STATUS = { "on the way": 1, arrived: 2, "with no way": 3 };

const GAME = `{
  // Solid townsfolk who find their own way. With "links" they also jump and drop, which takes seconds to prove.
  "seed": 7,
  "kits": [
    { "id": "character.third_person", "config": { "crowd": true, "crowdShove": 1 } },
    { "id": "navigation", "config": { "links": false } }
  ],
  "level": { "file": "town.obj" },
  "entities": [
    { "name": "player", "kind": "character", "position": [0, 0, 9] },
    { "kind": "character", "count": 400, "position": "scatter" }
  ]
}
`;

const rules: Rules = {
  camera: "Overview",
  click: (place) => ({ name: "walk", place }),

  steer({ game, hero }, intent) {
    const place = intent.order?.place;
    if (place) {
      const { row } = game.locate(hero.entity);
      const goals = game.column(GOAL) as Float64Array;
      const sent = goals.map((own, index) => (Math.floor(index / 3) === row ? own : (place[index % 3] ?? 0)));
      game.write(GOAL, sent);
    }
    steer(game, hero, intent);
  },

  status(game) {
    const all = game.column("navigation.status@1") as Uint8Array;
    const parts = Object.entries(STATUS).map(
      ([words, status]) => `${all.filter((it) => it === status).length} ${words}`,
    );
    return [count(all.length - 1, "walker"), ...parts.filter((part) => !part.startsWith("0 "))].join(" · ");
  },

  hint: () => "Click or tap the ground, and the crowd walks there. Drag to turn the view.",
};

export const town: Demo = {
  name: "town",
  title: "Town",
  ...prepared(GAME, "town"),
  columns: [GOAL],
  assets: { "town.obj": level },
  rules,
};
