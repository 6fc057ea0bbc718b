import type { Game } from "lockstride";

import type { ExampleMod } from "../panels/files.js";
import type { Session } from "../play/session.js";
import { valueAt } from "../project/patch.js";
import type { Sources } from "../project/project.js";
import { has, ifAny } from "../read.js";
import { asteroids } from "./asteroids.js";
import { court } from "./court.js";
import { crowd } from "./crowd.js";
import type { Demo } from "./demo.js";
import { fortress } from "./fortress.js";
import { ghosts } from "./ghosts.js";
import { glen } from "./glen.js";
import { BODY_MODS } from "./mods.js";
import { parkour } from "./parkour.js";
import { town } from "./town.js";
import { voyage } from "./voyage.js";

export const DEMOS: readonly Demo[] = [glen, parkour, voyage, town, ghosts, crowd, court, fortress, asteroids];

const NONE: readonly ExampleMod[] = [];

/** The demo that a game still is, if any. */
export function demoOf(game: Game, sources: Sources): Demo | undefined {
  const id = valueAt(sources.game.text, ["id"]);
  const demo = DEMOS.find((it) => it.id === id && it.columns.every((column) => has(game, column)));
  return demo && ifAny(() => game.find(demo.subject ?? "player")) ? demo : undefined;
}

export function exampleMods(session: Session | undefined): readonly ExampleMod[] {
  if (!session) return NONE;
  const own = demoOf(session.game, session.files.sources)?.mods;
  return own ?? (has(session.game, "character.mode@1") ? BODY_MODS : NONE);
}
