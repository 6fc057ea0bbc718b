import type { Entity, Game } from "lockstride";
import * as three from "three";

import { aim, eyeOf, frameOf } from "../play/aim.js";
import type { Hero } from "../play/hero.js";
import type { Session } from "../play/session.js";
import { clamp, has, type Pair, triple, type Triple } from "../read.js";
import { Avatar } from "./avatar.js";
import { dispose, HORIZON, sky } from "./scenery.js";
import type { Frame, View } from "./view.js";
import { WorldScene } from "./world-scene.js";

const TO_THE_SUN = new three.Vector3(-17, 22, 12);
const SHADOW_REACH = 26;
/** In degrees. Speed widens it. */
const FIELD_OF_VIEW = 62;
/** The camera rises by this share of its distance, so that the head does not hide what is ahead. */
const RISE = 0.13;
/** How far behind a first-person character the page puts a camera of its own, in metres. */
const DISTANCE = 4;
/** How much further down the overview looks than the hero does, in radians. */
const OVERVIEW_PITCH = -0.75;

/** A 3D game, from behind its hero, from its eyes or from above. */
export class WorldView implements View {
  readonly #renderer = new three.WebGLRenderer({ antialias: true });
  readonly canvas = this.#renderer.domElement;
  readonly #scene = new three.Scene();
  readonly #fog = new three.Fog(HORIZON);
  readonly #camera = new three.PerspectiveCamera(FIELD_OF_VIEW);
  readonly #sun = new three.DirectionalLight(0xfff0d8, 2.1);
  readonly #daylight = new three.HemisphereLight(0xcfe2ff, 0x8a7fa8, 1.7);
  readonly #sky = sky();
  readonly #avatar = new Avatar();
  readonly #aim = new three.Mesh(new three.SphereGeometry(0.008), new three.MeshBasicMaterial({ color: 0x2bd67b }));
  /** Points at the hero from afar. */
  readonly #pin = new three.Mesh(
    new three.ConeGeometry(0.01, 0.03).rotateX(Math.PI).translate(0, 0.035, 0),
    new three.MeshBasicMaterial({ color: 0xff6a00, depthTest: false }),
  );
  #built: { game: Game; world: WorldScene } | undefined;

  constructor() {
    this.#renderer.shadowMap.enabled = true;
    this.#sun.castShadow = true;
    this.#sun.shadow.mapSize.setScalar(2048);
    this.#sun.shadow.bias = -0.0005;
    this.#scene.fog = this.#fog;
    this.#scene.add(this.#sun, this.#sun.target, this.#daylight);
    this.#scene.add(this.#sky, this.#avatar.group, this.#avatar.rope, this.#aim, this.#pin);
  }

  cameras({ game, hero }: Session): readonly string[] {
    const persons = ["Third person", "First person"];
    return [...(!hero ? [] : has(game, "character.eye@1") ? persons.reverse() : persons), "Overview"];
  }

  beforeStep(game: Game): void {
    if (this.#built?.game === game) this.#built.world.beforeStep();
  }

  draw(session: Session, frame: Frame): void {
    const { game, hero } = session;
    const world = this.#build(session);
    const feet = world.update(session, frame, this.#camera.position);
    this.#resize();
    this.#aim.visible = this.#avatar.group.visible = this.#avatar.rope.visible = false;
    const follows = hero && feet && frame.camera !== "Overview";
    const distance = follows ? this.#follow(game, hero, feet, frame) : this.#survey(world.bounds, feet, frame);
    if (hero && feet) {
      this.#avatar.pose(game, hero.entity, feet, frame.seconds);
      this.#avatar.group.visible = distance > 0.7;
      this.#pin.position.copy(feet).y += 1;
      this.#pin.scale.setScalar(distance);
    }
    this.#pin.visible = feet !== undefined && !follows;
    this.#fitTo(world.bounds, distance);
    this.#light(distance, follows ? this.#avatar.group.quaternion : new three.Quaternion());
    this.#renderer.render(this.#scene, this.#camera);
  }

  pick({ game }: Session, [x, y]: Pair): { entity?: Entity; point?: Triple } {
    const caster = new three.Raycaster();
    const onScreen = new three.Vector2((2 * x) / this.canvas.clientWidth - 1, 1 - (2 * y) / this.canvas.clientHeight);
    caster.setFromCamera(onScreen, this.#camera);
    const ray = [caster.ray.origin.toArray(), caster.ray.direction.toArray(), this.#camera.far];
    const options = has(game, "character") ? [{ characters: true }] : [];
    const hit = game.call("physics.world.raycast", [...ray, ...options]) as Hit | null;
    if (!hit) return {};
    return { point: hit.point, entity: typeof hit.entity === "string" ? game.find(hit.entity) : (hit.entity ?? 0) };
  }

  #build(session: Session): WorldScene {
    if (this.#built?.game !== session.game) {
      if (this.#built) dispose(this.#built.world.group);
      this.#built = { game: session.game, world: new WorldScene(session) };
      this.#scene.add(this.#built.world.group);
    }
    return this.#built.world;
  }

  /** Places the camera, and returns its distance from the eyes. The look is this frame's, and not the last tick's. */
  #follow(game: Game, { entity, buttons }: Hero, feet: three.Vector3, { look, seconds, camera: name }: Frame): number {
    const camera = this.#camera;
    const vector = (column: string): three.Vector3 =>
      new three.Vector3(...triple(game, entity, `character.${column}@1`));
    // The game works these two out in its first step.
    const isKnown = (column: string): boolean => game.tick() > 0 && has(game, `character.${column}@1`);
    const eye = isKnown("eye") ? vector("eye") : new three.Vector3(...eyeOf(game, entity));
    const inFrame = new three.Quaternion().setFromEuler(new three.Euler(look[1], look[0], 0, "YXZ"));
    camera.quaternion.set(...frameOf(game, entity)).multiply(inFrame);
    const back = camera.getWorldDirection(new three.Vector3()).negate();
    const behind = (): number => (isKnown("camera") ? vector("camera").distanceTo(eye) : roomBehind(game, eye, back));
    const distance = name === "First person" ? 0 : behind();

    camera.position.copy(eye).sub(vector("position")).add(feet).addScaledVector(back, distance);
    camera.translateY(distance * RISE);
    const wanted = FIELD_OF_VIEW + clamp(vector("velocity").length() - 5, 0, 14);
    camera.fov += (wanted - camera.fov) * (1 - Math.exp(-5 * seconds));
    this.#sun.target.position.copy(feet).round();

    // A green dot shows where a rope would hold.
    const found = buttons.includes("grapple") && (distance < 0.7 || look[1] > 0.1) && aim(game, entity, look);
    this.#aim.visible = Boolean(found);
    if (found) this.#aim.position.set(...found.point);
    this.#aim.scale.setScalar(this.#aim.position.distanceTo(camera.position));
    return distance;
  }

  /** Looks down on all of the level, or on zooming in more and more at the hero. Returns the camera's distance. */
  #survey(bounds: three.Box3, feet: three.Vector3 | undefined, { look, zoom }: Frame): number {
    const camera = this.#camera;
    const { center, radius } = bounds.getBoundingSphere(new three.Sphere());
    const distance = (1.55 * radius) / Math.min(camera.aspect, 1) / zoom;
    if (feet) center.lerp(feet, Math.max(1 - 1 / zoom, 0));
    camera.fov = FIELD_OF_VIEW;
    camera.rotation.set(clamp(look[1] + OVERVIEW_PITCH, -Math.PI / 2, 0), look[0], 0, "YXZ");
    camera.position.copy(center);
    camera.translateZ(distance);
    this.#sun.target.position.copy(center).round();
    return distance;
  }

  /** The depths and the fog grow with the level and with the camera's distance. */
  #fitTo(bounds: three.Box3, distance: number): void {
    const camera = this.#camera;
    const span = bounds.getSize(new three.Vector3()).length();
    Object.assign(this.#fog, { near: 40 + distance, far: Math.max(230, span) + 3 * distance });
    Object.assign(camera, { near: Math.max(0.08, distance / 100), far: 2.5 * this.#fog.far });
    camera.updateProjectionMatrix();
    this.#sky.position.copy(camera.position);
    this.#sky.scale.setScalar(camera.far / 250);
  }

  /** The light comes from the hero's up, so that no side of a planet is dark. */
  #light(distance: number, frame: three.Quaternion): void {
    const scale = Math.max(1, distance / SHADOW_REACH);
    const reach = SHADOW_REACH * scale;
    const { shadow, target, position } = this.#sun;
    Object.assign(shadow.camera, { left: -reach, right: reach, top: reach, bottom: -reach, far: 90 * scale });
    shadow.camera.updateProjectionMatrix();
    shadow.normalBias = 0.05 * scale;
    position.copy(TO_THE_SUN).multiplyScalar(scale).applyQuaternion(frame).add(target.position);
    this.#daylight.position.set(0, 1, 0).applyQuaternion(frame);
  }

  #resize(): void {
    const width = Math.max(this.canvas.clientWidth, 1);
    const height = Math.max(this.canvas.clientHeight, 1);
    const ratio = Math.min(devicePixelRatio, 2);
    if (this.canvas.width !== Math.floor(width * ratio) || this.canvas.height !== Math.floor(height * ratio)) {
      this.#renderer.setDrawingBufferSize(width, height, ratio);
    }
    this.#camera.aspect = width / height;
  }
}

interface Hit {
  readonly distance: number;
  readonly point: Triple;
  /** A name or a handle. */
  readonly entity: string | number | null;
}

function roomBehind(game: Game, eye: three.Vector3, back: three.Vector3): number {
  const hit = game.call("physics.world.raycast", [eye.toArray(), back.toArray(), DISTANCE]) as Hit | null;
  return hit ? Math.max(hit.distance - 0.2, 0) : DISTANCE;
}
