// One instance of the WebAssembly module, and the queues through which it is called. ../wasm/src is the other side.

import * as encode from "./encode.js";
import { type ErrorCode, type Fault, LockstrideError } from "./error.js";
import { causeOf } from "./files.js";
import { Memory } from "./memory.js";
import { powersOfFive } from "./powers-of-five.js";

const NOTHING = new Uint8Array();
const OUT_OF_MEMORY = "it needs more memory than `maxMemory` or the system allows";
const decoder = new TextDecoder();

interface Exports {
  load(): number;
  request(): number;
  /** The address that the table belongs at, or 0 if the module has its own. */
  powersOfFive: { value: number };
}

interface Failure {
  code: ErrorCode;
  message: string;
  faults: Fault[];
}

/** A file's bytes, or the path that its links lead to. */
export type Wanted = "bytes" | "place";

/** Gives a file that the game names, or says why there is none. */
export type Open = (path: string, wants: Wanted) => Uint8Array | string;

/** What a request sent back: bytes, JSON, both in that order, or nothing. */
export type Reply = Uint8Array[];

export function parse(message: Uint8Array | undefined): unknown {
  return message ? JSON.parse(decoder.decode(message)) : null;
}

export class Instance {
  /** Answers a tap's question, or whether a search goes on. */
  ask: (question: unknown) => unknown = () => null;

  readonly memory: Memory;
  #exports!: Exports;
  #open: Open | undefined;
  #outgoing: Uint8Array[] = [];
  #incoming: Reply = [];
  #isInTap = false;
  /** What a function of the host's threw. It must not unwind through the module, so it waits until the request is done. */
  #thrown: { error: unknown } | undefined;
  #stopped: LockstrideError | undefined;

  private constructor(maxMemory: number) {
    this.memory = new Memory(maxMemory);
  }

  static async of(module: WebAssembly.Module, maxMemory: number): Promise<Instance> {
    try {
      const instance = new Instance(maxMemory);
      const imports = { env: { memory: instance.memory.wasm }, host: instance.#imports() };
      instance.#exports = (await WebAssembly.instantiate(module, imports)).exports as unknown as Exports;
      const address = instance.#exports.powersOfFive.value;
      if (address > 0) new Uint8Array(instance.memory.wasm.buffer).set(powersOfFive(), address);
      return instance;
    } catch (cause) {
      const [code, why]: [ErrorCode, string] =
        cause instanceof WebAssembly.LinkError || cause instanceof TypeError
          ? ["invalid", "the WebAssembly module is not that of this package"]
          : ["stopped", "there is no memory for another game"];
      throw new LockstrideError(code, `${why}: ${causeOf(cause)}`, [], { cause });
    }
  }

  /** Runs a task that reads files, such as `load`. */
  runTask(task: string, args: Uint8Array[], open: Open): unknown {
    this.#open = open;
    try {
      return parse(this.#call([encode.text(task, "a task"), ...args], () => this.#exports.load()).pop());
    } finally {
      this.#open = undefined;
    }
  }

  request(method: string, args: Uint8Array[]): Reply {
    const outgoing = [encode.text(method, "a method"), ...args];
    // What an earlier tap threw is for the request that is asking, and not for one that a tap makes.
    if (this.#isInTap) return this.#exchange(outgoing, () => this.#exports.request());
    return this.#call(outgoing, () => this.#exports.request());
  }

  get isStopped(): boolean {
    return this.#stopped !== undefined;
  }

  /** Throws what any of the host's functions threw meanwhile. */
  #call(outgoing: Uint8Array[], enter: () => number): Reply {
    try {
      const reply = this.#exchange(outgoing, enter);
      if (this.#thrown) throw this.#thrown.error;
      return reply;
    } catch (error) {
      throw this.#thrown ? this.#thrown.error : error;
    } finally {
      this.#thrown = undefined;
    }
  }

  #exchange(outgoing: Uint8Array[], enter: () => number): Reply {
    if (this.#stopped) throw this.#stopped;
    // An argument may be a column's array, which growth would empty before it is read.
    const { buffer } = this.memory.wasm;
    this.#outgoing = outgoing.map((message) => (message.buffer === buffer ? message.slice() : message));
    this.#incoming = [];
    let isOk: number;
    try {
      isOk = enter();
    } catch (cause) {
      const why = this.#incoming.length > 0 ? decoder.decode(this.#incoming.pop()) : OUT_OF_MEMORY;
      throw (this.#stopped = new LockstrideError("stopped", `the game has stopped: ${why}`, [], { cause }));
    }
    const reply = this.#incoming.splice(0);
    if (isOk) return reply;
    const { code, message, faults } = parse(reply.pop()) as Failure;
    throw new LockstrideError(code, message, faults);
  }

  #imports(): WebAssembly.ModuleImports {
    // Addresses past 2 GiB come as negative numbers.
    const view = (start: number, length: number): Uint8Array =>
      new Uint8Array(this.memory.wasm.buffer, start >>> 0, length >>> 0);
    return {
      peek: (): number => this.#outgoing[0]?.length ?? 0,
      receive: (start: number): void => {
        const message = this.#outgoing.shift() ?? NOTHING;
        view(start, message.length).set(message);
      },
      send: (start: number, length: number): void => {
        this.#incoming.push(view(start, length).slice());
      },
      open: (wantsPlace: number): boolean => {
        const path = decoder.decode(this.#incoming.pop());
        const file = this.#find(path, wantsPlace ? "place" : "bytes");
        this.#outgoing = [typeof file === "string" ? encode.text(file, "a cause") : file];
        return typeof file !== "string";
      },
      ask: (): void => {
        this.#outgoing = [this.#answer()];
      },
    };
  }

  #find(path: string, wants: Wanted): ReturnType<Open> {
    try {
      return this.#open?.(path, wants) ?? "files are read only while a game loads";
    } catch (error) {
      this.#thrown ??= { error };
      return causeOf(error);
    }
  }

  #answer(): Uint8Array {
    this.#isInTap = true;
    try {
      return encode.json(this.ask(parse(this.#incoming.pop())));
    } catch (error) {
      this.#thrown ??= { error };
      // To the game this is a wrong answer, which refuses the question.
      return encode.json(false);
    } finally {
      this.#isInTap = false;
    }
  }
}
