// The keyboard, the mouse and a gamepad, as one intent for each tick.

import { clamp, type Pair } from "./read.js";

/** What the player wants in one tick. A run is its start and a list of these. */
export interface Intent {
  /** To the right and up, from -1 to 1. */
  readonly move: Pair;
  /** The yaw and the pitch. */
  readonly look: Pair;
  readonly held: readonly string[];
  /** The actions that have gone down since the tick before. */
  readonly pressed: readonly string[];
}

/** The buttons of the standard gamepad, in order. */
const PAD = ["A", "B", "X", "Y", "LB", "RB", "LT", "RT", "Back", "Start", "LS", "RS", "↑", "↓", "←", "→"] as const;
export type PadButton = (typeof PAD)[number];

export interface Binding {
  readonly action: string;
  /** A `KeyboardEvent.code`, without any `Left` or `Right` of a modifier. */
  readonly key: string;
  readonly pad?: PadButton;
  readonly label: string;
}

const DEAD_ZONE = 0.2;
const RADIANS_A_PIXEL = 0.0025;
const RADIANS_A_SECOND = 2.4;
const STEEPEST_LOOK = 1.5;

export class Controls {
  bindings: readonly Binding[] = [];
  /** Whether the arrows, the mouse and the right stick look around. */
  looks = false;
  look: Pair = [0, 0];
  hasPad = false;
  /** Hears of each key and gamepad button that goes down, and of a key's repeats. */
  onPress: (code: string) => void = () => undefined;

  /** Keys and gamepad buttons, the latter as `Pad` and their name. */
  readonly #down = new Set<string>();
  /** Those that went down since the last tick. A tap between two ticks still counts. */
  readonly #fresh = new Set<string>();
  #requests: string[] = [];
  #stick: Pair = [0, 0];

  constructor(stage: HTMLElement) {
    stage.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey || /^(Tab|F\d+)$/.test(event.code)) return;
      event.preventDefault();
      if (event.repeat) this.onPress(codeOf(event));
      else this.#set(codeOf(event), true);
    });
    stage.addEventListener("keyup", (event) => this.#set(codeOf(event), false));
    stage.addEventListener("blur", () => this.#down.clear());
    stage.addEventListener("click", () => {
      // Where the pointer cannot be locked, dragging still looks around.
      if (this.looks) Promise.resolve(stage.requestPointerLock()).catch(() => undefined);
    });
    stage.addEventListener("pointermove", ({ buttons, movementX, movementY }) => {
      if (document.pointerLockElement !== stage && buttons === 0) return;
      this.#turn(movementX * RADIANS_A_PIXEL, movementY * RADIANS_A_PIXEL);
    });
  }

  /** Call it once a frame. */
  poll(seconds: number): void {
    const pad = navigator.getGamepads().find((found) => found?.connected);
    this.hasPad = Boolean(pad);
    PAD.forEach((name, index) => this.#set(`Pad${name}`, pad?.buttons[index]?.pressed ?? false));
    const [x = 0, y = 0, right = 0, down = 0] = pad?.axes.map(withoutDrift) ?? [];
    this.#stick = [x, -y];
    const angle = RADIANS_A_SECOND * seconds;
    const keys = [this.#axis("ArrowLeft", "ArrowRight"), this.#axis("ArrowUp", "ArrowDown")] as const;
    this.#turn((right + keys[0]) * angle, (down + keys[1]) * angle * 0.6);
  }

  /** Presses an action that has no key, for one tick. */
  request(action: string): void {
    this.#requests.push(action);
  }

  /** Forgets the presses that no tick has seen. */
  dropPresses(): void {
    this.#fresh.clear();
  }

  /** Whether the next intent would move or press anything. */
  get isActive(): boolean {
    const { move, held } = this.#peek();
    return move.some(Boolean) || held.length > 0 || this.#requests.length > 0;
  }

  take(): Intent {
    const intent = this.#peek();
    this.#requests = [];
    this.dropPresses();
    return intent;
  }

  #peek(): Intent {
    const actionsOf = (has: (code: string) => boolean): string[] =>
      this.bindings.filter(({ key, pad }) => has(key) || has(`Pad${pad ?? ""}`)).map(({ action }) => action);
    const arrows = (less: string, more: string): number => (this.looks ? 0 : this.#axis(less, more));
    const x = this.#axis("KeyA", "KeyD") + arrows("ArrowLeft", "ArrowRight") + this.#axis("Pad←", "Pad→");
    const y = this.#axis("KeyS", "KeyW") + arrows("ArrowDown", "ArrowUp") + this.#axis("Pad↓", "Pad↑");
    return {
      move: [clamp(x + this.#stick[0], -1, 1), clamp(y + this.#stick[1], -1, 1)],
      look: this.look,
      held: actionsOf((code) => this.#isDown(code)),
      pressed: [...actionsOf((code) => this.#fresh.has(code)), ...this.#requests],
    };
  }

  #set(code: string, isDown: boolean): void {
    if (!isDown) {
      this.#down.delete(code);
    } else if (!this.#down.has(code)) {
      this.#down.add(code);
      this.#fresh.add(code);
      this.onPress(code);
    }
  }

  #isDown(code: string): boolean {
    return this.#down.has(code) || this.#fresh.has(code);
  }

  #axis(less: string, more: string): number {
    return Number(this.#isDown(more)) - Number(this.#isDown(less));
  }

  #turn(right: number, down: number): void {
    if (this.looks) this.look = [this.look[0] - right, clamp(this.look[1] - down, -STEEPEST_LOOK, STEEPEST_LOOK)];
  }
}

function codeOf(event: KeyboardEvent): string {
  return event.code.startsWith("Shift") ? "Shift" : event.code;
}

function withoutDrift(axis: number): number {
  return (Math.sign(axis) * Math.max(Math.abs(axis) - DEAD_ZONE, 0)) / (1 - DEAD_ZONE);
}
