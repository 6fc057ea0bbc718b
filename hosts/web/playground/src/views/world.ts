import type { Game } from "lockstride";
import * as three from "three";

import { aim, EYE_DEPTH } from "../demos/aim.js";
import type { Frame, View } from "../demos/demo.js";
import { handles, one, type Pair, triple } from "../read.js";
import type { Session } from "../session.js";
import { Avatar } from "./avatar.js";
import { Motion } from "./motion.js";
import { clouds, dispose, HORIZON, levelGeometry, levelMesh, scenery, sky } from "./scenery.js";

const TO_THE_SUN = new three.Vector3(-17, 22, 12);
const SHADOW_REACH = 26;
/** In degrees. Speed widens it. */
const FIELD_OF_VIEW = 62;
/** The camera rises by this share of its distance, so that the head does not hide what is ahead. */
const RISE = 0.13;

/** A 3D level with its zones, rails and characters, seen from the camera or the eye that the game has worked out. */
export class WorldView implements View {
  readonly #renderer = new three.WebGLRenderer({ antialias: true });
  readonly canvas = this.#renderer.domElement;
  readonly #scene = new three.Scene();
  readonly #camera = new three.PerspectiveCamera(FIELD_OF_VIEW, 1, 0.08, 600);
  readonly #sun = new three.DirectionalLight(0xfff0d8, 2.1);
  readonly #sky = sky();
  readonly #avatar = new Avatar();
  readonly #aim = new three.Mesh(new three.SphereGeometry(0.008), new three.MeshBasicMaterial({ color: 0x2bd67b }));
  readonly #feet = new Motion("character.position@1");
  #built: Built | undefined;

  constructor() {
    this.#renderer.shadowMap.enabled = true;
    const reach = { left: -SHADOW_REACH, right: SHADOW_REACH, top: SHADOW_REACH, bottom: -SHADOW_REACH, far: 90 };
    Object.assign(this.#sun.shadow.camera, reach);
    this.#sun.shadow.mapSize.setScalar(2048);
    [this.#sun.castShadow, this.#sun.shadow.normalBias, this.#sun.shadow.bias] = [true, 0.05, -0.0005];
    this.#scene.fog = new three.Fog(HORIZON, 40, 230);
    this.#scene.add(this.#sun, this.#sun.target, new three.HemisphereLight(0xcfe2ff, 0x8a7fa8, 1.7));
    this.#scene.add(clouds(), this.#sky, this.#avatar.group, this.#avatar.rope, this.#aim);
  }

  beforeStep(game: Game): void {
    this.#feet.beforeStep(game);
  }

  draw(session: Session, frame: Frame): void {
    const { game } = session;
    const built = this.#build(game);
    const at = this.#feet.at(game, frame.alpha);
    const player = game.find("player");
    const feetOf = (row: number): three.Vector3 => new three.Vector3(at(3 * row), at(3 * row + 1), at(3 * row + 2));
    const { row: own } = game.locate(player);
    const others = [...handles(game, "character").keys()].filter((row) => row !== own).slice(0, MOST_OTHERS);
    others.forEach((row, index) => built.others.setMatrixAt(index, new three.Matrix4().setPosition(feetOf(row))));
    [built.others.count, built.others.instanceMatrix.needsUpdate] = [others.length, true];

    const distance = this.#look(game, built.isThirdPerson, feetOf(own), frame);
    this.#avatar.pose(game, player, feetOf(own), frame.seconds);
    this.#avatar.group.visible = distance > 0.7;
    this.#sun.target.position.copy(feetOf(own)).round();
    this.#sun.position.copy(this.#sun.target.position).add(TO_THE_SUN);
    this.#sky.position.copy(this.#camera.position);
    this.#resize();
    this.#renderer.render(this.#scene, this.#camera);
  }

  /** Places the camera, and returns its distance from the eyes. The look is this frame's, and not the last tick's. */
  #look(game: Game, isThirdPerson: boolean, feet: three.Vector3, { look, seconds }: Frame): number {
    const camera = this.#camera;
    const player = game.find("player");
    const vector = (name: string): three.Vector3 => new three.Vector3(...triple(game, player, `character.${name}@1`));
    const up = new three.Vector3(0, one(game, player, "character.height@1") - EYE_DEPTH, 0);
    const offset = isThirdPerson ? up : vector("eye").sub(vector("position"));
    const distance = isThirdPerson && game.tick() > 0 ? vector("camera").distanceTo(vector("position").add(up)) : 0;
    camera.rotation.set(look[1], look[0], 0, "YXZ");
    const eye = feet.add(offset);
    const ahead = camera.getWorldDirection(new three.Vector3());
    camera.position.copy(eye).addScaledVector(ahead, -distance);
    camera.translateY(distance * RISE);
    const wanted = FIELD_OF_VIEW + Math.min(Math.max(vector("velocity").length() - 5, 0), 14);
    camera.fov += (wanted - camera.fov) * (1 - Math.exp(-5 * seconds));
    this.#showAim(game, eye, look, distance < 0.7 || look[1] > 0.1);
    return distance;
  }

  /** A green dot shows where a rope would hold. */
  #showAim(game: Game, eye: three.Vector3, look: Pair, isWanted: boolean): void {
    const found = isWanted ? aim(game, eye.toArray(), look) : undefined;
    this.#aim.visible = found !== undefined;
    if (found) this.#aim.position.set(...found.point);
    this.#aim.scale.setScalar(this.#aim.position.distanceTo(this.#camera.position));
  }

  /** Builds the scenery once for a game, and the level again whenever a part of it may have moved. */
  #build(game: Game): Built {
    if (this.#built?.game !== game) {
      if (this.#built) dispose(this.#built.group);
      this.#built = build(game);
      this.#scene.add(this.#built.group);
    }
    const built = this.#built;
    const stamp = `${game.epoch()} ${handles(game, "platform").length > 0 ? game.tick() : ""}`;
    if (built.stamp !== stamp) {
      built.level.geometry.dispose();
      [built.stamp, built.level.geometry] = [stamp, levelGeometry(game.triangles() ?? new Float64Array())];
    }
    return built;
  }

  #resize(): void {
    const [width, height] = [Math.max(this.canvas.clientWidth, 1), Math.max(this.canvas.clientHeight, 1)];
    const ratio = Math.min(devicePixelRatio, 2);
    if (this.canvas.width !== Math.floor(width * ratio) || this.canvas.height !== Math.floor(height * ratio)) {
      this.#renderer.setDrawingBufferSize(width, height, ratio);
    }
    this.#camera.aspect = width / height;
    this.#camera.updateProjectionMatrix();
  }
}

const MOST_OTHERS = 10_000;

interface Built {
  readonly game: Game;
  readonly group: three.Group;
  readonly level: three.Mesh;
  readonly others: three.InstancedMesh;
  readonly isThirdPerson: boolean;
  stamp: string;
}

function build(game: Game): Built {
  const capsule = new three.CapsuleGeometry(0.3, 1.2, 3, 10).translate(0, 0.9, 0);
  const others = new three.InstancedMesh(capsule, new three.MeshLambertMaterial({ color: 0x4f9dff }), MOST_OTHERS);
  [others.frustumCulled, others.castShadow] = [false, true];
  const level = levelMesh();
  const columns = game.layout().kinds.flatMap((kind) => kind.columns);
  const isThirdPerson = columns.some(({ name }) => name === "character.camera@1");
  return { game, group: scenery(game).add(level, others), level, others, isThirdPerson, stamp: "" };
}
