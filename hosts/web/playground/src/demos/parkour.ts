import jetpack from "examples/mods/jetpack.json";
import example from "examples/parkour.game.json";
import type { Game } from "lockstride";

import { element, focusStage } from "../dom.js";
import { insertBefore, prepare, replace, valueAt } from "../patch.js";
import { one, triple, type Triple } from "../read.js";
import { aim, EYE_DEPTH } from "./aim.js";
import type { Demo, Options, Page } from "./demo.js";
import { START, type Station, STATIONS } from "./stations.js";

const POSITION = "character.position@1";
const STATION = "game.station@1";
const KIT = ["kits", 0, "id"];
/** A fall ends this far below the last station, in metres. */
const FALL = 24;
/** Standing this near to a station makes it the last one. */
const NEAR = 5.5;

function gameText(): string {
  const config =
    '"config": { "cameraDistance": 5.5, "modes": { "space": { "enabled": true, "accel": 6, "drag": 0.6 } } }';
  let text = prepare(example.slice(example.indexOf("{")), "parkour", "character", { [STATION]: '"type": "u8"' });
  text = replace(text, ["kits", 0], `{ "id": "character.third_person",\n      ${config} }`);
  text = insertBefore(
    text,
    ["level", "boxes", 0],
    '{ "min": [-4, -1, -20], "max": [10, 0, -4] },    // under the weightless room',
    '{ "min": [0, 4, -16], "max": [2, 6, -14], "rotation": [0.5, 0.6, 0] },',
    '{ "min": [5, 6, -13], "max": [6.5, 7.5, -11.5], "rotation": [0.2, 0.9, 0.6] },',
  );
  text = insertBefore(text, ["entities", 0, "position"], '"yaw": -1.57,').replace(/("yaw": -1.57,)\s+/, "$1 ");
  const room = '"shape": "box", "center": [3, 4.9, -14], "size": [12, 10, 10]';
  return insertBefore(text, ["data", "zones", 0], `{ "id": "weightless", ${room}, "tags": ["space"] },`);
}

function lastStation(game: Game): Station {
  return STATIONS[one(game, game.find("player"), STATION)] ?? START;
}

function eyeOf(game: Game): Triple {
  const player = game.find("player");
  const [x, y, z] = triple(game, player, POSITION);
  return [x, y + one(game, player, "character.height@1") - EYE_DEPTH, z];
}

function goTo(game: Game, feet: Triple): void {
  game.call("character.control.teleport", [feet]);
  game.call("character.control.setMode", ["walk", "respawn"]);
  game.call("character.control.setVelocity", [[0, 0, 0]]);
}

function createOptions(page: Page): Options {
  const person = element("select", new Option("Third person", "character.third_person"));
  person.append(new Option("First person", "character.first_person"));
  Object.assign(person, { id: "person", ariaLabel: "View" });
  person.addEventListener("change", () => {
    page.edit((text) => replace(text, KIT, JSON.stringify(person.value)));
    focusStage();
  });
  const station = element("select", new Option("Go to…"), ...STATIONS.map(({ name }) => new Option(name)));
  Object.assign(station, { id: "station", ariaLabel: "Go to" });
  station.addEventListener("change", () => {
    page.controls.request(station.value);
    page.controls.look = STATIONS[station.selectedIndex - 1]?.look ?? START.look;
    station.selectedIndex = 0;
    focusStage();
  });
  return { elements: [person, station], show: (text) => (person.value = String(valueAt(text, KIT))) };
}

export const parkour: Demo = {
  id: "parkour",
  title: "Parkour",
  text: gameText(),
  exampleMod: { label: "Jetpack", text: jetpack },
  subject: "player",
  buttons: ["jump", "sprint", "crouch", "dash", "grapple", "reel", "fly", "move_down"],
  moveLabel: "move",
  look: [-1.15, -0.15],
  bindings: [
    { action: "jump", key: "Space", pad: "A", label: "jump" },
    { action: "sprint", key: "Shift", pad: "LT", label: "sprint" },
    { action: "crouch", key: "KeyC", pad: "B", label: "crouch" },
    { action: "dash", key: "KeyQ", pad: "X", label: "dash" },
    { action: "grapple", key: "KeyE", pad: "RT", label: "grapple" },
    { action: "reel", key: "KeyR", pad: "RB", label: "reel in" },
    { action: "fly", key: "KeyF", pad: "Y", label: "fly" },
  ],

  start(game, before) {
    if (!before) return;
    const player = game.find("player");
    const old = before.find("player");
    game.call("character.control.teleport", [triple(before, old, POSITION)]);
    game.setNumbers(player, STATION, one(before, old, STATION));
  },

  steer(game, { move, look, held, pressed }) {
    const player = game.find("player");
    const wanted = STATIONS.findIndex(({ name }) => pressed.includes(name));
    if (wanted >= 0) {
      game.setNumbers(player, STATION, wanted);
      goTo(game, lastStation(game).feet);
    }
    const pitch = (pressed.includes("grapple") ? aim(game, eyeOf(game), look)?.pitch : undefined) ?? look[1];
    const actions = { move_x: move[0], move_y: move[1], look_yaw: look[0], look_pitch: pitch };
    for (const [action, value] of Object.entries(actions)) game.setAction(player, action, value);
    game.setAction(player, "move_down", held.includes("crouch"));
  },

  react(game) {
    const player = game.find("player");
    const [x, y, z] = triple(game, player, POSITION);
    const near = STATIONS.findLastIndex(
      ({ feet }) => Math.abs(y - feet[1]) < 0.5 && Math.hypot(x - feet[0], z - feet[2]) < NEAR,
    );
    if (near >= 0 && one(game, player, "character.grounded@1")) game.setNumbers(player, STATION, near);
    if (y < lastStation(game).feet[1] - FALL) goTo(game, lastStation(game).feet);
  },

  status({ game }) {
    const player = game.find("player");
    const speed = Math.hypot(...triple(game, player, "character.velocity@1")).toFixed(1);
    const { label } = game.call("character.control.modeInfo") as { label: string };
    return `${label} · ${speed} m/s · stamina ${one(game, player, "character.stamina@1").toFixed(0)}`;
  },

  hint: (game) => lastStation(game).hint,
  createView: async () => new (await import("../views/world.js")).WorldView(),
  createOptions,
};
