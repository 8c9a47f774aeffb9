import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { fbxText } from "@animgraph/pipeline/fbx/testing/fbx-text.ts";
import { slidingBone, zipClaiming } from "@animgraph/pipeline/files/testing/files.ts";
import { zipSync } from "fflate";
import { expect, onTestFinished, test } from "vitest";

/** These only stop a runaway. A refusal needs a small part of either. */
const HEAP_MEGABYTES = 192;
const MILLISECONDS = 60_000;

const { accessors } = slidingBone().json;
const withValues = (values) => slidingBone({ accessors: [accessors[0], { ...accessors[1], ...values }] }).gltf;
const LFS_POINTER = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n";

/** A zip of 300 MB of zeros whose directory owns up to a kilobyte. */
function lyingZip() {
  const zip = Buffer.from(zipSync({ "hero.glb": new Uint8Array(300 * 2 ** 20) }, { level: 1 }));
  zip.writeUInt32LE(1024, zip.lastIndexOf("PK\x01\x02") + 24);
  return zip;
}

/** A binary FBX file of one node, whose one compressed array claims this many doubles. */
function fbxClaiming(count) {
  const node = Buffer.alloc(13 + 1 + 13 + 8);
  node.writeUInt32LE(27 + node.length, 0);
  node.writeUInt32LE(1, 4);
  node.writeUInt32LE(21, 8);
  node.write("\x01Vd", 12, "latin1");
  for (const [at, word] of [count, 1, 8].entries()) node.writeUInt32LE(word, 15 + 4 * at);
  node.write("\x78\x9c\x03\x00\x00\x00\x00\x01", 27, "latin1");
  return Buffer.concat([Buffer.from("Kaydara FBX Binary  \0\x1a\0\xe8\x1c\0\0", "latin1"), node, Buffer.alloc(13)]);
}

const BAD_FILES: [name: string, contents: string | Uint8Array, cause: RegExp][] = [
  ["empty.glb", "", /is empty/],
  ["empty.fbx", "", /is empty/],
  ["pointer.glb", LFS_POINTER, /Git LFS pointer.*git lfs pull/],
  ["pointer.fbx", LFS_POINTER, /Git LFS pointer/],
  ["page.glb", "<!DOCTYPE html><html></html>", /web page/],
  ["cut.glb", readFileSync("public/samples/mannequin.glb").subarray(0, 5000), /truncated/],
  ["cut.fbx", fbxClaiming(0).subarray(0, 50), /damaged or truncated/],
  ["cut-text.fbx", fbxText().subarray(0, 2000), /truncated/],
  ["cycle.gltf", slidingBone({ nodes: [{ children: [1] }, { children: [0] }] }).gltf, /has a cycle/],
  ["greedy.gltf", withValues({ count: 2 ** 27 }), /Accessor 1 claims more data/],
  ["greedy.fbx", fbxClaiming(2 ** 28), /limit of 1,024 MB/],
  ["hollow.gltf", withValues({ count: 2 ** 27, bufferView: undefined }), /limit of 1,024 MB/],
  ["nan.gltf", slidingBone({ keys: [0, 1, 0, 0, 0, Number.NaN, 0, 0] }).gltf, /"slide".*"bone".*NaN/],
  ["backward.gltf", slidingBone({ keys: [1, 0, 0, 0, 0, 2, 0, 0] }).gltf, /"slide".*"bone".*out of order/],
  ["bomb.zip", zipClaiming(["a.glb", "b.glb", "c.glb"], 400), /1,200 MB.*limit of 1,024 MB/],
  [
    "crowd.zip",
    zipClaiming(
      Array.from({ length: 10_001 }, (_, at) => `${at}.glb`),
      0,
    ),
    /more than 10,000 files/,
  ],
  ["liar.zip", lyingZip(), /damaged/],
];

test("each bad file is named with its cause, in little memory, and the project stays", {
  timeout: 2 * MILLISECONDS,
}, async () => {
  const folder = mkdtempSync(join(tmpdir(), "animgraph-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, contents] of BAD_FILES) writeFileSync(join(folder, name), contents);
  const program = [`--max-old-space-size=${HEAP_MEGABYTES}`, "--import=tsx", "editor/src/io/open/testing/open-each.ts"];
  const paths = BAD_FILES.map(([name]) => join(folder, name));
  const { stdout } = await promisify(execFile)(process.execPath, [...program, ...paths], { timeout: MILLISECONDS });

  const { outcomes, megabytesGrown } = JSON.parse(stdout);
  const expected = BAD_FILES.map(([name, , cause]) => {
    const notice = expect.stringMatching(new RegExp(`^Could not open ${name}\n.*${cause.source}`));
    return [name, { notices: [notice], untouched: true }];
  });
  expect(outcomes).toEqual(Object.fromEntries(expected));
  // The heap's cap does not cover typed arrays.
  expect(megabytesGrown).toBeLessThan(100);
});
