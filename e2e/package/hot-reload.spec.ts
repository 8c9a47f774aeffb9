import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { start } from "./support/programs.ts";
import { installGame, pageOf, tarball, tool } from "./support/projects.ts";
import { slidingModel } from "./support/sliding-model.ts";

const PART = "parts/légs & 100%.animgraph.json";
const header = { format: "animgraph", version: 1, character: "hero.glb" };

function main(mood) {
  const nodes = { rest: { type: "bind-pose" }, move: { type: "reference", attributes: { animGraph: PART } } };
  const transitions = [{ from: "rest", to: "move", duration: 0, conditions: [{ type: "parameter", parameter: "go" }] }];
  const parameters = { go: { type: "trigger" }, mood: { type: "float", default: mood } };
  return JSON.stringify({ ...header, parameters, root: { type: "state-machine", entry: "rest", nodes, transitions } });
}

function part(file) {
  const nodes = { slide: { type: "motion", attributes: { clips: [{ clip: "Slide" }] } } };
  return JSON.stringify({
    ...header,
    clips: { Slide: { file } },
    root: { type: "state-machine", entry: "slide", nodes },
  });
}

test("under Vite, files saved in public/ reach the running characters without a reload", async ({ page }) => {
  const game = installGame(`@animgraph/runtime@${tarball()}`);
  const save = (path, contents) => writeFileSync(join(game, "public", path), contents);
  mkdirSync(join(game, "public/parts"));
  save("hero graph.animgraph.json", main(1));
  save(PART, part("a.glb"));
  save("hero.glb", await slidingModel(0));
  save("parts/a.glb", await slidingModel(1));
  writeFileSync(join(game, "index.html"), pageOf("hot.js"));
  const server = await start(game, tool("vite"), "--host", "127.0.0.1", "--port", "0");
  const logs = [];
  page.on("console", (message) => logs.push(message.text()));
  page.on("pageerror", (error) => logs.push(error.message));
  const logged = () => logs.join("\n");
  /** Each character's clip is at a known time, so its hips are that times the clip's speed from the origin. */
  const shown = () =>
    page.evaluate(() =>
      window.game.heroes.map((hero) => {
        hero.update(0);
        return [hero.states[0], hero.get("mood"), Number(hero.localPose()[0].toFixed(3))];
      }),
    );
  const at = (speed) => [
    ["move/slide", 7, 2 * speed],
    ["move/slide", 1, 3 * speed],
  ];

  try {
    await page.goto(server.address);
    await page.waitForFunction(() => window.game);
    await page.evaluate(() => {
      window.game.heroes[0].set("mood", 7);
      for (const [index, hero] of window.game.heroes.entries()) {
        hero.set("go", true);
        hero.update(0);
        hero.update(2 + index);
      }
    });
    expect(await shown()).toEqual(at(1));

    await test.step("a clip file", async () => {
      save("parts/a.glb", await slidingModel(2));
      await expect.poll(shown).toEqual(at(2));
    });
    await test.step("a referenced graph that names a file which is not there yet", async () => {
      save(PART, part("b.glb"));
      await expect.poll(logged).toMatch(/plays on.\n.*parts\/b.glb: .*index.html.*100%25.animgraph.json names it/);
      expect(await shown()).toEqual(at(2));
      save("parts/b.glb", await slidingModel(3));
      await expect.poll(shown).toEqual(at(3));
    });
    await test.step("a broken graph, and then many saves in a row", async () => {
      save("hero graph.animgraph.json", main(1).replace("bind-pose", "bind-pos"));
      await expect.poll(logged).toMatch(/root.nodes.rest.type: .*Did you mean "bind-pose"/);
      expect(await shown()).toEqual(at(3));
      for (let mood = 20; mood <= 40; mood++) {
        save("hero graph.animgraph.json", main(mood));
        await shown();
      }
      await expect.poll(() => page.evaluate(() => window.game.graph.createInstance().get("mood"))).toBe(40);
      expect(await shown()).toEqual(at(3));
    });
    expect(server.output()).not.toMatch(/warn|error|page reload/i);
  } finally {
    await server.stop();
  }
});
