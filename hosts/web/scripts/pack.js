// Packs a module for its download. ../src/packing.ts has the format.

import { importSource } from "./source.js";
import { CUSTOM_SECTION, HEADER_BYTES, leb128, sized } from "./wasm-binary.js";

const { Dealer, PACKED, STREAMS, unpack } = await importSource("packing.ts");

/**
 * @param {Buffer} module
 * @returns {Buffer}
 */
export function packed(module) {
  const streams = Array.from({ length: STREAMS }, () => []);
  const deal = (stream, at) => {
    streams[stream].push(module[at]);
    return module.readUInt8(at);
  };
  new Dealer(deal).module(module.length);
  const lengths = Buffer.from(Uint32Array.from(streams, ({ length }) => length).buffer);
  const section = Buffer.concat([Buffer.from(sized(Buffer.from(PACKED))), lengths, Buffer.from(streams.flat())]);
  const start = Buffer.from([...module.subarray(0, HEADER_BYTES), CUSTOM_SECTION, ...leb128(section.length)]);
  const pack = Buffer.concat([start, section]);
  if (!module.equals(unpack(new WebAssembly.Module(pack)))) throw new Error("the module does not unpack to itself");
  return pack;
}
