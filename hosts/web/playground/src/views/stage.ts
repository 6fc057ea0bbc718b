import { byId, focusStage, messageOf } from "../dom.js";
import type { Controls, Order } from "../input/controls.js";
import { listenToPointer } from "../input/pointer.js";
import type { Session } from "../play/session.js";
import { clamp, entriesOf, has, ifAny, type Pair } from "../read.js";
import { ArenaView } from "./arena.js";
import { showLegend } from "./legend.js";
import { TileView } from "./tiles.js";
import { type Layer, LAYERS, type View } from "./view.js";

type Space = "world" | "tiles" | "arena";

/** A paused game is drawn only until the camera and the poses have come to rest. */
const SETTLING_SECONDS = 0.8;
const MAKERS: Record<Space, () => Promise<View>> = {
  // Only a 3D game downloads three.js.
  world: async () => new (await import("./world.js")).WorldView(),
  tiles: () => Promise.resolve(new TileView()),
  arena: () => Promise.resolve(new ArenaView()),
};

/** The picture: the view that fits the game, its camera, and what is drawn over it. */
export class Stage {
  readonly #controls: Controls;
  readonly #views = new Map<Space, Promise<View>>();
  readonly #camera = byId("camera", HTMLSelectElement);
  #open: { session: Session; space: Space; view?: View; failure?: string } | undefined;
  /** By the camera that a game starts with, the one that the visitor has chosen in its place. */
  readonly #preferred = new Map<string, string>();
  #zoom = 1;
  #drawn = { stamp: "", seconds: 0 };

  constructor(controls: Controls, give: (order: Order) => void) {
    this.#controls = controls;
    listenToPointer(byId("view", HTMLElement), {
      locks: () => this.#follows,
      click: (place) => this.#click(place, give),
      drag: (by, isTouch) => controls.drag(by, isTouch),
      zoom: (factor) => {
        if (this.#follows || !this.#open) return false;
        this.#zoom = clamp(this.#zoom * factor, 0.25, 16);
        return true;
      },
    });
    this.#camera.addEventListener("change", () => {
      this.#choose();
      focusStage();
    });
    byId("layers", HTMLElement).addEventListener("click", ({ detail }) => detail > 0 && setTimeout(focusStage));
    byId("layers", HTMLElement).addEventListener("change", () => this.#showLegend());
  }

  open(session: Session | undefined): void {
    const before = this.#open;
    const space = session && spaceOf(session);
    const open = session && space ? { session, space } : undefined;
    this.#open = open;
    this.#controls.looks = space === "world";
    byId("empty", HTMLElement).hidden = session !== undefined;
    this.#camera.hidden = !open;
    if (space !== before?.space) {
      this.#zoom = 1;
      byId("view", HTMLElement).replaceChildren();
    }
    this.#showLegend();
    if (!open) return;
    const view = this.#views.get(open.space) ?? MAKERS[open.space]();
    this.#views.set(open.space, view);
    view.then(
      (made) => this.#open === open && this.#mount(made),
      (error: unknown) => Object.assign(open, { failure: `This browser cannot draw the game: ${messageOf(error)}` }),
    );
  }

  /** Call it when the session has new findings. */
  showFindings(): void {
    box("search").checked = true;
    this.#showLegend();
  }

  nextCamera(): void {
    this.#camera.selectedIndex = (this.#camera.selectedIndex + 1) % this.#camera.length;
    this.#choose();
  }

  /** Draws a paused game again. */
  wake(): void {
    this.#drawn.stamp = "";
  }

  beforeStep(session: Session): void {
    session.guard(() => this.#open?.view?.beforeStep?.(session.game));
  }

  draw(session: Session, alpha: number, seconds: number): void {
    const { view, failure } = this.#open ?? {};
    if (failure) session.trouble = failure;
    if (!view) return;
    const frame = { alpha, look: this.#controls.look, camera: this.#camera.value, zoom: this.#zoom };
    const layers = layersOn();
    const { clientWidth, clientHeight } = view.canvas;
    const stamp = JSON.stringify([frame, [...layers], session.timeline.now, session.chosen, clientWidth, clientHeight]);
    this.#drawn = { stamp, seconds: stamp === this.#drawn.stamp ? this.#drawn.seconds + seconds : 0 };
    if (this.#drawn.seconds < SETTLING_SECONDS) session.guard(() => view.draw(session, { ...frame, seconds, layers }));
  }

  /** Whether the camera is at the hero's eyes, or behind them. */
  get #follows(): boolean {
    return this.#camera.value.endsWith("person");
  }

  #mount(view: View): void {
    if (!this.#open) return;
    const { session } = this.#open;
    const cameras = [...new Set([session.rules.camera ?? [], view.cameras(session)].flat())];
    this.#open.view = view;
    this.#camera.replaceChildren(...cameras.map((name) => new Option(name)));
    this.#camera.hidden = cameras.length < 2;
    const preferred = this.#preferred.get(cameras[0] ?? "") ?? "";
    if (cameras.includes(preferred)) this.#camera.value = preferred;
    if (!view.canvas.isConnected) byId("view", HTMLElement).replaceChildren(view.canvas);
    this.wake();
  }

  #choose(): void {
    this.#preferred.set(this.#camera.options[0]?.value ?? "", this.#camera.value);
    this.#zoom = 1;
    if (!this.#follows && document.pointerLockElement) document.exitPointerLock();
  }

  #click(place: Pair, give: (order: Order) => void): void {
    if (!this.#open?.view) return;
    const { session, view } = this.#open;
    const { entity, point } = session.guard(() => view.pick(session, place)) ?? {};
    if (entity) session.chosen = entity;
    else if (point && session.rules.click) give(session.rules.click(point));
  }

  /** A layer that the game has nothing for cannot be chosen. */
  #showLegend(): void {
    const { session, space } = this.#open ?? {};
    const game = session?.game;
    const fits: Record<Layer, unknown> = {
      shapes: game,
      zones: game && space !== "arena" && entriesOf(game, "zones").length > 0,
      materials: game && entriesOf(game, "materials").length > 1,
      sensors: game && (has(game, "sensors.rays@1") || has(game, "sensors.window@1")),
      search: session?.findings,
    };
    for (const layer of LAYERS) box(layer).disabled = !fits[layer];
    showLegend(session, layersOn());
  }
}

function box(layer: Layer): HTMLInputElement {
  return byId(`show-${layer}`, HTMLInputElement);
}

function layersOn(): Set<Layer> {
  return new Set(LAYERS.filter((layer) => box(layer).checked && !box(layer).disabled));
}

/** That of its hero, or else of its level. */
function spaceOf({ game, hero }: Session): Space {
  if (hero) return ({ character: "world", platformer: "tiles", craft: "arena" } as const)[hero.kind];
  if (has(game, "piece")) return "world";
  return ifAny(() => game.entries("playfields")) ? "arena" : "tiles";
}
