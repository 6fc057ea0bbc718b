import type { Game } from "lockstride";

import { element, focusStage } from "../dom.js";
import { steer } from "../play/hero.js";
import type { Options, Page, Rules } from "../play/rules.js";
import { entriesOf, one, triple, type Triple } from "../read.js";
import { type Demo, prepared } from "./demo.js";
import course from "./parkour.jsonc";
import { START, type Station, STATIONS } from "./stations.js";

const POSITION = "character.position@1";
const STATION = "game.station@1";
/** Standing this near to a station makes it the last one, in metres. */
const NEAR = 5.5;
/** A fall ends this far below the last station. */
const FALL = 24;

function lastStation(game: Game): Station {
  return STATIONS[one(game, game.find("player"), STATION)] ?? START;
}

function goTo(game: Game, { feet, look }: Station): void {
  game.call("character.control.teleport", [feet]);
  game.call("character.control.setMode", ["walk", "respawn"]);
  game.call("character.control.setVelocity", [[0, 0, 0]]);
  game.setNumbers(game.find("player"), "character.yaw@1", look[0]);
}

/** Only there does the course's rule let the player fly. */
function mayFly(game: Game): boolean {
  const sky = entriesOf<{ id: string; center: Triple; size?: Triple }>(game, "zones").find(({ id }) => id === "sky");
  const feet = triple(game, game.find("player"), POSITION);
  return sky?.size?.every((side, axis) => Math.abs((feet[axis] ?? 0) - (sky.center[axis] ?? 0)) <= side / 2) ?? true;
}

function createOptions(page: Page): Options {
  const list = element("select", new Option("Go to…"), ...STATIONS.map(({ name }) => new Option(name)));
  Object.assign(list, { id: "station", ariaLabel: "Go to" });
  list.addEventListener("change", () => {
    const { name, look } = STATIONS[list.selectedIndex - 1] ?? START;
    list.selectedIndex = 0;
    focusStage();
    page.give({ name }, look);
  });
  return { elements: [list] };
}

const rules: Rules = {
  steer({ game, hero }, intent) {
    const wanted = STATIONS.findIndex(({ name }) => name === intent.order?.name);
    if (wanted >= 0) {
      game.setNumbers(hero.entity, STATION, wanted);
      goTo(game, lastStation(game));
    }
    steer(game, hero, intent);
  },

  react({ game, hero: { entity } }) {
    const [x, y, z] = triple(game, entity, POSITION);
    const near = STATIONS.findLastIndex(
      ({ feet }) => Math.abs(y - feet[1]) < 0.5 && Math.hypot(x - feet[0], z - feet[2]) < NEAR,
    );
    if (near >= 0 && one(game, entity, "character.grounded@1")) game.setNumbers(entity, STATION, near);
    const hasFallen = y < lastStation(game).feet[1] - FALL && game.call("character.control.mode") === "walk";
    if (hasFallen || game.events("character.fell", entity).length > 0) goTo(game, lastStation(game));
  },

  offers(game, action) {
    if (action === "fly") return mayFly(game) || game.call("character.control.mode") === "fly";
    return action !== "reel" || game.call("character.control.mode") === "grapple";
  },

  hint: (game) => lastStation(game).hint,
  createOptions,
};

export const parkour: Demo = {
  name: "parkour",
  title: "Parkour",
  ...prepared(course, "parkour", { [STATION]: '"kind": "character", "type": "u8"' }),
  rules,
};
