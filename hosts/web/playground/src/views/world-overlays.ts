// What is drawn over a 3D level: sensors, and what a search has found.

import type { Point, Reach, Solution } from "lockstride/loaders";
import * as three from "three";

import type { Triple } from "../read.js";
import { FINDINGS } from "./legend.js";
import type { Ray } from "./sensors.js";

export function rayLines(rays: readonly Ray<Triple>[]): three.LineSegments {
  const ends = rays.flatMap(({ from, to }) => [...from, ...to]);
  const colours = rays.flatMap(({ colour }) => [...new three.Color(colour), ...new three.Color(colour)]);
  const geometry = new three.BufferGeometry()
    .setAttribute("position", new three.Float32BufferAttribute(ends, 3))
    .setAttribute("color", new three.Float32BufferAttribute(colours, 3));
  return new three.LineSegments(geometry, new three.LineBasicMaterial({ vertexColors: true, color: 0x9090a0 }));
}

export function findingMarks(found: Solution | Reach): three.Group {
  const group = new three.Group();
  if ("swept" in found) {
    // The foot of each swept box. Whole boxes would hide the level.
    const feet = found.swept.map(([low, high]) =>
      low.map((at, axis) => (axis === 1 ? at : (at + (high[axis] ?? 0)) / 2)),
    );
    const missed = found.unreached.map(({ position }) => position);
    group.add(dots(feet, "#1f7fff", 5), dots(found.goal ? found.traps : [], FINDINGS.trap, 11));
    group.add(dots(missed, FINDINGS.missed, 14));
  }
  if (found.nearest) group.add(dots([found.nearest.position], FINDINGS.route, 14));
  const look = new three.LineBasicMaterial({ color: 0xff3d7f });
  return group.add(new three.Line(lifted(found.route?.path ?? []), look));
}

function dots(points: readonly Point[], color: string, pixels: number): three.Points {
  return new three.Points(lifted(points), new three.PointsMaterial({ color, size: pixels, sizeAttenuation: false }));
}

/** A little over the ground that they lie on. */
function lifted(points: readonly Point[]): three.BufferGeometry {
  const numbers = new three.Float32BufferAttribute(points.flat(), 3);
  return new three.BufferGeometry().setAttribute("position", numbers).translate(0, 0.15, 0);
}
