import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { start } from "./support/programs.ts";
import { buildPage, GRAPH, installGame, tarball, tool } from "./support/projects.ts";

test.describe.configure({ mode: "serial" });
let game;
test.beforeAll(() => {
  game = installGame(`@animgraph/runtime@${tarball()}`);
});

/** Notes the kernels' memory as it is made. WebGL is software here, so nothing is drawn, though all is uploaded. */
function instrument() {
  WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
    construct(Instance, args) {
      const instance = new Instance(...args);
      window.kernelMemory ??= instance.exports.memory;
      return instance;
    },
  });
  WebGL2RenderingContext.prototype.drawElements = () => {};
}

async function serve(page, args, check) {
  const server = await start(game, tool("vite"), ...args, "--host", "127.0.0.1", "--port", "0");
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  try {
    await page.goto(server.address);
    await expect.poll(async () => errors[0] ?? (await page.evaluate(() => "game" in window))).toBe(true);
    await check();
    expect(errors).toEqual([]);
  } finally {
    await server.stop();
  }
}

/** The metres that the first guard covers in a second. The sample's Run clip is made to cover 4. */
const measureSpeed = (page) =>
  page.evaluate(() => {
    const [{ position }] = window.game.guards();
    window.game.play(12);
    const before = position.z;
    window.game.play(4);
    return position.z - before;
  });

test("a React game builds with no setting and without hot reload, and plays", async ({ page }) => {
  const { sources } = buildPage(game, "react.jsx");
  expect(sources.filter((path) => /watch-graph|stamp\.js|@babylonjs/.test(path))).toEqual([]);
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await serve(page, ["preview"], async () => expect(await measureSpeed(page)).toBeCloseTo(4, 1));
  expect(requests.filter((url) => url.endsWith(".glb"))).toHaveLength(1);
});

// Only a development build has StrictMode's second render and second effect.
test("under StrictMode, 100 characters come and go with flat memory, and saves keep a character", async ({ page }) => {
  writeFileSync(
    join(game, "vite.config.js"),
    'import react from "@vitejs/plugin-react";\nexport default { plugins: [react()] };',
  );
  await page.addInitScript(instrument);
  const browser = await page.context().newCDPSession(page);
  async function measure() {
    await browser.send("HeapProfiler.collectGarbage");
    await browser.send("HeapProfiler.collectGarbage");
    const { usedSize, backingStorageSize } = await browser.send("Runtime.getHeapUsage");
    const inPage = await page.evaluate(() => ({
      kernels: window.kernelMemory.buffer.byteLength,
      ...window.game.counts(),
    }));
    return { heap: usedSize + backingStorageSize, ...inPage };
  }
  const show = (count) => page.evaluate((each) => window.game.show(each).then(() => window.game.play(1)), count);

  await serve(page, [], async () => {
    await show(0);
    const empty = await measure();
    const rounds = [];
    for (let round = 0; round < 8; round++) {
      await show(100);
      const full = await measure();
      await page.evaluate(() => {
        (window.gone ??= []).push(...window.game.guards().map(({ userData }) => new WeakRef(userData.instance)));
      });
      await show(0);
      // React keeps the tree before the last.
      await show(0);
      rounds.push({ full, after: await measure() });
    }
    // The heap holds compiled code too, which grows in the first rounds.
    const [warm, last] = [rounds[3], rounds.at(-1)];
    console.log("Heap after each round, in kB:", ...rounds.map(({ after }) => Math.round(after.heap / 1000)));
    expect(await page.evaluate(() => [window.gone.length, window.gone.filter((each) => each.deref()).length])).toEqual([
      800, 0,
    ]);
    expect(last.full.textures).toBe(empty.textures + 100);
    expect(last.after).toEqual({ ...empty, heap: last.after.heap, kernels: rounds[0].after.kernels });
    // Four more rounds, of 400 characters in all, keep less than what 10 live ones take.
    expect(last.after.heap - warm.after.heap).toBeLessThan((last.full.heap - last.after.heap) / 10);

    await show(1);
    expect(await measureSpeed(page)).toBeCloseTo(4, 1);
    await page.evaluate(() => (window.first = window.game.guards()[0].userData.instance));
    const edit = (file, from, to) =>
      writeFileSync(join(game, file), readFileSync(join(game, file), "utf8").replace(from, to));
    edit("react-guard.jsx", '"speed", 4', '"speed", 1.4');
    await expect.poll(() => page.evaluate(() => (window.game.play(1), window.first.get("speed")))).toBeCloseTo(1.4, 5);
    edit(GRAPH, /"parameters": \{/, '$& "mood": { "type": "float" },');
    await expect.poll(() => page.evaluate(() => window.first.graph.parameters.has("mood"))).toBe(true);
    expect(await measureSpeed(page)).toBeCloseTo(1.4, 1);
  });
});
