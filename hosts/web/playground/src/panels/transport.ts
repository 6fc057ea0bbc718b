import { byId, focusStage, onClick, say } from "../dom.js";
import type { Session } from "../play/session.js";

export interface Commands {
  toggle(): void;
  pause(): void;
  moveBy(ticks: 1 | -1): void;
  seek(tick: number): void;
  bringBack(): void;
  nextCamera(): void;
}

/** The timeline's buttons and readings, and the keys that work wherever no text is being typed. */
export class Transport {
  readonly #scrub = byId("scrub", HTMLInputElement);
  readonly #acts: Partial<Record<string, () => void>>;

  constructor(commands: Commands) {
    const pause = (): void => commands.toggle();
    const back = (): void => commands.moveBy(-1);
    const forward = (): void => commands.moveBy(1);
    const camera = (): void => commands.nextCamera();
    this.#acts = { KeyP: pause, PadStart: pause, Comma: back, Period: forward, KeyV: camera, PadRS: camera };
    for (const [id, act] of Object.entries({ pause, back, forward })) onClick(id, act);
    onClick("other-branch", () => commands.bringBack());

    addEventListener("keydown", (event) => {
      const isTyping = event.target instanceof Element && event.target.closest(".cm-editor, dialog") !== null;
      const act = this.#acts[event.code];
      if (!act || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      if (!event.repeat || act === back || act === forward) act();
    });
    // After a click the keys go to the game again. Whoever came by the keyboard keeps the focus.
    byId("transport", HTMLElement).addEventListener("click", ({ detail }) => {
      if (detail > 0 && !document.querySelector("dialog[open]")) focusStage();
    });
    this.#scrub.addEventListener("pointerdown", () => commands.pause());
    this.#scrub.addEventListener("input", () => commands.seek(this.#scrub.valueAsNumber));
  }

  onPad(code: string): void {
    this.#acts[code]?.();
  }

  /** `sought` is the tick that a seek is still on its way to. */
  show(session: Session | undefined, sought: number | undefined): void {
    const { first = 0, now = 0, last = 0 } = session?.timeline ?? {};
    const hasFuture = now < last;
    Object.assign(this.#scrub, { min: first, max: last, value: sought ?? now });
    for (const id of ["back", "pause", "forward", "scrub", "export"]) {
      byId(id, HTMLElement).toggleAttribute("disabled", !session);
    }
    byId("other-branch", HTMLElement).hidden = !session?.canBringBack;
    say("pause", session?.isPaused === false ? "Pause" : "Play");
    say("tick", String(session?.guard(() => session.game.tick()) ?? ""));
    say("hash", session?.guard(() => session.game.hash()) ?? "");
    say("mode", !session ? "" : sought !== undefined ? "seeking" : hasFuture ? "recorded" : "live");
    byId("mode", HTMLElement).classList.toggle("recorded", hasFuture);
  }
}
