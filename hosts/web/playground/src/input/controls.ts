// The keyboard, the mouse, a gamepad and touch, as one intent for each tick.

import type { Entity } from "lockstride";

import { clamp, type Pair, type Triple } from "../read.js";
import { type Binding, PAD } from "./bindings.js";

/** What the player wants in one tick. A run is its start and a list of these. */
export interface Intent {
  /** To the right and up, from -1 to 1. */
  readonly move: Pair;
  /** The yaw and the pitch. */
  readonly look: Pair;
  readonly held: readonly string[];
  /** The actions that have gone down since the tick before. */
  readonly pressed: readonly string[];
  readonly order: Order | undefined;
  /** The entity that is being inspected. */
  readonly chosen: Entity;
}

/** What a demo's own controls ask of its rules. */
export interface Order {
  readonly name: string;
  readonly place?: Triple;
}

const DEAD_ZONE = 0.2;
const RADIANS_A_PIXEL = 0.0025;
/** A thumb has less room than a mouse. */
const TOUCH_GAIN = 2.5;
const RADIANS_A_SECOND = 2.4;
const STEEPEST_LOOK = 1.5;

export function isActive({ move, held, order }: Pick<Intent, "move" | "held" | "order">): boolean {
  return move.some(Boolean) || held.length > 0 || order !== undefined;
}

export class Controls {
  bindings: readonly Binding[] = [];
  /** Whether the arrows, the pointer and the right stick look around. */
  looks = false;
  look: Pair = [0, 0];
  hasPad = false;
  /** The stick on the screen. */
  thumb: Pair = [0, 0];
  /** Hears of each gamepad button that goes down, as `Pad` and its name. */
  onPad: (code: string) => void = () => undefined;

  /** Keys and gamepad buttons. */
  readonly #down = new Set<string>();
  /** Those that went down since the last tick. */
  readonly #fresh = new Set<string>();
  #keepsTaps = true;
  #order: Order | undefined;
  #stick: Pair = [0, 0];

  constructor(stage: HTMLElement) {
    stage.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey || /^(Tab|F\d+)$/.test(event.code)) return;
      event.preventDefault();
      if (!event.repeat) this.set(codeOf(event), true);
    });
    stage.addEventListener("keyup", (event) => this.set(codeOf(event), false));
    stage.addEventListener("blur", () => this.letGo());
  }

  /** A key that is down counts again only from its next press. */
  letGo(): void {
    for (const code of this.#down) if (!code.startsWith("Pad")) this.set(code, false);
    this.#fresh.clear();
  }

  /** Call it once a frame. */
  poll(seconds: number): void {
    // A page that is not served securely has no gamepads.
    const pad = (navigator as Partial<Navigator>).getGamepads?.().find((found) => found?.connected);
    this.hasPad = Boolean(pad);
    PAD.forEach((name, index) => this.set(`Pad${name}`, pad?.buttons[index]?.pressed ?? false));
    const [x = 0, y = 0, right = 0, down = 0] = pad?.axes.map(withoutDrift) ?? [];
    this.#stick = [x, -y];
    const angle = RADIANS_A_SECOND * seconds;
    const keys = [this.#axis("ArrowLeft", "ArrowRight"), this.#axis("ArrowUp", "ArrowDown")] as const;
    this.#turn((right + keys[0]) * angle, (down + keys[1]) * angle * 0.6);
  }

  set(code: string, isDown: boolean): void {
    if (!isDown) {
      this.#down.delete(code);
      if (!this.#keepsTaps) this.#fresh.delete(code);
    } else if (!this.#down.has(code)) {
      this.#down.add(code);
      this.#fresh.add(code);
      if (code.startsWith("Pad")) this.onPad(code);
    }
  }

  drag([right, down]: Pair, isTouch: boolean): void {
    const gain = RADIANS_A_PIXEL * (isTouch ? TOUCH_GAIN : 1);
    this.#turn(right * gain, down * gain);
  }

  /** A tap between two ticks counts. One that ends while the game is paused does not. */
  setPaused(isPaused: boolean): void {
    this.#keepsTaps = !isPaused;
    for (const code of this.#fresh) if (!this.#down.has(code)) this.#fresh.delete(code);
  }

  /** It goes in the next intent. */
  give(order: Order): void {
    this.#order = order;
  }

  take(chosen: Entity): Intent {
    const actionsOf = (has: (code: string) => boolean): string[] =>
      this.bindings.filter(({ key, pad }) => has(key) || has(`Pad${pad ?? ""}`)).map(({ action }) => action);
    const arrows = (less: string, more: string): number => (this.looks ? 0 : this.#axis(less, more));
    const x = this.#axis("KeyA", "KeyD") + arrows("ArrowLeft", "ArrowRight") + this.#axis("Pad←", "Pad→");
    const y = this.#axis("KeyS", "KeyW") + arrows("ArrowDown", "ArrowUp") + this.#axis("Pad↓", "Pad↑");
    const intent: Intent = {
      move: [clamp(x + this.#stick[0] + this.thumb[0], -1, 1), clamp(y + this.#stick[1] + this.thumb[1], -1, 1)],
      look: this.look,
      held: actionsOf((code) => this.#isDown(code)),
      pressed: actionsOf((code) => this.#fresh.has(code)),
      order: this.#order,
      chosen,
    };
    this.#order = undefined;
    this.#fresh.clear();
    return intent;
  }

  #isDown(code: string): boolean {
    return this.#down.has(code) || this.#fresh.has(code);
  }

  #axis(less: string, more: string): number {
    return Number(this.#isDown(more)) - Number(this.#isDown(less));
  }

  #turn(right: number, down: number): void {
    if (!this.looks || (right === 0 && down === 0)) return;
    this.look = [this.look[0] - right, clamp(this.look[1] - down, -STEEPEST_LOOK, STEEPEST_LOOK)];
  }
}

function codeOf(event: KeyboardEvent): string {
  return event.code.startsWith("Shift") ? "Shift" : event.code;
}

export function withoutDrift(axis: number): number {
  return (Math.sign(axis) * Math.max(Math.abs(axis) - DEAD_ZONE, 0)) / (1 - DEAD_ZONE);
}
