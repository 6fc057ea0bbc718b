import { byId, count, messageOf, say } from "../dom.js";
import { Controls, isActive, type Order } from "../input/controls.js";
import { announce } from "../panels/banner.js";
import { Panels } from "../panels/panels.js";
import { Transport } from "../panels/transport.js";
import { one, type Pair } from "../read.js";
import { Stage } from "../views/stage.js";
import { isIntent, type Session } from "./session.js";

/** Time beyond this is dropped, so that a slow machine plays slowly and does not fall ever further behind. */
const LONGEST_FRAME = 0.2;
const STEPPING_BUDGET_MS = 40;
const SEEKING_BUDGET_MS = 120;
const PANELS_EVERY_MS = 125;

/** Runs a session in real time. What was recorded plays on until the visitor does something. */
export class Player {
  /** While something else has the game, such as a recording, nothing steps, draws or reads it. */
  isSuspended = false;
  readonly #controls = new Controls(byId("stage", HTMLElement));
  readonly #stage = new Stage(this.#controls, (order) => this.give(order));
  readonly #panels = new Panels(this.#controls);
  readonly #transport = new Transport({
    toggle: () => this.setPaused(!this.#session?.isPaused),
    pause: () => this.setPaused(true),
    moveBy: (ticks) => this.#act((session) => this.#moveBy(session, ticks)),
    seek: (tick) => this.#act((session) => this.#seek(session, tick)),
    bringBack: () => this.#act((session) => this.#bringBack(session)),
    nextCamera: () => this.#stage.nextCamera(),
  });
  #session: Session | undefined;
  /** The tick that a long seek is on its way to. */
  #sought: number | undefined;
  /** Time that has passed and not been stepped, in ticks. */
  #owed = 0;
  #lastFrame = 0;
  #lastPanels = 0;

  constructor() {
    this.#controls.onPad = (code) => this.#transport.onPad(code);
    requestAnimationFrame(this.#frame);
  }

  get session(): Session | undefined {
    return this.#session;
  }

  /** `keepsView` is for a game that goes on from the one before it. */
  play(session: Session | undefined, keepsView = false): void {
    if (this.#session) this.#session.look = this.#controls.look;
    if (session && !keepsView) this.#controls.look = session.look;
    this.#session = session;
    this.#sought = undefined;
    // Or a key that was down for the game before would take over at once.
    if (session && session.timeline.now < session.timeline.last) this.#controls.letGo();
    this.#controls.bindings = session?.bindings ?? [];
    this.#controls.setPaused(session?.isPaused ?? true);
    this.#owed = 1;
    this.#stage.open(session);
    this.#show();
  }

  setPaused(isPaused: boolean): void {
    this.#act((session) => {
      if (session.isPaused !== isPaused) this.#owed = 1;
      session.isPaused = isPaused;
      this.#controls.setPaused(isPaused);
    });
  }

  /** A paused game takes one step, so that the order shows. */
  give(order: Order, look?: Pair): void {
    this.#act((session) => {
      this.#controls.give(order);
      this.#controls.look = look ?? this.#controls.look;
      if (session.isPaused) this.#step(session);
    });
  }

  /** Call it when the session has new findings. */
  showFindings(): void {
    this.#act(() => this.#stage.showFindings());
  }

  #act(work: (session: Session) => void): void {
    if (!this.#session || this.isSuspended) return;
    this.#run(this.#session, work);
    this.#stage.wake();
    this.#show();
  }

  /** A game that has stopped, as for want of memory, is put away. */
  #run(session: Session, work: (session: Session) => void): void {
    try {
      work(session);
    } catch (error) {
      this.play(undefined);
      say("empty", `${messageOf(error)}. Restart loads it again.`);
    }
  }

  #moveBy(session: Session, ticks: 1 | -1): void {
    if (ticks < 0 || this.#sought !== undefined) {
      this.#seek(session, (this.#sought ?? session.timeline.now) + ticks);
      return;
    }
    this.#halt(session);
    this.#step(session);
  }

  #seek(session: Session, tick: number): void {
    this.#halt(session);
    this.#sought = session.timeline.seek(tick, performance.now() + SEEKING_BUDGET_MS) ? undefined : tick;
    this.#followLook(session, 1);
  }

  #halt(session: Session): void {
    session.isPaused = true;
    this.#controls.setPaused(true);
    this.#owed = 1;
    this.#sought = undefined;
  }

  readonly #frame = (time: number): void => {
    requestAnimationFrame(this.#frame);
    const seconds = Math.min((time - this.#lastFrame) / 1000, LONGEST_FRAME);
    this.#lastFrame = time;
    if (this.isSuspended) return;
    this.#controls.poll(seconds);
    if (!this.#session) return;
    this.#run(this.#session, (session) => {
      if (this.#sought !== undefined) this.#seekOn(session, this.#sought);
      else if (!session.isPaused) this.#catchUp(session, seconds);
      this.#stage.draw(session, this.#owed, seconds);
    });
    if (time - this.#lastPanels < PANELS_EVERY_MS) return;
    this.#lastPanels = time;
    this.#show();
  };

  #seekOn(session: Session, tick: number): void {
    if (session.timeline.seek(tick, performance.now() + STEPPING_BUDGET_MS)) this.#sought = undefined;
    this.#followLook(session, 1);
  }

  #catchUp(session: Session, seconds: number): void {
    const deadline = performance.now() + STEPPING_BUDGET_MS;
    this.#owed += seconds * session.game.tickRate();
    while (this.#owed >= 1 && !session.isPaused && performance.now() < deadline) {
      this.#owed--;
      this.#step(session);
    }
    this.#owed = session.isPaused ? 1 : this.#owed % 1;
  }

  #step(session: Session): void {
    const { timeline } = session;
    const intent = this.#controls.take(session.chosen);
    this.#stage.beforeStep(session);
    if (timeline.now === timeline.last || isActive(intent)) {
      const later = count(timeline.last - timeline.now, "later tick");
      const hasTakenOver = session.branch({ tick: timeline.now, turns: [intent] });
      if (hasTakenOver) announce(`You took over after tick ${timeline.now}. That set aside ${later}.`);
      timeline.playOn();
      return;
    }
    timeline.playOn();
    this.#followLook(session, 8 / session.game.tickRate());
    if (timeline.now < timeline.last || isIntent(timeline.turn)) return;
    this.#halt(session);
    this.#show();
    if (timeline.turn === "replay") announce(verdictOn(session));
  }

  /** The ticks that were set aside change places with those that followed instead. */
  #bringBack(session: Session): void {
    const { aside } = session;
    if (!aside || !session.canBringBack) return;
    session.aside = undefined;
    session.branch(aside);
    this.#seek(session, aside.tick);
    announce(`The other ticks after ${aside.tick} are back.`);
  }

  /** A route turns in jerks, so the camera goes only a share of the way to its look. */
  #followLook({ game, hero, timeline: { turn } }: Session, share: number): void {
    if (isIntent(turn)) {
      this.#controls.look = turn.look;
    } else if (turn && hero?.kind === "character") {
      const [yaw, pitch] = this.#controls.look;
      const turning = one(game, hero.entity, "input.look_yaw@1") - yaw;
      this.#controls.look = [yaw + Math.atan2(Math.sin(turning), Math.cos(turning)) * Math.min(share, 1), pitch];
    }
  }

  #show(): void {
    this.#transport.show(this.#session, this.#sought);
    if (this.#session) this.#run(this.#session, (session) => this.#panels.show(session));
    else this.#panels.clear();
  }
}

function verdictOn({ game }: Session): string {
  const divergence = game.divergence();
  return divergence
    ? `The replay has ended. It departed from what was recorded after tick ${divergence.after}, and by tick ${divergence.tick}.`
    : "The replay has ended, and matched every hash.";
}
