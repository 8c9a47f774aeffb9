// Compiles the kernels and embeds them in modules, so that no bundler has to know about WebAssembly.
import { readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const sources = join(import.meta.dirname, "../runtime/kernels");
const files = readdirSync(sources, { recursive: true, encoding: "utf8" }).map((name) => join(sources, name));
const changedAt = Math.max(...[import.meta.filename, ...files].map((path) => statSync(path).mtimeMs));

await build("index.ts", "pose", ["--shrinkLevel", "1"]);
// Warning 112 is about vectors in a file's exports, of which none reaches JavaScript.
await build("controllers/index.ts", "nodes/controllers/kit", ["--importMemory", "--disableWarning", "112"]);
await build("mirror.ts", "pose/mirror", ["--importMemory", "--shrinkLevel", "1"]);
await build("packed/index.ts", "packed", ["--importMemory", "--shrinkLevel", "1"]);
await build("matching.ts", "nodes/sources/matching", ["--importMemory"]);

/**
 * Most bytes of a module are small, or the 253 that starts a SIMD instruction. Those take one character and the rest
 * two, and none needs escaping. Gzipped, that is a tenth shorter than hex and a quarter shorter than base64.
 * `instantiate` in runtime/src/pose/heap.ts reads it.
 *
 * @param {number} byte
 */
function asText(byte) {
  const value = (byte + 3) % 256;
  const [high, low] = [Math.floor(value / 82), value % 82];
  return String.fromCharCode(...(high > 0 ? [36 + high] : []), low + (low < 52 ? 40 : 45));
}

/** @param {string} entry @param {string} folder @param {string[]} more */
async function build(entry, folder, more) {
  const target = join(import.meta.dirname, "../runtime/src", folder, "kernels.generated.ts");
  if ((statSync(target, { throwIfNoEntry: false })?.mtimeMs ?? 0) > changedAt) return;
  const { default: asc } = await import("assemblyscript/asc");
  const options = ["--enable", "simd", "--runtime", "stub", "--noAssert", "-O3", "--initialMemory", "1", ...more];
  const { error } = await asc.main([join(sources, entry), "--outFile", "kernels.wasm", ...options], {
    stderr: process.stderr,
    writeFile(_name, contents) {
      writeFileSync(
        target,
        `export const kernelsText: string =\n  "${[...Buffer.from(contents)].map(asText).join("")}";\n`,
      );
    },
  });
  if (error) throw error;
}
