import type { Game } from "lockstride";
import * as three from "three";

import type { Triple } from "../read.js";

export const HORIZON = new three.Color(0xf6d9c4);
const ZENITH = new three.Color(0x4f8fe0);
const NADIR = new three.Color(0x8f86c9);
const FLOOR = new three.Color(0xeef1f7);
const SLOPE = new three.Color(0xffd9a8);
const WALL = new three.Color(0x93aef0);

/** The colour and the opacity of a zone, by a tag or its id. Any other is only outlined. */
const ZONES: Partial<Record<string, [number, number]>> = {
  water: [0x1592e6, 0.55],
  space: [0x9a5cff, 0.2],
  unclimbable: [0xbdf3ff, 0.55],
  goal: [0x2bd67b, 0.7],
};

interface Zone {
  readonly id: string;
  readonly center: Triple;
  readonly size?: Triple;
  readonly radius?: number;
  readonly shape: string;
  readonly tags?: string[];
  readonly enabled?: boolean;
}

interface Rail {
  readonly points: Triple[];
  readonly curved?: boolean;
  readonly closed?: boolean;
  readonly enabled?: boolean;
}

export function sky(): three.Mesh {
  const dome = new three.SphereGeometry(500, 16, 48);
  const normals = dome.getAttribute("normal");
  const colours = Array.from({ length: normals.count }, (_, corner) => {
    const up = normals.getY(corner);
    return [...HORIZON.clone().lerp(up > 0 ? ZENITH : NADIR, 1 - (1 - Math.abs(up)) ** 5)];
  });
  dome.setAttribute("color", new three.Float32BufferAttribute(colours.flat(), 3));
  return new three.Mesh(dome, new three.MeshBasicMaterial({ vertexColors: true, side: three.BackSide, fog: false }));
}

/** Far below the course and to its sides. They show speed and height where nothing else is near. */
export function clouds(): three.InstancedMesh {
  const look = new three.MeshLambertMaterial({ color: 0x8a8290, emissive: 0xbfa8c4, flatShading: true });
  const puffs = new three.InstancedMesh(new three.IcosahedronGeometry(1, 1), look, 240);
  const random = (seed: number): number => three.MathUtils.seededRandom(seed * 7919) - 0.5;
  for (let puff = 0; puff < puffs.count; puff++) {
    const cloud = Math.floor(puff / 4) * 3;
    const size = 8 + 5 * random(puff + 999);
    const [x, y, z] = [110 + 460 * random(cloud), -58 + 16 * random(cloud + 1), 320 * random(cloud + 2)];
    const place = new three.Matrix4().makeScale(size, size * 0.45, size);
    puffs.setMatrixAt(puff, place.setPosition(x + 12 * random(puff + 2000), y, z + (puff % 4) * 7));
  }
  return puffs;
}

/** It has a line every metre, so that speed and distance can be judged. */
export function levelMesh(): three.Mesh {
  const side = 64;
  const shades = Array.from({ length: side * side }, (_, at) => (at < side || at % side === 0 ? 185 : 255));
  const map = new three.DataTexture(Uint8Array.from(shades.flatMap((shade) => [shade, shade, shade, 255])), side, side);
  Object.assign(map, {
    wrapS: three.RepeatWrapping,
    wrapT: three.RepeatWrapping,
    generateMipmaps: true,
    anisotropy: 4,
  });
  Object.assign(map, { minFilter: three.LinearMipmapLinearFilter, magFilter: three.LinearFilter, needsUpdate: true });
  const material = new three.MeshLambertMaterial({ map, vertexColors: true, side: three.DoubleSide });
  return Object.assign(new three.Mesh(undefined, material), { castShadow: true, receiveShadow: true });
}

export function levelGeometry(corners: Float64Array): three.BufferGeometry {
  const geometry = new three.BufferGeometry();
  geometry.setAttribute("position", new three.BufferAttribute(Float32Array.from(corners), 3)).computeVertexNormals();
  const normals = geometry.getAttribute("normal");
  const uvs = [] as number[];
  const colours = [] as number[];
  for (let corner = 0; corner < normals.count; corner++) {
    const [x = 0, y = 0, z = 0] = corners.subarray(3 * corner);
    const across = Math.abs(normals.getX(corner));
    const up = Math.abs(normals.getY(corner));
    uvs.push(...(up > 0.7 ? [x, z] : across > Math.abs(normals.getZ(corner)) ? [z, y] : [x, y]));
    colours.push(...(up > 0.9 ? FLOOR : up > 0.1 ? SLOPE : WALL));
  }
  geometry.setAttribute("uv", new three.Float32BufferAttribute(uvs, 2));
  return geometry.setAttribute("color", new three.Float32BufferAttribute(colours, 3));
}

/** The zones and the rails. */
export function scenery(game: Game): three.Group {
  const hasRails = game.layout().kinds.some(({ columns }) => columns.some(({ name }) => name === "movement.rail@1"));
  const zones = (game.entries("zones") as unknown as Zone[]).filter(({ enabled }) => enabled !== false);
  const rails = (hasRails ? (game.entries("rails") as unknown as Rail[]) : []).filter((it) => it.enabled !== false);
  const group = new three.Group();
  for (const part of [...zones.map(zoneMesh), ...rails.map(railMesh)]) group.add(part);
  return group;
}

export function dispose(group: three.Group): void {
  group.removeFromParent().traverse((part) => {
    const { geometry, material } = part as Partial<three.Mesh<three.BufferGeometry, three.MeshBasicMaterial>>;
    [geometry, material, material?.map].forEach((held) => held?.dispose());
  });
}

function zoneMesh({ id, shape, center, size = [1, 1, 1], radius = 1, tags = [] }: Zone): three.Object3D {
  const key = [...tags, id].find((name) => Object.hasOwn(ZONES, name)) ?? "";
  const [color, opacity] = ZONES[key] ?? [0xffffff, 0];
  // A little larger, so that it does not flicker against a wall that it is flush with.
  const sides = size.map((side) => side + 0.02) as Triple;
  const solid = shape === "box" ? new three.BoxGeometry(...sides) : new three.SphereGeometry(radius, 24, 12);
  const edges = new three.LineBasicMaterial({ color, transparent: true, opacity: opacity ? 0.9 : 0.3 });
  const zone = new three.LineSegments(new three.EdgesGeometry(solid), edges);
  const look = { color, opacity, transparent: true, depthWrite: false, side: three.DoubleSide };
  if (opacity) zone.add(new three.Mesh(solid, new three.MeshBasicMaterial(look)));
  if (key === "space") zone.add(motes(shape === "box" ? size : [radius, radius, radius]));
  zone.position.set(...center);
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
