import { readFileSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { LoadError, loadGraph } from "./index.ts";
import { slider, slidingGltf } from "./testing/models.ts";
import { folderOf, referring, serve, sliding, speedOf } from "./testing/projects.ts";
import { catalog } from "../nodes/full-catalog.ts";

const ODD = "a b#1?%20é&+,";
const project = async () => ({
  [`${ODD}/g.json`]: referring(`parts\\${ODD}.json`, { character: `../${ODD}.glb` }),
  [`${ODD}.glb`]: await slider(1),
  [`${ODD}/parts/${ODD}.json`]: sliding({ file: `../moves/${ODD}.gltf` }),
  ...(await slidingGltf(3, `${ODD}/moves/${ODD}.gltf`, `${ODD}.bin`)),
});
const byName = (a, b) => a.localeCompare(b);
const failureOf = (loading) => loading.then(() => expect.unreachable()).catch((error) => error);

describe("a graph plays the clip file of the graph that it refers to, whatever their names", () => {
  test.each([
    ["a path", (path) => path],
    ["a file: URL", pathToFileURL],
    ["a file: URL as text", (path) => pathToFileURL(path).href],
  ])("from %s", async (_, address) => {
    const folder = folderOf(await project());
    const { graph, character, warnings } = await loadGraph(address(join(folder, ODD, "g.json")));
    expect(speedOf(graph.createInstance())).toBeCloseTo(3, 4);
    expect(readFileSync(new URL(character.url))).toEqual(Buffer.from(character.bytes.buffer));
    expect(warnings).toEqual([]);
  });

  test("from a server, relative to the page", async () => {
    const files = await project();
    const { url, requests } = await serve(files);
    vi.stubGlobal("location", new URL(`${encodeURIComponent(ODD)}/index.html?level=2#top`, url));
    onTestFinished(() => void vi.unstubAllGlobals());
    expect(speedOf((await loadGraph("g.json")).graph.createInstance())).toBeCloseTo(3, 4);
    expect(requests.toSorted(byName)).toEqual(Object.keys(files).toSorted(byName));
  });
});

test("files are asked for side by side, and once however they are spelt", async () => {
  const clips = { Slide: { file: "a.glb" }, again: { file: "./x/../a.glb", animation: 0 } };
  const files = { "hero.glb": await slider(1), "a.glb": await slider(2), "legs.json": sliding({ file: "hero.glb" }) };
  const asked = [];
  let answer;
  const allAsked = new Promise((resolve) => (answer = resolve));
  const read = async ({ pathname }) => {
    if (asked.push(pathname.slice(1)) === 3) answer();
    await allAsked;
    return Buffer.from(files[pathname.slice(1)]);
  };
  await loadGraph(referring("legs.json", { clips }), { url: "pak://game/g.json", read });
  expect(asked.toSorted(byName)).toEqual(["a.glb", "hero.glb", "legs.json"]);
});

test.each([
  ["text", (text) => `\uFEFF// mine\n${text}`],
  ["one line", (text) => text],
  ["bytes", (text) => new TextEncoder().encode(text)],
  ["an ArrayBuffer", (text) => new TextEncoder().encode(text).buffer],
  ["parsed JSON", JSON.parse],
])("graphs as %s and files as bytes need no request", async (_, form) => {
  const padded = new Uint8Array([0, ...(await slider(1))]).subarray(1);
  const files = { "hero.glb": padded, "./é.json": form(sliding({ file: "a.glb" })), "a.glb": await slider(2) };
  const { graph, character } = await loadGraph(form(referring("é.json".normalize("NFD"))), { files });
  expect(speedOf(graph.createInstance())).toBeCloseTo(2, 4);
  expect(new Uint8Array(character.bytes.buffer)).toEqual(await slider(1));
});

test("a file that a bundler has moved is read from its new place, with its buffers", async () => {
  const moved = pathToFileURL(join(folderOf(await slidingGltf(4, "x-1f3.gltf", "x.bin")), "x-1f3.gltf"));
  const { graph, character } = await loadGraph(sliding(), { files: { "hero.glb": moved } });
  expect([speedOf(graph.createInstance()), character.url]).toEqual([expect.closeTo(4, 4), moved.href]);
});

test("another character takes the place of the graph's own, and a graph without one says so", async () => {
  const path = join(folderOf({ "other.glb": await slider(5) }), "other.glb");
  for (const character of [path, await slider(5)]) {
    expect(speedOf((await loadGraph(sliding(), { character })).graph.createInstance())).toBeCloseTo(5, 4);
  }
  await expect(loadGraph(sliding({}, { character: undefined }))).rejects.toThrow(/no character.*`character` option/);
});

test("warnings are handed out, and errors name the graph", async () => {
  const files = { "hero.glb": await slider(1) };
  const { warnings } = await loadGraph(sliding({ events: [{ name: "late", time: 99 }] }), { files });
  expect(warnings.map(({ code }) => code)).toEqual(["event-outside-clip"]);
  const folder = folderOf({ ...files, "g.json": referring("h.json"), "h.json": referring("./g.json") });
  const error = await failureOf(loadGraph(join(folder, "g.json")));
  expect(error).toMatchObject({ file: join(folder, "g.json"), diagnostics: [{ code: "cycle" }] });
});

describe.each([
  ["g.json", "graph", /^$/],
  ["hero.glb", "character", /^ It is the "character" of http.*\/g.json.$/],
  ["legs.json", "graph", /^ http.*\/g.json names it.$/],
  ["a.gltf", "clips", /^ http.*\/legs.json names it.$/],
  ["a.bin", "buffer", /^ http.*\/a.gltf names it.$/],
])("without %s", (file, role, namer) => {
  test.each([
    [404, "gone", /answered 404 Not Found.*deployed\.(.*)/],
    [200, "<!doctype html>", /answered 200 with a web page.*index.html.*public\/\.(.*)/],
  ])("status %d is named, with the file and who wants it", async (status, page, pattern) => {
    const { url } = await serve({
      "g.json": referring("legs.json"),
      "hero.glb": await slider(1),
      "legs.json": sliding({ file: "a.gltf" }),
      ...(await slidingGltf(2, "a.gltf", "a.bin")),
      [file]: (response) => response.writeHead(status, { "content-type": "text/html" }).end(page),
    });
    const error = await failureOf(loadGraph(`${url}g.json`));
    expect(error).toBeInstanceOf(LoadError);
    expect(error).toMatchObject({
      file: url + file,
      role,
      status,
      message: expect.stringContaining(`${url + file}: `),
    });
    expect(error.message.match(pattern)[1]).toMatch(namer);
  });
});

test("a name that Vite's server cannot serve is blamed for the page that it sends", async () => {
  const fetch = async () => new Response("<p>", { headers: { "content-type": "text/html" } });
  const loading = loadGraph(sliding({}, { character: "take #2.glb" }), { url: "http://game.test/", fetch });
  await expect(loading).rejects.toThrow(/take%20%232.glb: .*# or \? in its path: rename it/);
});

test("a file past its limit is refused unread, or as soon as it passes it", async () => {
  const megabyte = Buffer.alloc(2 ** 20, " ");
  const { url } = await serve({
    "told.json": (response) => response.writeHead(200, { "content-length": 21 * 2 ** 20 }).write("{"),
    "endless.json": (response) => response.on("drain", () => response.write(megabyte)).write(megabyte),
  });
  await expect(loadGraph(`${url}told.json`)).rejects.toThrow(/told.json: .*limit of 20 MB/);
  await expect(loadGraph(`${url}endless.json`)).rejects.toThrow(/endless.json: .*limit of 20 MB/);
  const folder = folderOf({ "g.json": sliding(), "hero.glb": "" });
  truncateSync(join(folder, "hero.glb"), 513 * 2 ** 20);
  await expect(loadGraph(join(folder, "g.json"))).rejects.toThrow(/hero.glb: .*limit of 512 MB/);
});

test("references without end are refused", async () => {
  const read = () => Buffer.from(referring("deeper/g.json"));
  await expect(loadGraph("g.json", { read, character: await slider(1) })).rejects.toThrow(/limit of 32 levels/);
});

test("a signal cancels the requests, even through a fetch that ignores it", async () => {
  const controller = new AbortController();
  let passed;
  const fetch = (_, { signal }) => {
    passed = signal;
    controller.abort("left the level");
    return new Promise(() => {});
  };
  await expect(loadGraph("http://game.test/g.json", { fetch, signal: controller.signal })).rejects.toBe(
    "left the level",
  );
  expect(passed.aborted).toBe(true);
});

test("a graph from a server cannot name a file on the disk", async () => {
  const character = pathToFileURL(join(folderOf({ "hero.glb": await slider(1) }), "hero.glb")).href;
  const { url } = await serve({ "g.json": sliding({}, { character }) });
  expect(await failureOf(loadGraph(`${url}g.json`))).toMatchObject({ role: "character", status: 404 });
});

test("a graph gets the warps only if it has one", async () => {
  const { catalog } = (await loadGraph("public/samples/look-at.animgraph.json")).sources;
  expect(["look-at", "motion-warp", "foot-lock"].map((type) => catalog.has(type))).toEqual([true, false, false]);
});

test("the controllers come with a graph that needs them, even by a reference alone", async () => {
  const nodes = {
    slide: { type: "motion", attributes: { clips: [{ clip: "Slide" }] } },
    eyes: { type: "look-at", inputs: { pose: "slide.pose" } },
    output: { type: "final-output", inputs: { pose: "eyes.pose" } },
  };
  const folder = folderOf({
    "g.json": referring("part.json"),
    "hero.glb": await slider(2),
    "part.json": sliding({}, { root: { type: "blend-tree", nodes } }),
  });
  const { graph, warnings } = await loadGraph(join(folder, "g.json"));
  expect(speedOf(graph.createInstance())).toBeCloseTo(2, 4);
  expect(warnings.map(({ code }) => code)).toEqual(["bad-chain"]);
});

test("every built-in node is known to a graph that has it, and a misspelt one gets its suggestion", async () => {
  const character = await slider(1);
  const problemsOf = async (type) => {
    const document = sliding({}, { root: { type: "blend-tree", nodes: { only: { type } } } });
    const { diagnostics = [] } = await loadGraph(document, { character }).catch((error) => error);
    return diagnostics.filter(({ code }) => code === "unknown-type" || code === "needs-controllers");
  };
  for (const type of catalog.keys()) expect(await problemsOf(type), type).toEqual([]);
  expect(await problemsOf("mirorr-pose")).toMatchObject([{ code: "unknown-type", suggestion: "mirror-pose" }]);
});
