import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { dirname, join } from "node:path";
import { NodeIO } from "@gltf-transform/core";
import { expect, test } from "@playwright/test";
import { attempt, run, start } from "./support/programs.ts";
import { installGame, pageOf, tarball, tool } from "./support/projects.ts";
import { slidingModel } from "./support/sliding-model.ts";

// Vite's root is web/, and it may serve nothing outside that. The package is installed under its own name.
const GRAPH = "web/hero.animgraph.json";
const TYPES = "web/hero.animgraph.d.ts";
const PART = "art/légs #1 & 100%.animgraph.json";
const LOCAL = ["--host", "127.0.0.1", "--port", "0"];
const header = { format: "animgraph", version: 1 };

const CONFIG = `import animgraph from "animgraph/vite";
export default {
  root: "web",
  server: { fs: { allow: [".", "../node_modules"] } },
  plugins: [animgraph({ error: 0.1, nodes: ["still.ts"] })],
};`;
const NODE = `import { defineNode } from "animgraph";
export const nodes = [defineNode({
  type: "still", name: "Still", tab: "Math", help: "Does nothing.", attributes: {},
  ports: { inputs: {}, outputs: {} }, build: () => ({}),
})];`;
const MAIN = `import { load } from "./hero.animgraph";
const { graph, character } = await load();
const hero = graph.createInstance();
hero.set("mood", 7);
hero.update(0);
hero.update(2);
Object.assign(window, { hero, character });`;
const WORKER = `import { load } from "./hero.animgraph";
load().then(({ graph }) => postMessage(graph.createInstance().get("mood")));`;

function hero(parameter = "mood") {
  const nodes = {
    move: { type: "reference", attributes: { animGraph: `../${PART}` } },
    spare: { type: "blend-tree", nodes: { still: { type: "still" }, out: { type: "final-output" } } },
  };
  const parameters = { mood: { type: "float", default: 3 }, [parameter]: { type: "float", default: 3 } };
  const root = { type: "state-machine", entry: "move", nodes };
  return JSON.stringify({ ...header, character: "../art/hero.gltf", parameters, root });
}

function part(file) {
  const nodes = { slide: { type: "motion", attributes: { clips: [{ clip: "Slide" }] } } };
  return JSON.stringify({
    ...header,
    clips: { Slide: { file } },
    root: { type: "state-machine", entry: "slide", nodes },
  });
}

let game;
function save(path, contents) {
  mkdirSync(dirname(join(game, path)), { recursive: true });
  writeFileSync(join(game, path), contents);
}
const read = (path) => readFileSync(join(game, path), "utf8");

/** The hero is two seconds into its clip, so its hips are twice the clip's speed from the origin. */
const shown = (page) =>
  page.evaluate(() => {
    window.hero?.update(0);
    return window.hero && { mood: window.hero.get("mood"), x: Number(window.hero.localPose()[0].toFixed(3)) };
  });

test.beforeAll(() => {
  game = installGame(tarball(), "animgraph");
});

test.beforeEach(async () => {
  for (const folder of ["web", "art"]) rmSync(join(game, folder), { recursive: true, force: true });
  save("vite.config.ts", CONFIG);
  save("web/index.html", pageOf("main.ts"));
  save("web/main.ts", MAIN);
  save("web/still.ts", NODE);
  save(GRAPH, hero());
  save(PART, part("a.glb"));
  save("art/a.glb", await slidingModel(1));
  save("art/notes.txt", "No graph names this file.");
  const io = new NodeIO();
  const model = await io.readBinary(await slidingModel(0));
  model
    .createTexture()
    .setURI("skin.png")
    .setMimeType("image/png")
    .setImage(Buffer.from("\x89PNG\r\n\x1a\n", "latin1"));
  await io.write(join(game, "art/hero.gltf"), model);
});

test("a build plays the packed graph under any base, in the page and in a worker", async ({ page }) => {
  save("web/worker.js", WORKER);
  const startWorker = `new Worker(new URL("./worker.js", import.meta.url), { type: "module" })`;
  save("web/main.ts", `${MAIN}\n${startWorker}.onmessage = ({ data }) => (document.title = data);`);
  for (const [base, served] of [
    ["/games/hero/", "/games/hero/"],
    ["./", "/any/where/"],
  ]) {
    run(game, tool("vite"), "build", "--base", base);
    const shipped = readdirSync(join(game, "web/dist/assets")).filter((name) => !name.endsWith(".js"));
    expect(shipped.map((name) => name.replace(/-[\da-f]{8}\./, ".")).sort()).toEqual([
      "hero.animgraph.json",
      "hero.clips",
      "hero.glb",
      "legs-1-100.animgraph.json",
    ]);
    const server = await start(game, tool("vite"), "preview", "--base", served, ...LOCAL);
    try {
      await page.goto(server.address);
      await expect.poll(() => shown(page)).toEqual({ mood: 7, x: 2 });
      await expect(page).toHaveTitle("3");
    } finally {
      await server.stop();
    }
  }
});

test("a build writes types that catch a misspelt name, and never over the user's own file", () => {
  run(game, tool("vite"), "build");
  save("web/main.ts", `${MAIN}\nhero.set("mod", 1);`);
  const flags = ["--noEmit", "--strict", "--skipLibCheck", "--module", "preserve", "--target", "es2023"];
  save("wrong.config.ts", CONFIG.replace("0.1", '"0.1"'));
  const { stdout } = attempt(game, tool("tsc"), ...flags, "web/main.ts", "vite.config.ts", "wrong.config.ts");
  expect(stdout.trim().split("\n")).toEqual([
    expect.stringMatching(/^web\/main.ts\(8,.*"mod"/),
    expect.stringMatching(/^wrong.config.ts\(5,.*'string'.*'number'/),
  ]);

  save(TYPES, "export type Mine = 1;");
  const { status, stderr } = attempt(game, tool("vite"), "build");
  expect([status, read(TYPES)]).toEqual([1, "export type Mine = 1;"]);
  expect(stderr).toMatch(/hero.animgraph.d.ts: error: It holds code that AnimGraph did not write/);
});

test("a build fails with the file and the place of an error", () => {
  save(GRAPH, hero().replace('"reference"', '"referenc"'));
  const { status, stderr } = attempt(game, tool("vite"), "build");
  expect(status).toBe(1);
  expect(stderr).toMatch(/web\/hero.animgraph.json: error: root.nodes.move.type: .*Did you mean "reference"/);
});

test("a server's build plays the graph in Node, without the sources", () => {
  save(
    "web/server.ts",
    MAIN.replace(/Object.assign.*/, 'console.log(hero.get("mood"), hero.localPose()[0].toFixed(3));'),
  );
  run(game, tool("vite"), "build", "--ssr", "server.ts");
  for (const source of [GRAPH, "art"]) rmSync(join(game, source), { recursive: true });
  expect(run(game, process.execPath, "web/dist/server.js").stdout).toBe("7 2.000\n");
});

test("in development, saves reach the running character and the types", async ({ page, request }) => {
  save(GRAPH, "{");
  const server = await start(game, tool("vite"), "--base", "/play/", ...LOCAL);
  const overlay = page.locator("vite-error-overlay .message-body");
  try {
    await test.step("a graph that is broken at first starts the game once it is fixed", async () => {
      await page.goto(server.address);
      await expect(overlay).toContainText("web/hero.animgraph.json: error:");
      save(GRAPH, hero());
      await expect.poll(() => shown(page).catch(() => "reloading")).toEqual({ mood: 7, x: 2 });
      // A reload of the page would set it back to 7.
      await page.evaluate(() => window.hero.set("mood", 9));
    });
    await test.step("a clip file outside the root", async () => {
      save("art/a.glb", await slidingModel(2));
      await expect.poll(() => shown(page)).toEqual({ mood: 9, x: 4 });
    });
    await test.step("a file that is not there yet", async () => {
      save(PART, part("b.glb"));
      await expect(overlay).toContainText(/art\/b.glb: error: .*no such file/);
      expect(await shown(page)).toEqual({ mood: 9, x: 4 });
      save("art/b.glb", await slidingModel(3));
      await expect.poll(() => shown(page)).toEqual({ mood: 9, x: 6 });
      await expect(overlay).toHaveCount(0);
    });
    await test.step("a broken graph, and then a new parameter", async () => {
      save(GRAPH, hero().replace('"reference"', '"referenc"'));
      await expect(overlay).toContainText("web/hero.animgraph.json: error: root.nodes.move.type:");
      expect(read(TYPES)).not.toContain("anger");
      save(GRAPH, hero("anger"));
      await page.waitForFunction(() => window.hero.graph.parameters.has("anger"));
      expect(read(TYPES)).toContain('"anger": number;');
      expect(await shown(page)).toEqual({ mood: 9, x: 6 });
      await expect(overlay).toHaveCount(0);
    });
    await test.step("only the graph's own files are served", async () => {
      const character = await page.evaluate(() => window.character.url);
      const statusOf = async (path) => (await request.get(new URL(path, character).href)).status();
      expect(await statusOf("skin.png")).toBe(200);
      for (const path of ["notes.txt", "a.glb", "..%2Fpackage.json", "../package.json", "%"])
        expect(await statusOf(path), path).toBe(404);
      expect(await statusOf(`/play/@fs${game}/art/notes.txt`)).toBe(403);
      const foreign = await new Promise((done) => get(character, { headers: { host: "other.invalid" } }, done));
      expect(foreign.resume().statusCode).toBe(403);

      save("art/.env", "KEY=1");
      save("art/hero.gltf", read("art/hero.gltf").replace("skin.png", ".env"));
      await expect.poll(() => statusOf(".env")).toBe(403);
    });
  } finally {
    await server.stop();
  }
});
