import { Controls } from "./controls.js";
import type { View } from "./demos/demo.js";
import { byId, focusStage, onClick, say } from "./dom.js";
import { EventLog } from "./panels/events.js";
import { Inspector } from "./panels/inspector.js";
import { showKeys } from "./panels/keys.js";
import { offerReplay } from "./panels/replay.js";
import type { Session } from "./session.js";

/** Time beyond this is dropped, so that a slow machine plays slowly and does not fall ever further behind. */
const LONGEST_FRAME = 0.2;
const STEPPING_BUDGET_MS = 40;
const PANELS_EVERY_MS = 125;
const SETTLING_SECONDS = 0.6;

/** Runs a session in real time, with the timeline's buttons and the panels that follow the game. */
export class Player {
  readonly controls = new Controls(byId("stage", HTMLElement));
  readonly #inspector = new Inspector();
  readonly #events = new EventLog();
  readonly #scrub = byId("scrub", HTMLInputElement);
  #now: { session: Session; view: View } | undefined;
  #isPaused = false;
  /** Time that has passed and not been stepped, in ticks. */
  #owed = 0;
  #lastFrame = 0;
  #lastPanels = 0;
  #drawn = { stamp: "", seconds: 0 };

  constructor() {
    const acts = {
      pause: (): void => this.setPaused(!this.#isPaused),
      back: (): void => this.#moveBy(-1),
      forward: (): void => this.#moveBy(1),
    };
    for (const [id, act] of Object.entries(acts)) onClick(id, act);
    const keys = { KeyP: acts.pause, PadStart: acts.pause, Comma: acts.back, Period: acts.forward };
    this.controls.onPress = (code) => (keys as Partial<Record<string, () => void>>)[code]?.();
    onClick("pause", focusStage);
    onClick("export", () => {
      this.setPaused(true);
      if (this.session) offerReplay(this.session);
    });
    this.#scrub.addEventListener("pointerdown", () => this.setPaused(true));
    this.#scrub.addEventListener("input", () => this.#seek(this.#scrub.valueAsNumber));
    byId("view", HTMLElement).addEventListener("click", ({ offsetX, offsetY }) => {
      const picked = this.#now?.view.pick?.(this.#now.session.game, [offsetX, offsetY]);
      if (picked) this.#inspector.wanted = picked;
    });
    requestAnimationFrame(this.#frame);
  }

  get session(): Session | undefined {
    return this.#now?.session;
  }

  play(session: Session, view: View, isFresh: boolean): void {
    if (isFresh) {
      [this.controls.look, this.#inspector.wanted, this.#isPaused] = [session.demo.look ?? [0, 0], 0, false];
      byId("view", HTMLElement).replaceChildren(view.canvas);
    }
    [this.#now, this.#drawn.stamp] = [{ session, view }, ""];
    [this.controls.bindings, this.controls.looks] = [session.bindings, Boolean(session.demo.look)];
    this.#events.open(session.game);
    showKeys(session, this.controls.hasPad);
    // Some columns, such as the camera's, have their first values only after a step.
    this.#step(session, view);
    this.#showPanels();
  }

  setPaused(isPaused: boolean): void {
    if (isPaused === this.#isPaused) return;
    [this.#isPaused, this.#owed] = [isPaused, 1];
    this.controls.dropPresses();
    this.#showPanels();
  }

  /** It plays what was played before, unless that has run out or the player is pressing something. */
  #moveBy(ticks: 1 | -1): void {
    if (!this.#now) return;
    const { session, view } = this.#now;
    const tick = session.game.tick() + ticks;
    if (tick > session.timeline.last || (ticks > 0 && this.controls.isActive)) this.#step(session, view);
    this.#seek(tick);
  }

  #seek(tick: number): void {
    [this.#isPaused, this.#owed] = [true, 1];
    this.session?.timeline.seek(tick);
    this.controls.look = this.session?.timeline.intent?.look ?? this.controls.look;
    this.#showPanels();
  }

  readonly #frame = (time: number): void => {
    requestAnimationFrame(this.#frame);
    const seconds = Math.min((time - this.#lastFrame) / 1000, LONGEST_FRAME);
    const hadPad = this.controls.hasPad;
    this.#lastFrame = time;
    this.controls.poll(seconds);
    if (!this.#now) return;
    const { session, view } = this.#now;
    if (hadPad !== this.controls.hasPad) showKeys(session, this.controls.hasPad);
    if (!this.#isPaused) this.#catchUp(session, view, seconds);
    this.#draw(session, view, seconds);
    if (time - this.#lastPanels < PANELS_EVERY_MS) return;
    this.#lastPanels = time;
    this.#showPanels();
  };

  /** A paused game is drawn only until the camera and the poses have come to rest. */
  #draw(session: Session, view: View, seconds: number): void {
    const frame = { alpha: this.#owed, seconds, look: this.controls.look, chosen: this.#inspector.chosen(session) };
    const { clientWidth, clientHeight } = view.canvas;
    const stamp = [session.game.tick(), frame.alpha, frame.look, frame.chosen, clientWidth, clientHeight].join();
    this.#drawn = { stamp, seconds: stamp === this.#drawn.stamp ? this.#drawn.seconds + seconds : 0 };
    if (this.#drawn.seconds < SETTLING_SECONDS) session.guard(() => view.draw(session, frame));
  }

  #catchUp(session: Session, view: View, seconds: number): void {
    const deadline = performance.now() + STEPPING_BUDGET_MS;
    this.#owed += seconds * session.game.tickRate();
    for (; this.#owed >= 1 && performance.now() < deadline; this.#owed--) this.#step(session, view);
    this.#owed %= 1;
  }

  #step(session: Session, view: View): void {
    session.guard(() => view.beforeStep?.(session.game));
    session.timeline.advance(this.controls.take());
    this.#events.add(session.game, this.#inspector.chosen(session));
  }

  #showPanels(): void {
    const session = this.session;
    if (!session) return;
    const { game, demo, timeline } = session;
    Object.assign(this.#scrub, { min: timeline.first, max: timeline.last, value: game.tick() });
    say("pause", this.#isPaused ? "Play" : "Pause");
    say("tick", String(game.tick()));
    say("hash", game.hash());
    say("status", session.guard(() => demo.status(session)) ?? "");
    say("hint", session.guard(() => demo.hint(game)) ?? "");
    say("notice", session.trouble);
    this.#inspector.show(game, this.#inspector.chosen(session));
    this.#events.show(game.tick());
  }
}
