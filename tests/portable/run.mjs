// Runs the WebAssembly build of the program beside this file: node run.mjs FILE
import { readFile } from "node:fs/promises";

const host = {
  line_out(start, length) {
    console.log(new TextDecoder().decode(new Uint8Array(instance.exports.memory.buffer, start, length)));
  },
};
const { instance } = await WebAssembly.instantiate(await readFile(process.argv[2]), { host });
process.exitCode = instance.exports.main(0, 0);
