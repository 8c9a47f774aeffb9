import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { attempt, run, start } from "./support/programs.ts";
import { buildPage, GRAPH, gitUrl, installGame, manifest, tarball, tool } from "./support/projects.ts";

const ALIAS = "@animgraph/runtime";
const routes = { "npm pack": tarball, "a git URL": gitUrl };
const evalLine = ["eval", GRAPH, "--set", "speed=4", "--frames", "300", "--last"];

/** Builds a page and opens it. The sample's Run clip is made to cover 4 m a second. */
async function openBuilt(page, game, script, check) {
  const built = buildPage(game, script);
  expect(
    built.sources.filter((path) =>
      /\/(react|react-dom|@gltf-transform)\/|\/(stop)?watch|\/cast\.js|stamp\.js/.test(path),
    ),
  ).toEqual([]);
  const server = await start(game, tool("vite"), "preview", "--host", "127.0.0.1", "--port", "0");
  const [errors, requests] = [[], []];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("request", (request) => requests.push(request.url()));
  try {
    await page.goto(server.address);
    await check(built, errors);
    expect(errors).toEqual([]);
    expect(requests.filter((url) => url.endsWith(".glb"))).toHaveLength(1);
  } finally {
    await server.stop();
  }
}

async function expectGamePlays(page, game, script, engine) {
  await openBuilt(page, game, script, async ({ stderr, sources }, errors) => {
    // The engines are large enough for Vite to advise splitting them, which is its only note.
    expect(stderr.replace(/^.*\n?.*Some chunks are larger.*(\n- .*)+/m, "").trim()).toBe("");
    const engines = sources.flatMap((path) => /node_modules\/(three|@babylonjs)\//.exec(path)?.[1] ?? []);
    expect([...new Set(engines)]).toEqual([engine]);
    await expect.poll(async () => errors[0] ?? (await page.evaluate(() => "play" in window))).toBe(true);
    await page.evaluate(() => window.play(4, 300));
    const { metres, lit } = await page.evaluate(() => window.play(4, 120));
    await page.screenshot({ path: test.info().outputPath("game.png") });
    expect(metres).toBeCloseTo(8, 1);
    expect(lit).toBeGreaterThan(0.02);
    expect(lit).toBeLessThan(0.3);
  });
}

for (const [route, source] of Object.entries(routes)) {
  for (const name of [manifest.name, ALIAS]) {
    test.describe(`installed from ${route} as ${name}`, () => {
      test.describe.configure({ mode: "serial" });
      let game;
      const animgraph = () => join(game, "node_modules/.bin/animgraph");
      test.beforeAll(() => {
        game = installGame(name === ALIAS ? `${ALIAS}@${source()}` : source(), name);
      });

      test("it brings a licence and six small libraries, and no engine", () => {
        const { packages } = JSON.parse(readFileSync(join(game, "package-lock.json"), "utf8"));
        const wanted = [
          name,
          "@exodus/bytes",
          "delaunator",
          "jsonc-parser",
          "meshoptimizer",
          "robust-predicates",
          "vlq",
        ];
        expect(new Set(Object.keys(packages))).toEqual(new Set(["", ...wanted.map((each) => `node_modules/${each}`)]));
        expect(existsSync(join(game, "node_modules", name, "LICENSE"))).toBe(true);
      });

      test("eval runs, and Node loads the same graph", () => {
        const { rootMotion } = JSON.parse(run(game, animgraph(), ...evalLine).stdout);
        expect(rootMotion.t[2] * 60).toBeCloseTo(4, 1);
        const script = `import { loadGraph } from "${name}/load";
          console.log([...(await loadGraph("${GRAPH}")).graph.parameters.keys()].join());`;
        expect(run(game, process.execPath, "--input-type=module", "--eval", script).stdout).toBe("speed,wave\n");
      });

      test("types catches a misspelt parameter", () => {
        const declarations = run(game, animgraph(), "types", GRAPH).stdout;
        writeFileSync(join(game, "names.d.ts"), declarations.replaceAll(ALIAS, name));
        const typed = `import { loadGraph, watchGraph } from "${name}/load";
          import type { Names } from "./names.js";
          const load = Math.random() < 0.5 ? watchGraph : loadGraph;
          const hero = (await load<Names>("", { watch: { interval: 1 } })).graph.createInstance();
          hero.set("speed", 1);
          hero.set("sped", 1);`;
        writeFileSync(join(game, "typed.ts"), typed);
        const { stdout } = attempt(game, tool("tsc"), "--noEmit", "--strict", "--module", "nodenext", "typed.ts");
        expect(stdout).toMatch(/^typed.ts\(6,\d+\): error .*"sped".*\n$/);
      });

      test("edit serves the editor with the graph open", async ({ page }) => {
        const server = await start(game, animgraph(), "edit", GRAPH, "--port", "0");
        try {
          await page.setViewportSize({ width: 1280, height: 720 });
          writeFileSync(
            join(game, GRAPH),
            readFileSync(join(game, GRAPH), "utf8").replaceAll("Smooth Speed", "On Disk"),
          );
          await page.goto(server.address);
          await expect(page.locator(".react-flow__node", { hasText: "On Disk" })).toBeVisible();
        } finally {
          await server.stop();
        }
      });

      test("a three.js game builds with no setting, and plays", ({ page }) =>
        expectGamePlays(page, game, "three.js", "three"));

      // These depend on the files alone, which are the same by every route.
      if (source !== tarball || name !== ALIAS) return;

      test("a Babylon.js game builds with no setting, and plays", ({ page }) =>
        expectGamePlays(page, game, "babylon.js", "@babylonjs"));

      test("a Babylon.js game starts Havok, and its ragdoll falls and gets up", ({ page }) =>
        openBuilt(page, game, "havok.js", async (_, errors) => {
          await expect.poll(async () => errors[0] ?? (await page.evaluate(() => "knockOver" in window))).toBe(true);
          const { head, isFaceUp } = await page.evaluate(() => window.knockOver());
          await page.screenshot({ path: test.info().outputPath("fallen.png") });
          expect(isFaceUp).toBe(true);
          expect(head).toBeGreaterThan(0);
          expect(head).toBeLessThan(0.4);
          expect(await page.evaluate(() => window.getUp())).toBeGreaterThan(1.4);
        }));

      test("a Web Worker builds with no warning, and gives the pose that Node does", ({ page }) =>
        openBuilt(page, game, "worker-page.js", async ({ stderr, sources }) => {
          expect(stderr).toBe("");
          expect(sources.filter((path) => /node_modules\/(three|@babylonjs)\//.test(path))).toEqual([]);
          const { speed, pose } = await page.evaluate(() => window.answer);
          expect(speed).toBeCloseTo(4, 1);
          const { joints } = JSON.parse(run(game, animgraph(), ...evalLine).stdout);
          expect(pose).toEqual(joints.flatMap(({ t, r, s }) => [...t, ...r, ...s]).map((x) => expect.closeTo(x, 5)));
        }));
    });
  }
}
