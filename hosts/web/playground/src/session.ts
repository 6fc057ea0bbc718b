import { type Game, type KindLayout, load } from "lockstride";

import type { Binding, Intent } from "./controls.js";
import type { Demo } from "./demos/demo.js";
import { messageOf } from "./dom.js";
import { valueAt } from "./patch.js";
import { Timeline } from "./timeline.js";

export interface Texts {
  readonly game: string;
  /** Blank for none. */
  readonly mod: string;
}

const SMOOTHED_STEPS = 30;
export const FILE_NAMES: Texts = { game: "game.json", mod: "mod.json" };

/** One loaded game, with its demo's rules and its past. */
export class Session {
  readonly timeline: Timeline;
  /** The demo's, and a digit for each button that only an edit or a mod has brought. */
  readonly bindings: readonly Binding[];
  /** What the rules last ran into. An edit may take away what they need, and the game then goes on without them. */
  trouble = "";
  /** The time of a step, smoothed. */
  stepSeconds = 0;
  #steps = 0;
  readonly #buttons: readonly string[];

  private constructor(
    readonly demo: Demo,
    readonly texts: Texts,
    readonly game: Game,
    before: Session | undefined,
  ) {
    if (!before || !this.#takeOver(before)) this.guard(() => demo.start?.(game, before?.game));
    this.timeline = new Timeline(game, (intent) => this.#play(intent));
    this.#buttons = this.guard(() => kindOf(game, demo.subject)?.buttons) ?? [];
    const unbound = this.#buttons.filter((button) => !demo.buttons.includes(button)).slice(0, 9);
    const digits = unbound.map((action, index) => ({ action, key: `Digit${index + 1}`, label: action }));
    this.bindings = [...demo.bindings, ...digits];
  }

  /** `before` gives the session to go on from, as it is once the new game has loaded. */
  static async load(demo: Demo, texts: Texts, before: () => Session | undefined): Promise<Session> {
    const mods = hasMod(texts) ? [{ name: FILE_NAMES.mod, text: texts.mod }] : [];
    return new Session(demo, texts, await load({ name: FILE_NAMES.game, text: texts.game }, { mods }), before());
  }

  guard<T>(work: () => T): T | undefined {
    try {
      return work();
    } catch (error) {
      this.trouble = messageOf(error);
      return undefined;
    }
  }

  /** An edit of `entities` would not show in the old state, so that one starts afresh. */
  #takeOver(before: Session): boolean {
    const entities = ({ game }: Texts): string => JSON.stringify(valueAt(game, ["entities"]));
    if (entities(before.texts) !== entities(this.texts)) return false;
    try {
      this.game.loadSave(before.game.save());
      return true;
    } catch {
      return false;
    }
  }

  #play(intent: Intent): void {
    const { game, demo } = this;
    this.guard(() => {
      const subject = game.find(demo.subject);
      for (const button of this.#buttons) game.setAction(subject, button, intent.held.includes(button));
      demo.steer(game, intent);
    });
    const start = performance.now();
    game.step();
    this.stepSeconds +=
      ((performance.now() - start) / 1000 - this.stepSeconds) / Math.min(++this.#steps, SMOOTHED_STEPS);
    this.guard(() => demo.react?.(game));
  }
}

export function hasMod(texts: Texts): boolean {
  return texts.mod.trim() !== "";
}

function kindOf(game: Game, name: string): KindLayout | undefined {
  const { kind } = game.locate(game.find(name));
  return game.layout().kinds.find((layout) => layout.name === kind);
}
