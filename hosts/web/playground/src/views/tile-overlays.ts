// What is drawn over a 2D level: zones, sensors, and what a search has found.

import type { Entity } from "lockstride";
import type { Point, Reach, Solution } from "lockstride/loaders";

import type { Session } from "../play/session.js";
import type { Pair } from "../read.js";
import { FINDINGS, SENSED } from "./legend.js";
import { raysIn2d, windowOf } from "./sensors.js";
import { circle, line, type Sheet } from "./sheet.js";
import type { Zone } from "./zones.js";

export function paintZones(sheet: Sheet, zones: readonly Zone[]): void {
  for (const { center, size, isRound, colour, isFilled } of zones) {
    const [x, y] = center as Pair;
    const [width, height] = size as Pair;
    const box = (pen: CanvasPath): void => pen.rect(x - width / 2, y - height / 2, width, height);
    const outline = isRound ? circle([x, y], width / 2) : box;
    sheet.fill(colour + (isFilled ? "50" : "10"), outline);
    sheet.stroke(`${colour}90`, 1 / sheet.scale, outline);
  }
}

export function paintSensors(sheet: Sheet, session: Session, body: Entity, centre: Pair): void {
  for (const { corner, code } of windowOf(session, body, centre)) {
    const cell = (pen: CanvasPath): void => pen.rect(corner[0] + 0.06, corner[1] + 0.06, 0.88, 0.88);
    sheet.fill(`${SENSED[code] ?? "#ffffff"}${code ? "40" : "14"}`, cell);
  }
  for (const { from, to, colour } of raysIn2d(session, body, centre)) {
    sheet.stroke(`${colour}90`, 1 / sheet.scale, line(from, to));
    sheet.fill(colour, circle(to, 2.5 / sheet.scale));
  }
}

/** A search gives the top left corners of a body of this size. */
export function paintFindings(sheet: Sheet, found: Solution | Reach, size: Pair): void {
  const middle = ([x = 0, y = 0]: Point): Pair => [x + size[0] / 2, y + size[1] / 2];
  if ("swept" in found) {
    sheet.fill(`${FINDINGS.swept}48`, (pen) => {
      for (const [[left = 0, top = 0], [right = 0, bottom = 0]] of found.swept) {
        pen.rect(left, top, right - left, bottom - top);
      }
    });
    sheet.fill(FINDINGS.trap, (pen) => {
      if (found.goal) for (const [x = 0, y = 0] of found.traps) pen.rect(x, y, ...size);
    });
    for (const { position } of found.unreached) {
      sheet.stroke(FINDINGS.missed, 2 / sheet.scale, circle(position as Pair, 0.5));
    }
  }
  sheet.stroke(`${FINDINGS.route}90`, 1.5 / sheet.scale, (pen) => {
    for (const point of found.route?.path ?? []) pen.lineTo(...middle(point));
  });
  if (found.nearest) sheet.fill(FINDINGS.route, circle(middle(found.nearest.position), 0.3));
}
