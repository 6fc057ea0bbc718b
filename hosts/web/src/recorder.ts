import type { Instance } from "./instance.js";

/** @internal The bytes of a recording, which are moved out of the game's memory before they can fill it. */
export class Recorder {
  readonly #instance: Instance;
  /** `undefined` while nothing is recorded. */
  #parts: Uint8Array[] | undefined;

  constructor(instance: Instance) {
    this.#instance = instance;
  }

  start(settings: Uint8Array[]): void {
    this.#instance.request("startRecording", settings);
    this.#parts = [];
  }

  afterStep(): void {
    if (!this.#parts || !this.#instance.memory.isLent) return;
    this.#parts.push(...this.#instance.request("takeRecording", []).filter((part) => part.length > 0));
  }

  take(): Uint8Array<ArrayBuffer> {
    return this.#gather("takeRecording");
  }

  stop(): Uint8Array<ArrayBuffer> {
    const bytes = this.#gather("stopRecording");
    this.#parts = undefined;
    return bytes;
  }

  #gather(method: string): Uint8Array<ArrayBuffer> {
    const last = this.#instance.request(method, []);
    const parts = [...(this.#parts?.splice(0) ?? []), ...last];
    const bytes = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
    let at = 0;
    for (const part of parts) {
      bytes.set(part, at);
      at += part.length;
    }
    return bytes;
  }
}
