// Mods to try in any game with a platformer or a character.

import dash from "examples/mods/dash.json";
import doubleJump from "examples/mods/double_jump.json";
import fuelledJetpack from "examples/mods/fuelled_jetpack.json";
import jetpack from "examples/mods/jetpack.json";

import type { ExampleMod } from "../panels/files.js";

const MOON = `{
  "id": "moon",
  "data": { "movementModes": [{ "id": "walk", "gravity": 0.3 }] }
}
`;

export const BODY_MODS: readonly ExampleMod[] = [
  { label: "Double jump", name: "double_jump.json", text: doubleJump },
  { label: "Dash", name: "dash.json", text: dash },
  { label: "Jetpack", name: "jetpack.json", text: jetpack },
  { label: "Jetpack with fuel", name: "fuelled_jetpack.json", text: fuelledJetpack },
  { label: "Moon gravity", name: "moon.json", text: MOON },
];
