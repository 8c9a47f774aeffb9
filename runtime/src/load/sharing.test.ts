import { readFileSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { queryObjects } from "node:v8";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { packClips } from "../authoring.ts";
import { readGltf } from "../gltf/index.ts";
import { compile } from "../index.ts";
import { sharedHeap } from "../pose/heap.ts";
import { Download } from "./download.ts";
import { loadGraph, watchGraph } from "./index.ts";
import { slider, slidingGltf } from "./testing/models.ts";
import { folderOf, sliding, speedOf } from "./testing/projects.ts";

const speed = ({ graph }) => Number(speedOf(graph.createInstance()).toFixed(3));
const sourceOf = ({ sources }) => Object.values(sources.files)[0];
let sites = 0;

/** A server as a `fetch`. A file is its contents, or a function that gives the response to a GET. */
function site(files, { hasTags = true } = {}) {
  const url = `http://game${sites++}.test/`;
  const downloads = [];
  const fetch = async (address, { method, signal }) => {
    const name = address.slice(url.length);
    const file = files[name];
    if (!file) return new Response(null, { status: 404 });
    if (method !== "HEAD") downloads.push(name);
    if (typeof file === "function" && method !== "HEAD") return file(signal);
    const headers = hasTags ? { etag: typeof file === "function" ? "held" : Buffer.from(file).toString("hex") } : {};
    return new Response(method === "HEAD" ? null : file, { headers });
  };
  return { downloads, url, fetch, load: (graph = sliding(), more) => loadGraph(graph, { url, fetch, ...more }) };
}

/** A file that is sent once the test says so. */
function held(bytes) {
  const file = (signal) => {
    file.signal = signal;
    onAsked();
    return new Promise((resolve, reject) => {
      file.send = () => resolve(new Response(bytes, { headers: { etag: "held" } }));
      signal.addEventListener("abort", () => reject(signal.reason));
    });
  };
  let onAsked;
  return Object.assign(file, { asked: new Promise((resolve) => (onAsked = resolve)) });
}

async function collect() {
  for (let pass = 0; pass < 2; pass++) {
    await setImmediate();
    queryObjects(Download);
  }
}

describe.each([
  ["the character", sliding(), async (pace) => ({ "hero.glb": await slider(pace) })],
  ["a clip file", sliding({ file: "a.glb" }), async (pace) => ({ "a.glb": await slider(pace) })],
  ["a buffer", sliding({ file: "a.gltf" }), (pace) => slidingGltf(pace, "a.gltf", "a.bin")],
])("%s", (_, graph, filesAt) => {
  const project = async () => ({ "hero.glb": await slider(1), ...(await filesAt(2)) });

  test("is fetched, read and baked once, by loads together and by later ones", async () => {
    const files = await project();
    const { load, downloads } = site(files);
    const loads = await Promise.all([load(graph), load(graph), load(graph)]);
    await collect();
    const allocate = vi.spyOn(sharedHeap(), "allocate");
    onTestFinished(() => allocate.mockRestore());
    loads.push(await load(graph));
    expect(allocate).not.toHaveBeenCalled();
    expect([downloads.length, new Set(downloads)]).toEqual([Object.keys(files).length, new Set(Object.keys(files))]);
    expect(new Set(loads.map((each) => sourceOf(each) ?? each.graph.rig)).size).toBe(1);
    for (const each of loads.splice(0, 3)) each.graph.dispose();
    expect(speed(loads[0])).toBe(2);
  });

  test.each([true, false])("that has changed on a server is read again, with ETags: %s", async (hasTags) => {
    const files = await project();
    const { load } = site(files, { hasTags });
    const [before, same] = [await load(graph), await load(graph)];
    Object.assign(files, await filesAt(3));
    expect([speed(await load(graph)), speed(before)]).toEqual([3, 2]);
    expect(same.graph.rig).toBe(before.graph.rig);
  });

  test.each([0, 60_000])("that has changed on disk is read again, with its size and date, after %d ms", async (age) => {
    const folder = folderOf({ ...(await project()), "g.json": graph });
    const clock = vi.spyOn(Date, "now").mockReturnValue(Date.now() + age);
    onTestFinished(() => clock.mockRestore());
    const [before, same] = [await loadGraph(join(folder, "g.json")), await loadGraph(join(folder, "g.json"))];
    for (const [name, contents] of Object.entries(await filesAt(3))) {
      const path = join(folder, name);
      const { atime, mtime, ctimeMs } = statSync(path);
      // A file that is a minute old cannot be saved again within the same tick of the disk's clock.
      do {
        writeFileSync(path, contents);
        utimesSync(path, atime, mtime);
      } while (age > 0 && statSync(path).ctimeMs === ctimeMs);
    }
    expect([speed(await loadGraph(join(folder, "g.json"))), speed(before)]).toEqual([3, 2]);
    expect(same.graph.rig).toBe(before.graph.rig);
  });
});

test("each `fetch`, `read` and `files` gives its own bytes for an address", async () => {
  const [one, two, three, four, five] = await Promise.all([1, 2, 3, 4, 5].map(slider));
  const fetchOf = (bytes) => async () => new Response(bytes, { headers: { etag: "alike" } });
  const options = [{ fetch: fetchOf(one) }, { fetch: fetchOf(two) }, { read: () => three }, { character: four }];
  const loads = [...options, { files: { "hero.glb": five }, ...options[0] }];
  const load = (each) => loadGraph(sliding(), { url: "http://game.test/", ...each });
  const together = await Promise.all(loads.map(load));
  const later = await Promise.all(loads.map(load));
  expect([...together, ...later].map(speed)).toEqual([1, 2, 3, 4, 5, 1, 2, 3, 4, 5]);
  three.set(one);
  expect([speed(await load(options[2])), together[2].character.bytes[0]]).toEqual([1, one[0]]);
  expect(together[2].character.bytes).toEqual(await slider(3));
});

test("a load does not take a download that began before the file changed", async () => {
  const files = { "hero.glb": held(await slider(1)) };
  const [{ load }, old] = [site(files), files["hero.glb"]];
  const first = load();
  await old.asked;
  files["hero.glb"] = await slider(2);
  const second = load();
  await setImmediate();
  old.send();
  expect([speed(await first), speed(await second)]).toEqual([1, 2]);
});

test.each(["with", "after"])("a load that began %s one that is aborted goes on with its download", async (when) => {
  const file = held(await slider(2));
  const { load, downloads } = site({ "hero.glb": file });
  const controller = new AbortController();
  const first = load(sliding(), { signal: controller.signal });
  if (when === "after") await file.asked;
  const second = load();
  await file.asked;
  await setImmediate();
  controller.abort("left");
  await expect(first).rejects.toBe("left");
  file.send();
  expect([speed(await second), downloads]).toEqual([2, ["hero.glb"]]);
});

test("a download stops with the last load that waits for it, and neither that nor a failure is remembered", async () => {
  const files = { "hero.glb": held() };
  const { load } = site(files);
  const controller = new AbortController();
  const loads = Promise.allSettled([1, 2].map(() => load(sliding(), { signal: controller.signal })));
  await files["hero.glb"].asked;
  controller.abort();
  await loads;
  expect(files["hero.glb"].signal.aborted).toBe(true);
  files["hero.glb"] = () => new Response("", { status: 503 });
  const failures = await Promise.allSettled([load(), load()]);
  expect(failures.map(({ reason }) => reason.status)).toEqual([503, 503]);
  files["hero.glb"] = await slider(2);
  expect(speed(await load())).toBe(2);
});

test("changing or transferring `character.bytes` harms no graph", async () => {
  const bytes = await slider(2);
  const { load } = site({ "hero.glb": bytes });
  const [first, second] = await Promise.all([load(), load()]);
  first.character.bytes.fill(0);
  structuredClone(second.character.bytes, { transfer: [second.character.bytes.buffer] });
  const third = await load(sliding({ trim: { start: 1 } }));
  expect([speed(third), third.character.bytes]).toEqual([2, bytes]);
});

test("nothing is kept once the graphs are gone", async () => {
  const { load, downloads } = site({ "hero.glb": await slider(1), "a.glb": await slider(2) });
  const rigs = await load(sliding({ file: "a.glb" })).then((loaded) => {
    loaded.graph.dispose();
    return [new WeakRef(loaded.graph.rig), new WeakRef(sourceOf(loaded))];
  });
  await collect();
  expect(rigs.map((rig) => rig.deref())).toEqual([undefined, undefined]);
  await load(sliding({ file: "a.glb" }));
  expect(downloads).toHaveLength(4);
});

test.each([true, false])(
  "tracks are dropped, and come back as `readGltf` gives them, with ETags: %s",
  async (hasTags) => {
    const bytes = readFileSync("public/samples/mannequin.glb");
    const fetch = async () => new Response(bytes, { headers: hasTags ? { etag: "1" } : {} });
    const document = sliding({ animation: 0 });
    const { graph } = await loadGraph(document, { url: `http://tracks.test/${hasTags}/`, fetch });
    const tracks = graph.rig.animations.map((animation) => new WeakRef(animation.tracks));
    await collect();
    expect(tracks.filter((each) => each.deref())).toEqual([]);
    const plain = await readGltf(bytes);
    expect(JSON.stringify(graph.rig)).toBe(JSON.stringify(plain));
    const poseOf = (rig) => [
      ...compile(JSON.parse(sliding({ animation: 3 })), rig)
        .createInstance()
        .localPose(),
    ];
    expect(poseOf(graph.rig)).toEqual(poseOf(plain));
  },
);

test("progress counts the bytes as they come, for each load, and a callback that throws ends only its own", async () => {
  const bytes = await slider(2);
  const body = () => ReadableStream.from([bytes.subarray(0, 100), bytes.subarray(100)]);
  const { load } = site({ "hero.glb": () => new Response(body(), { headers: { "content-length": bytes.length } }) });
  const heard = [[], []];
  const [broken] = await Promise.allSettled([
    load(sliding(), { onProgress: () => JSON.parse("") }),
    ...heard.map((list) => load(sliding(), { onProgress: (progress) => list.push(progress) })),
  ]);
  expect(broken.reason).toBeInstanceOf(SyntaxError);
  const total = bytes.length;
  for (const list of heard)
    expect([list[0], list.at(-1)]).toEqual([
      { loaded: 100, total },
      { loaded: total, total },
    ]);
});

test("packed graphs share their clips but not with a damaged copy, and a watched one plays each new packing", async () => {
  const hero = await slider(1);
  const packed = async (pace) => {
    const given = { clipsFile: "a.clips", files: { "a.glb": await readGltf(await slider(pace)) } };
    return packClips(JSON.parse(sliding({ file: "a.glb" })), await readGltf(hero), given);
  };
  const { document, bytes } = await packed(2);
  const files = { "hero.glb": hero, "a.clips": bytes };
  const { load, downloads, url, fetch } = site(files);
  const loads = await Promise.all([load(document), load(document)]);
  await collect();
  loads.push(await load(document));
  expect([new Set(loads.map(({ graph }) => graph.rig)).size, downloads.length]).toEqual([1, 2]);

  files["a.clips"] = bytes.with(-1, bytes.at(-1) ^ 1);
  await expect(load(document)).rejects.toThrow(/damaged/);
  files["a.clips"] = bytes;

  const controller = new AbortController();
  onTestFinished(() => controller.abort());
  let onReload;
  const watch = { interval: 0.01, onReload: (loaded) => onReload(loaded) };
  await watchGraph(document, { url: `${url}given.json`, fetch, watch, signal: controller.signal });
  for (const pace of [3, 4]) {
    files["a.clips"] = (await packed(pace)).bytes;
    expect(speed(await new Promise((resolve) => (onReload = resolve)))).toBeCloseTo(pace, 1);
    expect(speed(await load(document))).toBeCloseTo(pace, 1);
  }
});
