import type { Game } from "lockstride";
import * as three from "three";

import { entriesOf, type Triple } from "../read.js";
import { WEIGHTLESS, type Zone } from "./zones.js";

export const HORIZON = new three.Color(0xf6d9c4);
const ZENITH = new three.Color(0x4f8fe0);
const NADIR = new three.Color(0x8f86c9);

interface Rail {
  readonly points: Triple[];
  readonly curved?: boolean;
  readonly closed?: boolean;
}

export function sky(): three.Mesh {
  const dome = new three.SphereGeometry(200, 16, 48);
  const normals = dome.getAttribute("normal");
  const colours = Array.from({ length: normals.count }, (_, corner) => {
    const up = normals.getY(corner);
    return [...HORIZON.clone().lerp(up > 0 ? ZENITH : NADIR, 1 - (1 - Math.abs(up)) ** 5)];
  });
  dome.setAttribute("color", new three.Float32BufferAttribute(colours.flat(), 3));
  const look = new three.MeshBasicMaterial({ vertexColors: true, side: three.BackSide, fog: false, depthWrite: false });
  return Object.assign(new three.Mesh(dome, look), { renderOrder: -1 });
}

/** To lie far below a level, and to its sides. They show speed and height where nothing else is near. */
export function clouds(): three.InstancedMesh {
  const look = new three.MeshLambertMaterial({ color: 0x8a8290, emissive: 0xbfa8c4, flatShading: true });
  const puffs = new three.InstancedMesh(new three.IcosahedronGeometry(1, 1), look, 240);
  const random = (seed: number): number => three.MathUtils.seededRandom(seed * 7919) - 0.5;
  for (let puff = 0; puff < puffs.count; puff++) {
    const cloud = Math.floor(puff / 4) * 3;
    const size = 8 + 5 * random(puff + 999);
    const [x, y, z] = [460 * random(cloud), -36 + 16 * random(cloud + 1), 320 * random(cloud + 2)];
    const place = new three.Matrix4().makeScale(size, size * 0.45, size);
    puffs.setMatrixAt(puff, place.setPosition(x + 12 * random(puff + 2000), y, z + (puff % 4) * 7));
  }
  return puffs;
}

export function rails(game: Game): three.Mesh[] {
  return entriesOf<Rail>(game, "rails").map(railMesh);
}

/** The top of a level's `waterLevel`. */
export function sea(height: number): three.Mesh {
  const look = { color: 0x1592e6, opacity: 0.7, transparent: true, depthWrite: false, side: three.DoubleSide };
  const plane = new three.PlaneGeometry(4000, 4000, 20, 20).rotateX(-Math.PI / 2).translate(0, height, 0);
  return new three.Mesh(plane, new three.MeshBasicMaterial(look));
}

export function dispose(group: three.Object3D): void {
  group.removeFromParent().traverse((part) => {
    const { geometry, material } = part as Partial<three.Mesh<three.BufferGeometry, three.MeshBasicMaterial>>;
    [geometry, material, material?.map].forEach((held) => held?.dispose());
  });
}

export function zoneMesh({ center, size, isRound, colour: color, isFilled }: Zone): three.Object3D {
  // A little larger, so that it does not flicker against a wall that it is flush with.
  const sides = size.map((side) => side + 0.02) as Triple;
  const solid = isRound ? new three.SphereGeometry(sides[0] / 2, 24, 12) : new three.BoxGeometry(...sides);
  const edges = new three.LineBasicMaterial({ color, transparent: true, opacity: isFilled ? 0.9 : 0.3 });
  const zone = new three.LineSegments(new three.EdgesGeometry(solid), edges);
  const isAiry = color === WEIGHTLESS;
  const look = { color, opacity: isAiry ? 0.2 : 0.55, transparent: true, depthWrite: false, side: three.DoubleSide };
  if (isFilled) zone.add(new three.Mesh(solid, new three.MeshBasicMaterial(look)));
  if (isAiry) zone.add(motes(sides.map((side) => side / (isRound ? 2 : 1)) as Triple));
  zone.position.set(...(center as Triple));
  return zone;
}

function motes(size: Triple): three.Points {
  const places = Array.from({ length: 450 }, (_, index) => (Math.random() - 0.5) * (size[index % 3] ?? 0));
  const geometry = new three.BufferGeometry().setAttribute("position", new three.Float32BufferAttribute(places, 3));
  return new three.Points(geometry, new three.PointsMaterial({ size: 3, sizeAttenuation: false }));
}

function railMesh({ points, curved, closed }: Rail): three.Mesh {
  const corners = points.map((point) => new three.Vector3(...point));
  const point = (at: number): three.Vector3 =>
    corners.at(closed ? at % corners.length : Math.min(Math.max(at, 0), corners.length - 1)) ?? new three.Vector3();
  const way = (from: number): three.Vector3 => new three.Vector3().subVectors(point(from + 1), point(from)).normalize();
  const path = new three.CurvePath<three.Vector3>();
  for (let span = 0; span < corners.length - Number(!closed); span++) {
    // The engine's curve: each tangent halves the angle at its point, and is as long as the span.
    const from = point(span);
    const to = point(span + 1);
    const handle = (at: number, sign: number): three.Vector3 =>
      (curved ? way(at - 1).add(way(at)) : way(span)).setLength((sign * from.distanceTo(to)) / 3).add(point(at));
    path.add(new three.CubicBezierCurve3(from, handle(span, 1), handle(span + 1, -1), to));
  }
  const tube = new three.TubeGeometry(path, 16 * corners.length, 0.1, 8).translate(0, -0.1, 0);
  return Object.assign(new three.Mesh(tube, new three.MeshLambertMaterial({ color: 0xff5d73 })), { castShadow: true });
}
