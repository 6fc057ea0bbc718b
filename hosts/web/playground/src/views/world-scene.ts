import type { Faces, Game } from "lockstride";
import * as three from "three";

import type { Session } from "../play/session.js";
import { valueAt } from "../project/patch.js";
import { handles, isLive } from "../read.js";
import { FaceMesh } from "./faces.js";
import { materialColours } from "./legend.js";
import { Motion } from "./motion.js";
import { clouds, dispose, rails, sea, zoneMesh } from "./scenery.js";
import { raysIn3d } from "./sensors.js";
import type { Frame } from "./view.js";
import { findingMarks, rayLines } from "./world-overlays.js";
import { zonesOf } from "./zones.js";

const NO_FACES: Faces = { triangles: new Float64Array(), materials: new Uint8Array() };
const MOST_OTHERS = 20_000;
const OTHER = new three.Color(0x4f9dff);
const CHOSEN = new three.Color(0xffffff);
/** The capsule that every character's is stretched from. */
const RADIUS = 0.3;
const HEIGHT = 1.8;

/** All of one 3D game but its hero's figure. */
export class WorldScene {
  readonly group = new three.Group();
  /** Around the level, and its pieces and platforms as they were at first. */
  readonly bounds = new three.Box3();
  readonly #game: Game;
  readonly #level = new FaceMesh("level");
  readonly #pieces = new FaceMesh("pieces");
  readonly #platforms = new FaceMesh("platforms");
  readonly #corners = new Motion((game) => (game.faces("platforms") ?? NO_FACES).triangles);
  readonly #feet = Motion.of("character.position@1");
  readonly #zones = new three.Group();
  readonly #capsule = new three.CapsuleGeometry(RADIUS, HEIGHT - 2 * RADIUS, 3, 10).translate(0, HEIGHT / 2, 0);
  readonly #others = new three.InstancedMesh(this.#capsule, new three.MeshLambertMaterial(), MOST_OTHERS);
  readonly #heroShape = new three.Mesh(
    this.#capsule,
    new three.MeshBasicMaterial({ color: 0x1a2040, wireframe: true }),
  );
  /** The parts that are made again when something changes, each with what it was made from. */
  readonly #made = new Map<string, { from: unknown; part: three.Object3D | undefined }>();

  constructor(session: Session) {
    const { game, files } = session;
    const waterLevel = valueAt(files.sources.game.text, ["level", "waterLevel"]);
    this.#game = game;
    this.bounds.setFromArray((game.faces() ?? NO_FACES).triangles);
    if (this.bounds.isEmpty()) this.bounds.setFromCenterAndSize(new three.Vector3(), new three.Vector3(20, 2, 20));
    for (const zone of zonesOf(session)) this.#zones.add(zoneMesh(zone));
    for (const rail of rails(game)) this.group.add(rail);
    const below = typeof waterLevel === "number" ? sea(waterLevel) : clouds();
    const { x, z } = this.bounds.getCenter(new three.Vector3());
    below.position.set(x, typeof waterLevel === "number" ? 0 : this.bounds.min.y, z);
    Object.assign(this.#others, { frustumCulled: false, castShadow: true });
    this.#heroShape.matrixAutoUpdate = false;
    this.group.add(below, this.#zones, this.#others, this.#heroShape);
    this.group.add(this.#level.mesh, this.#pieces.mesh, this.#platforms.mesh);
  }

  beforeStep(): void {
    this.#feet.beforeStep(this.#game);
    if (handles(this.#game, "platform").length > 0) this.#corners.beforeStep(this.#game);
  }

  /** Gives where the hero's feet are drawn. */
  update(session: Session, { alpha, layers }: Frame, camera: three.Vector3): three.Vector3 | undefined {
    const { game, chosen, findings, timeline } = session;
    const isTinted = layers.has("materials");
    const tints = (): (string | undefined)[] => (isTinted ? materialColours(game) : []);
    const pieces = [isTinted, handles(game, "piece").join()].join();
    const platforms = [isTinted, game.epoch(), handles(game, "platform").length > 0 && timeline.now + alpha].join();
    this.#renew("level", isTinted, () => this.#level.set(game.faces("level") ?? NO_FACES, tints()));
    this.#renew("pieces", pieces, () => this.#pieces.set(game.faces("pieces") ?? NO_FACES, tints()));
    this.#renew("platforms", platforms, () => {
      const { triangles, materials } = game.faces("platforms") ?? NO_FACES;
      const at = this.#corners.at(game, alpha);
      this.#platforms.set({ triangles: triangles.map((_, index) => at(index)), materials }, tints());
    });
    const senses = layers.has("sensors") && isLive(game, chosen) && game.locate(chosen).kind === "character";
    this.#renew("rays", senses && `${timeline.now} ${chosen}`, () => senses && rayLines(raysIn3d(session, chosen)));
    const found = layers.has("search") && findings;
    this.#renew("findings", found, () => found && findingMarks(found));
    this.#zones.visible = layers.has("zones");
    for (const { wires } of [this.#level, this.#pieces, this.#platforms]) wires.visible = layers.has("shapes");
    this.#heroShape.visible = layers.has("shapes") && session.hero !== undefined;
    return this.#placeCharacters(session, alpha, camera);
  }

  #renew(name: string, from: unknown, make: () => unknown): void {
    const old = this.#made.get(name);
    if (old && old.from === from) return;
    if (old?.part) dispose(old.part);
    const made = make();
    const part = made instanceof three.Object3D ? (made as three.Object3D) : undefined;
    if (part) this.group.add(part);
    this.#made.set(name, { from, part });
  }

  #placeCharacters({ game, hero, chosen }: Session, alpha: number, camera: three.Vector3): three.Vector3 | undefined {
    const all = handles(game, "character");
    const others = this.#others;
    others.count = 0;
    if (all.length === 0) return undefined;
    const at = this.#feet.at(game, alpha);
    const frames = game.column("character.frame@1") as Float64Array;
    const sizes = game.column("character.size@1") as Float64Array;
    const heights = game.column("character.height@1") as Float32Array;
    const usualRow = all.findIndex((_, row) => sizes[2 * row] === 0);
    const usual = game.call("character.control.size", [], all[Math.max(usualRow, 0)]) as { radius: number };
    const [feet, turn, scale] = [new three.Vector3(), new three.Quaternion(), new three.Vector3()];
    const place = (row: number, matrix: three.Matrix4): three.Matrix4 => {
      const width = (sizes[2 * row] || usual.radius) / RADIUS;
      feet.set(at(3 * row), at(3 * row + 1), at(3 * row + 2));
      // All zeros, which stand for no turn, normalise to that.
      turn.fromArray(frames, 4 * row).normalize();
      return matrix.compose(feet, turn, scale.set(width, (heights[row] ?? HEIGHT) / HEIGHT, width));
    };

    const heroRow = hero ? game.locate(hero.entity).row : -1;
    const chosenRow = all.indexOf(BigInt(chosen));
    const matrix = new three.Matrix4();
    for (let row = 0; row < all.length && others.count < MOST_OTHERS; row++) {
      place(row, matrix);
      // One that stands at the camera would fill the picture.
      if (row === heroRow || feet.distanceTo(camera) < 1.2 * (heights[row] ?? HEIGHT)) continue;
      others.setColorAt(others.count, row === chosenRow ? CHOSEN : OTHER);
      others.setMatrixAt(others.count++, matrix);
    }
    for (const changed of [others.instanceMatrix, others.instanceColor]) {
      if (!changed || others.count === 0) continue;
      changed.addUpdateRange(0, others.count * changed.itemSize);
      changed.needsUpdate = true;
    }
    if (heroRow < 0) return undefined;
    place(heroRow, this.#heroShape.matrix);
    return feet;
  }
}
