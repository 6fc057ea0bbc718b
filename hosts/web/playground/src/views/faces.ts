// The triangles of a 3D level, as meshes.

import type { Faces, Part } from "lockstride";
import * as three from "three";

const FLOOR = new three.Color(0xeef1f7);
const SLOPE = new three.Color(0xffd9a8);
const WALL = new three.Color(0x93aef0);
/** Pieces and platforms are tinted with it. */
const MOVABLE = new three.Color(0xffc9a0);

/** The level, its pieces or its platforms. */
export class FaceMesh {
  readonly mesh: three.Mesh<three.BufferGeometry, three.MeshLambertMaterial>;
  /** The edges of its triangles. */
  readonly wires: three.Mesh;

  constructor(of: Part) {
    const own = of === "level" ? { map: grid() } : { color: MOVABLE };
    const look = { ...own, vertexColors: true, side: three.DoubleSide, flatShading: true };
    const behindWires = { polygonOffset: true, polygonOffsetFactor: 1, polygonOffsetUnits: 1 };
    const geometry = new three.BufferGeometry();
    this.mesh = new three.Mesh(geometry, new three.MeshLambertMaterial({ ...look, ...behindWires }));
    this.wires = new three.Mesh(geometry, new three.MeshBasicMaterial({ color: 0x1a2040, wireframe: true }));
    Object.assign(this.mesh.add(this.wires), { castShadow: true, receiveShadow: true });
  }

  /** `tints` are the colours of the materials, by index. */
  set({ triangles, materials }: Faces, tints: readonly (string | undefined)[]): void {
    const tintColours = tints.map((tint) => (tint === undefined ? undefined : new three.Color(tint)));
    const uvs = new Float32Array(6 * materials.length);
    const colours = new Float32Array(9 * materials.length);
    const normals = new Float32Array(9 * materials.length);
    const face = new three.Triangle();
    const normal = new three.Vector3();
    materials.forEach((material, index) => {
      const corners = [face.a, face.b, face.c].map((it, corner) => it.fromArray(triangles, 9 * index + 3 * corner));
      face.getNormal(normal);
      const up = Math.abs(normal.y);
      const isAlongZ = Math.abs(normal.x) > Math.abs(normal.z);
      const colour = tintColours[material] ?? (up > 0.9 ? FLOOR : up > 0.1 ? SLOPE : WALL);
      corners.forEach(({ x, y, z }, corner) => {
        const at = 3 * index + corner;
        uvs.set(up > 0.7 ? [x, z] : isAlongZ ? [z, y] : [x, y], 2 * at);
        colour.toArray(colours, 3 * at);
        normal.toArray(normals, 3 * at);
      });
    });
    this.mesh.geometry.dispose();
    this.mesh.geometry = this.wires.geometry = new three.BufferGeometry()
      .setAttribute("position", new three.BufferAttribute(Float32Array.from(triangles), 3))
      .setAttribute("normal", new three.BufferAttribute(normals, 3))
      .setAttribute("uv", new three.BufferAttribute(uvs, 2))
      .setAttribute("color", new three.BufferAttribute(colours, 3));
  }
}

/** It has a line every metre, so that speed and distance can be judged. */
function grid(): three.Texture {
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
  return map;
}
