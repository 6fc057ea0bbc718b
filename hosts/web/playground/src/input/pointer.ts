// The mouse or a finger on the picture: clicks, drags and the wheel.

import type { Pair } from "../read.js";

export interface PointerListener {
  /** Whether a click takes the mouse, to look around with. */
  locks(): boolean;
  /** In CSS pixels from the top left. */
  click(place: Pair): void;
  drag(by: Pair, isTouch: boolean): void;
  /** Says whether the view has zoomed. */
  zoom(factor: number): boolean;
}

/** A pointer that goes further than this is dragged, and does not click. In CSS pixels. */
const SLOP = 6;

export function listenToPointer(view: HTMLElement, listener: PointerListener): void {
  let pressed: { id: number; last: Pair; travel: number } | undefined;
  view.addEventListener("pointerdown", ({ pointerId, clientX, clientY }) => {
    pressed = { id: pointerId, last: [clientX, clientY], travel: 0 };
  });
  view.addEventListener("pointermove", (event) => {
    if (document.pointerLockElement === view) {
      listener.drag([event.movementX, event.movementY], false);
      return;
    }
    if (pressed?.id !== event.pointerId || event.buttons === 0) return;
    const by: Pair = [event.clientX - pressed.last[0], event.clientY - pressed.last[1]];
    pressed.last = [event.clientX, event.clientY];
    pressed.travel += Math.hypot(...by);
    listener.drag(by, event.pointerType === "touch");
  });
  view.addEventListener("pointerup", ({ pointerId, pointerType, clientX, clientY }) => {
    if (pressed?.id !== pointerId || pressed.travel > SLOP || document.pointerLockElement) return;
    if (pointerType === "mouse" && listener.locks()) {
      // Where the pointer cannot be locked, dragging still looks around.
      Promise.resolve(view.requestPointerLock()).catch(() => undefined);
    } else {
      const { left, top } = view.getBoundingClientRect();
      listener.click([clientX - left, clientY - top]);
    }
  });
  const onWheel = (event: WheelEvent): void => {
    if (listener.zoom(event.deltaY < 0 ? 1.15 : 1 / 1.15)) event.preventDefault();
  };
  view.addEventListener("wheel", onWheel, { passive: false });
}
