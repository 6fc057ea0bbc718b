import type { Entity, Game } from "lockstride";
import * as three from "three";

import { frameOf } from "../play/aim.js";
import { has, one, triple } from "../read.js";

const HEIGHT = 1.8;
const RADIUS = 0.3;
const HIPS = 0.75;
const SUIT = 0xff9a2e;
const TRIM = 0x232a45;

/** In radians: how far the body leans forward, and the arms are raised forward and outward. */
type Pose = [lean: number, raise: number, spread: number];

const POSES = new Map(
  Object.entries<Pose>({
    climb: [0, 2.7, 0.25],
    ledge: [0, 2.9, 0.1],
    ladder: [0, 2.4, 0.2],
    grapple: [0, 3, -0.2],
    swim: [1.1, 2.2, 0.5],
    glide: [0.3, 3, 0.45],
    fly: [0.9, 0, 0.5],
    dash: [0.7, -1, 0.2],
    slide: [-0.35, 0, 1.1],
    grind: [0.2, 0, 1.3],
    space: [0.25, 0.4, 1],
  }),
);

function part(geometry: three.BufferGeometry, color: number, ...place: [number, number, number]): three.Mesh {
  const mesh = new three.Mesh(geometry, new three.MeshLambertMaterial({ color }));
  mesh.position.set(...place);
  return Object.assign(mesh, { castShadow: true });
}

/** It hangs from its joint. */
function limb(radius: number, length: number, color: number, x: number, y: number): three.Mesh {
  return part(new three.CapsuleGeometry(radius, length, 4, 10).translate(0, -length / 2, 0), color, x, y, 0);
}

/** The player: a small figure, facing -z, whose pose follows from its mode and its velocity. */
export class Avatar {
  readonly group = new three.Group();
  readonly rope = part(
    new three.CylinderGeometry(0.02, 0.02, 1).translate(0, 0.5, 0).rotateX(Math.PI / 2),
    TRIM,
    0,
    0,
    0,
  );
  /** It turns by the yaw, within the character's frame. */
  readonly #turn = new three.Group();
  readonly #body = new three.Group();
  readonly #arms = [-1, 1].map((side) => limb(0.07, 0.48, SUIT, side * 0.3, 0.55));
  readonly #legs = [-1, 1].map((side) => limb(0.1, 0.65, TRIM, side * 0.12, 0));
  readonly #wing = part(new three.ConeGeometry(1.5, 0.35, 4).scale(1, 1, 0.45), 0xff5d73, 0, 1.3, 0);
  readonly #flame = part(new three.ConeGeometry(0.13, 0.7, 10).rotateX(Math.PI), 0x6ce0ff, 0, -0.2, 0.28);
  #pose: Pose = [0, 0, 0];

  constructor() {
    this.#body.add(
      part(new three.CapsuleGeometry(0.23, 0.3, 6, 14), SUIT, 0, 0.3, 0),
      part(new three.SphereGeometry(0.2, 16, 12), 0xf6f8ff, 0, 0.85, 0),
      part(new three.SphereGeometry(0.15, 12, 8).scale(1, 0.7, 1), TRIM, 0, 0.87, -0.08),
      part(new three.BoxGeometry(0.32, 0.4, 0.16), 0xf6f8ff, 0, 0.36, 0.26),
    );
    this.group.add(this.#turn.add(this.#body.add(...this.#arms, ...this.#legs, this.#wing, this.#flame)));
    this.#body.position.y = HIPS;
  }

  pose(game: Game, player: Entity, feet: three.Vector3, seconds: number): void {
    const info = game.call("character.control.modeInfo", [], player) as { id: string; vertical: boolean };
    const { id: mode, vertical } = info;
    const { radius } = game.call("character.control.size", [], player) as { radius: number };
    const frame = this.group.quaternion.set(...frameOf(game, player));
    const velocity = new three.Vector3(...triple(game, player, "character.velocity@1"));
    const { x, y, z } = velocity.applyQuaternion(frame.clone().invert());
    const isGrounded = one(game, player, "character.grounded@1") > 0;
    const share = 1 - Math.exp(-16 * seconds);
    const turn = one(game, player, "character.yaw@1") - this.#turn.rotation.y;
    this.#turn.rotation.y += Math.atan2(Math.sin(turn), Math.cos(turn)) * share;
    this.group.scale.y += (one(game, player, "character.height@1") / HEIGHT - this.group.scale.y) * share;
    this.group.scale.x = this.group.scale.z = radius / RADIUS;
    this.group.position.copy(feet);

    const wanted = POSES.get(mode) ?? [Math.min(Math.hypot(x, z) / 30, 0.4), 0, isGrounded ? 0.1 : 0.7];
    this.#pose = this.#pose.map((angle, index) => angle + ((wanted[index] ?? 0) - angle) * share) as Pose;
    const strides = (isGrounded && mode === "walk") || ["climb", "ladder", "swim"].includes(mode);
    const effort = Math.min(Math.hypot(x, y, z) / (isGrounded ? 6 : 3.5), 1);
    this.#bend(strides ? Math.sin((game.tick() / game.tickRate()) * 12) * effort * 0.9 : 0.25);

    this.#wing.visible = mode === "glide";
    this.#flame.visible = vertical && mode !== "swim" && (y > 0.5 || mode === "fly");
    this.rope.visible = mode === "grapple" && has(game, "movement.anchor@1");
    if (this.rope.visible) this.#tie(new three.Vector3(...triple(game, player, "movement.anchor@1")));
  }

  #bend(swing: number): void {
    const [lean, raise, spread] = this.#pose;
    this.#body.rotation.x = -lean;
    [-1, 1].forEach((side, index) => {
      this.#arms[index]?.rotation.set(raise + side * swing * 0.7, 0, side * spread);
      this.#legs[index]?.rotation.set(-side * swing, 0, 0);
    });
  }

  #tie(anchor: three.Vector3): void {
    this.group.localToWorld(this.rope.position.set(0, HEIGHT, 0));
    this.rope.scale.z = this.rope.position.distanceTo(anchor);
    this.rope.lookAt(anchor);
  }
}
