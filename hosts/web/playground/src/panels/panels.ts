import { byId, say } from "../dom.js";
import type { Controls } from "../input/controls.js";
import type { Session } from "../play/session.js";
import { hintOf, statusOf } from "../play/status.js";
import { EventList } from "./events.js";
import { Inspector } from "./inspector.js";
import { KeyList } from "./keys.js";

const RECORDED = "This is the recording. A key or a button of the game takes over from here.";

/** All that follows the running game in words. */
export class Panels {
  readonly #inspector = new Inspector();
  readonly #events = new EventList();
  readonly #keys: KeyList;

  constructor(controls: Controls) {
    this.#keys = new KeyList(controls);
  }

  show(session: Session): void {
    const { now, last } = session.timeline;
    this.#events.show(session);
    this.#inspector.show(session);
    this.#keys.show(session);
    say("status", session.guard(() => statusOf(session)) ?? "");
    say("hint", now < last ? RECORDED : (session.guard(() => hintOf(session)) ?? ""));
    say("notice", session.trouble);
    byId("searches", HTMLElement).hidden = !session.hero || session.hero.kind === "craft";
  }

  clear(): void {
    for (const panel of [this.#inspector, this.#events, this.#keys]) panel.clear();
    for (const id of ["status", "hint", "notice"]) say(id, "");
  }
}
