import { ARRAYS, fullBytes, type Place, view } from "./columns.js";
import * as encode from "./encode.js";
import { type Fault, invalid } from "./error.js";
import { type Instance, parse, type Reply } from "./instance.js";
import { Recorder } from "./recorder.js";
import { type Snapshot, Snapshots } from "./snapshot.js";
import type { ColumnArray, Divergence, Entity, Faces, GameEvent, Input, Json, JsonLike, Layout } from "./types.js";
import type { Part, PlaybackOptions, Question, Recording, ReplayInfo, Tap, TileMaterials, Tiles } from "./types.js";

const PARTS: readonly Part[] = ["level", "pieces", "platforms"];

/**
 * A running game, from `load`. It has a memory of its own, which is collected with it.
 *
 * A call that fails throws a `LockstrideError`, and changes nothing.
 */
export class Game {
  /** What was loaded but may not be what its author meant. */
  readonly warnings: readonly Fault[];
  readonly #instance: Instance;
  readonly #snapshots: Snapshots;
  readonly #recorder: Recorder;
  /** By hook and id. */
  readonly #taps = new Map<string, Map<string, Tap>>();

  /** @internal */
  constructor(instance: Instance, warnings: readonly Fault[]) {
    [this.#instance, this.#snapshots, this.warnings] = [instance, new Snapshots(instance), warnings];
    this.#recorder = new Recorder(instance);
    instance.memory.planRoom(fullBytes(this.layout()));
    instance.ask = (asked): unknown => {
      const question = asked as Question;
      return this.#taps.get(question.hook)?.get(question.tap)?.(question);
    };
  }

  /** Runs one tick. */
  step(): void {
    this.#run("step");
    this.#recorder.afterStep();
  }

  /** The steps completed. */
  tick(): number {
    return this.#ask("tick") as number;
  }

  /** Steps a second. */
  tickRate(): number {
    return this.#ask("tickRate") as number;
  }

  /** A number that changes whenever a column's array should be taken again, as after a spawn, despawn or restore. */
  epoch(): number {
    return (this.#ask("epoch") as number) + this.#instance.memory.emptyings;
  }

  /** Always 1. To use more cores, run a game in each of several workers. */
  threads(): number {
    return this.#ask("threads") as number;
  }

  /** A hash of all state, in 16 hexadecimal digits. It is the same in every host. */
  hash(): string {
    return this.#ask("hash") as string;
  }

  /** A hash of the game file, its mods, its level and the simulation's version. Peers with one can play together. */
  fingerprint(): string {
    return this.#ask("fingerprint") as string;
  }

  /** Spawns what an item of a game file's `entities` describes. */
  spawn(description: object): Entity[] {
    return this.#ask("spawn", encode.json(description)) as Entity[];
  }

  /** Removes an entity. The last row of its table takes its place. */
  despawn(entity: Entity | bigint): void {
    this.#run("despawn", encode.entity(entity));
  }

  /** The entity with a name. */
  find(name: string): Entity {
    return this.#ask("find", encode.text(name, "a name")) as Entity;
  }

  nameOf(entity: Entity | bigint): string | null {
    return this.#ask("nameOf", encode.entity(entity)) as string | null;
  }

  /** An entity's kind, and its row until the epoch changes. */
  locate(entity: Entity | bigint): { kind: string; row: number } {
    return this.#ask("locate", encode.entity(entity)) as { kind: string; row: number };
  }

  /** Sets an axis, or holds a button if the value is not zero. */
  setAction(entity: Entity | bigint, action: string, value: number | boolean): void {
    const number = encode.number(typeof value === "boolean" ? Number(value) : value, "an action's value");
    this.#run("setAction", encode.entity(entity), encode.text(action, "an action"), number);
  }

  /** Sets an entity's whole input. */
  setInput(entity: Entity | bigint, input: Input): void {
    this.#run("setInput", encode.entity(entity), encode.inputs([input]));
  }

  /** Sets the input of every entity of a kind, in row order. */
  setInputs(kind: string, inputs: readonly Input[]): void {
    this.#run("setInputs", encode.text(kind, "a kind"), encode.inputs(inputs));
  }

  /** Every kind with its columns and actions. */
  layout(): Layout {
    return this.#ask("layout") as Layout;
  }

  /**
   * A column in place, row after row. `kind` may be left out if only one kind has the column.
   *
   * The array follows the game through steps and restores. Take it again when the epoch has changed: its length is
   * that of the rows now, and a game that outgrows its room empties it. Only read it: a write to it is not checked or
   * recorded.
   */
  column(name: string, kind?: string): ColumnArray<ArrayBuffer> {
    const place = this.#place(name, kind);
    const makeRoom = (bytes: number): boolean => this.#ask("makeRoom", encode.whole(bytes, "a size")) as boolean;
    return view(this.#instance.memory.lend(makeRoom), place);
  }

  /** A copy of an entity's numbers in a column. */
  value(entity: Entity | bigint, column: string): ColumnArray<ArrayBuffer> {
    const { kind, row } = this.locate(entity);
    const place = this.#place(column, kind);
    return view(this.#instance.memory.wasm.buffer, place).slice(row * place.width, (row + 1) * place.width);
  }

  /** Sets an entity's numbers in a column. */
  setNumbers(entity: Entity | bigint, column: string, value: number | bigint | ArrayLike<number | bigint>): void {
    const numbers = encode.numbers(typeof value === "object" ? value : [value], "a column's value");
    this.#run("setNumbers", encode.entity(entity), encode.text(column, "a column"), numbers);
  }

  /** Writes rows of a column from an array of its type, from `firstRow` on. */
  write(name: string, rows: ColumnArray, { kind, firstRow = 0 }: { kind?: string; firstRow?: number } = {}): void {
    const bytes = encode.bytes(rows, "the rows");
    const type = ARRAYS[this.#place(name, kind).type].name;
    if (rows[Symbol.toStringTag] !== type) throw invalid(`\`${name}\` takes a ${type}`);
    this.#run("write", ...columnName(name, kind), encode.whole(firstRow, "a row"), bytes);
  }

  /** Calls a service. One that acts on an entity takes the one named `player` if none is given. */
  call(service: string, args: readonly JsonLike[] = [], entity: Entity | bigint = 0): Json {
    return this.#ask("call", encode.text(service, "a service"), encode.entity(entity), encode.json(args)) as Json;
  }

  /** What the last step delivered, in order, about one entity or all. A pattern is a topic, `prefix.*` or `*`. */
  events(pattern = "*", entity: Entity | bigint = 0): GameEvent[] {
    return this.#ask("events", encode.text(pattern, "a pattern"), encode.entity(entity)) as GameEvent[];
  }

  /**
   * Answers a hook. Higher priorities are asked first. A tap can read the game, and cannot change it.
   *
   * If it throws, its question is refused, and the step or the call throws the same once it is complete.
   */
  tap(hook: string, id: string, tap: Tap, priority = 0): void {
    if (typeof tap !== "function") throw invalid("a tap must be a function");
    this.#run("tap", encode.text(hook, "a hook"), encode.text(id, "an id"), encode.number(priority, "a priority"));
    this.#taps.set(hook, (this.#taps.get(hook) ?? new Map<string, Tap>()).set(id, tap));
  }

  /** Removes the taps with an id, and says whether there were any. */
  untap(id: string): boolean {
    const wasThere = this.#ask("untap", encode.text(id, "an id")) as boolean;
    this.#taps.forEach((taps) => taps.delete(id));
    return wasThere;
  }

  /** Adds an entry to a registry. One whose `id` exists merges over it, field by field. */
  register(registry: string, entry: object): void {
    this.#run("register", encode.text(registry, "a registry"), encode.json(entry));
  }

  /** The entries of a registry, merged. */
  entries(registry: string): Record<string, Json>[] {
    return this.#ask("entries", encode.text(registry, "a registry")) as Record<string, Json>[];
  }

  /** The 2D level as it is now, if the game has one. */
  tiles(): Tiles | null {
    const [cells, shape] = this.#run("tiles");
    return cells ? { ...(parse(shape) as Omit<Tiles, "cells">), cells } : null;
  }

  /** The slopes and other shapes of the 2D level, as trapezoids of 9 numbers: a tile's code, and x and y of 4 corners. */
  shapes(): Float64Array | null {
    const [numbers] = this.#run("shapes");
    return numbers ? new Float64Array(numbers.buffer) : null;
  }

  /** The materials of the 2D level's cells and shapes, if the game has one. */
  tileMaterials(): TileMaterials | null {
    const [cells, shapes] = this.#run("tileMaterials");
    return cells && shapes ? { cells, shapes } : null;
  }

  /** A number that changes whenever an edit or a restore changes the 2D level. */
  tileRevision(): number {
    return this.#ask("tileRevision") as number;
  }

  /** A copy of the 3D level with its pieces and platforms where they are now, if the game has one: 9 numbers each. */
  triangles(): Float64Array | null {
    return this.faces()?.triangles ?? null;
  }

  /** The same with their materials, or one part of it. The `level` never changes, and the `pieces` only with the epoch. */
  faces(of?: Part): Faces | null {
    if (of !== undefined && !PARTS.includes(of)) throw invalid(`the parts of a level are ${PARTS.join(", ")}`);
    const [corners, materials] = this.#run("faces", ...PARTS.map((part) => encode.flag((of ?? part) === part)));
    return corners && materials ? { triangles: new Float64Array(corners.buffer), materials } : null;
  }

  snapshot(): Snapshot {
    return this.#snapshots.take(this.tick());
  }

  /** Puts all state back, from a snapshot of this game. */
  restore(snapshot: Snapshot): void {
    this.#snapshots.restore(snapshot);
  }

  /** All state, as the bytes of a save file. */
  save(): Uint8Array<ArrayBuffer> {
    return this.#run("save").pop() as Uint8Array<ArrayBuffer>;
  }

  /** Puts a save's state in place of the present one, and returns what a patch of the game has dropped from it. */
  loadSave(save: Uint8Array): Fault[] {
    this.#pin();
    return this.#ask("loadSave", encode.bytes(save, "a save")) as Fault[];
  }

  /** From now on, records every step, every change, and the answers of the taps. */
  startRecording({ hashEvery, keyframeEvery }: Recording = {}): void {
    const ticks = (value: number | undefined): Uint8Array =>
      value === undefined ? encode.number(NaN, "the default") : encode.whole(value, "an interval");
    this.#recorder.start([ticks(hashEvery), ticks(keyframeEvery)]);
  }

  /** The bytes that the recording has finished since this was last called. Append them to its file. */
  takeRecording(): Uint8Array<ArrayBuffer> {
    return this.#recorder.take();
  }

  /** Ends the recording, and returns the rest of its bytes. */
  stopRecording(): Uint8Array<ArrayBuffer> {
    return this.#recorder.stop();
  }

  /** Puts the game at the start of a replay. A snapshot that is taken from then on keeps its place in that too. */
  startPlayback(replay: Uint8Array, { name = "replay", changed = false }: PlaybackOptions = {}): ReplayInfo {
    this.#pin();
    const file = [encode.text(name, "a name"), encode.bytes(replay, "a replay")];
    return this.#ask("startPlayback", ...file, encode.flag(changed)) as ReplayInfo;
  }

  /** Plays the replay's next step, and says whether there was one. */
  stepPlayback(): boolean {
    this.#pin();
    const hasStepped = this.#ask("stepPlayback") as boolean;
    this.#recorder.afterStep();
    return hasStepped;
  }

  /** Where the game first failed to match the replay's hashes, in what has been played so far. */
  divergence(): Divergence | null {
    return this.#ask("divergence") as Divergence | null;
  }

  /** The state of a game that reserved more room moves the columns, which is fine until someone has an array over one. */
  #pin(): void {
    if (this.#instance.memory.isLent) this.#run("pin");
  }

  #place(name: string, kind: string | undefined): Place {
    return this.#ask("column", ...columnName(name, kind)) as Place;
  }

  #run(method: string, ...args: Uint8Array[]): Reply {
    return this.#instance.request(method, args);
  }

  #ask(method: string, ...args: Uint8Array[]): unknown {
    return parse(this.#run(method, ...args).pop());
  }
}

function columnName(name: string, kind: string | undefined): Uint8Array[] {
  return [encode.text(name, "a column"), encode.text(kind ?? "", "a kind")];
}
