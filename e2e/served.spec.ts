import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { NodeIO } from "@gltf-transform/core";
import { gainModule } from "../src/cli/testing/custom-nodes.ts";
import { expect, writeTestFile } from "./support/fixtures.ts";
import { downloadBy, saveState } from "./support/projects.ts";
import { PROP_FBX } from "./support/prop-fbx.ts";
import { GRAPH, heroGraph, mannequin, test } from "./support/served.ts";

test.use({ webgl: false });

/** The mannequin, with its Walk under another name. */
async function withWalkAs(name) {
  const model = await new NodeIO().readBinary(mannequin);
  model
    .getRoot()
    .listAnimations()
    .find((each) => each.getName() === "Walk")
    .setName(name);
  return model;
}

test("edits outlast a reload and are saved, and changes on disk load or ask", async ({ page, game }) => {
  const { user } = game;
  await game.open();
  await expect(saveState(page, "Saved to file")).toBeVisible();
  await expect(user.problems).toContainText("No problems");
  await expect(user.inspector).toContainText("hero.glb");

  await user.type(game.scale, 2);
  await expect(saveState(page, "Unsaved edits")).toBeVisible();
  await page.keyboard.press("ControlOrMeta+z");
  await expect(saveState(page, "Saved to file")).toBeVisible();
  await user.type(game.scale, 2);
  await game.stored();
  await page.reload();
  await expect(game.scale).toHaveValue("2");
  await expect(saveState(page, "Unsaved edits")).toBeVisible();
  expect(game.read()).toBe(heroGraph());
  await game.save();
  await expect(saveState(page, "Saved to file")).toBeVisible();
  expect(JSON.parse(game.read())).toMatchObject({ scale: 2, character: "../models/hero.glb" });
  expect(readdirSync(game.path("graphs"))).toEqual(["hero.animgraph.json"]);

  game.replace(GRAPH, heroGraph({ scale: 3 }));
  await expect(game.scale).toHaveValue("3");
  await expect(saveState(page, "Saved to file")).toBeVisible();

  await user.type(game.scale, 4);
  game.replace(GRAPH, heroGraph({ scale: 5 }));
  await game.answer("hero.animgraph.json changed on disk", "Keep my edits");
  await expect(game.scale).toHaveValue("4");
  await game.save();
  await game.answer("hero.animgraph.json is newer on disk", "Cancel");
  expect(game.read()).toBe(heroGraph({ scale: 5 }));
  await saveState(page, "Changed on disk").click();
  await game.answer("changed on disk", "Reload");
  await expect(game.scale).toHaveValue("5");
  await page.keyboard.press("ControlOrMeta+z");
  await expect(game.scale).toHaveValue("4");

  game.write({ [GRAPH]: heroGraph({ scale: 6 }) });
  await game.answer("changed on disk", "Keep my edits");
  await game.save();
  await game.answer("is newer on disk", "Overwrite");
  await expect(saveState(page, "Saved to file")).toBeVisible();
  expect(JSON.parse(game.read()).scale).toBe(4);
});

test("a reload straight after a save brings no older edits back", async ({ page, game }) => {
  await page.clock.install();
  await game.open();
  await game.user.type(game.scale, 2);
  await game.stored();

  // With the clock held, autosave's turn never comes.
  await page.clock.pauseAt(Date.now() + 600_000);
  await game.user.type(game.scale, 3);
  await game.save();
  await expect(saveState(page, "Saved to file")).toBeVisible();
  const mayLeave = await page.evaluate(() => dispatchEvent(new Event("beforeunload", { cancelable: true })));
  expect(mayLeave).toBe(true);

  await page.clock.resume();
  await page.reload();
  await expect(game.scale).toHaveValue("3");
  await expect(saveState(page, "Saved to file")).toBeVisible();
});

test("a character, its buffer, a clip file and a referenced graph come from disk and follow it", async ({
  page,
  game,
}) => {
  const { user } = game;
  const writeHero = async (walk) => new NodeIO().write(game.path("models/hero.gltf"), await withWalkAs(walk));
  const inner = (animation) => {
    const nodes = {
      clip: { type: "motion", attributes: { clips: [{ clip: "move" }] } },
      end: { type: "final-output", inputs: { pose: "clip.pose" } },
    };
    const clips = { move: { file: "../../models/hero.glb", animation } };
    return JSON.stringify({ format: "animgraph", version: 1, clips, root: { type: "blend-tree", nodes } });
  };
  const outer = JSON.parse(heroGraph({ character: "../models/hero.gltf" }));
  outer.root.nodes.part = { type: "reference", attributes: { animGraph: "parts/inner.animgraph.json" } };
  await writeHero("Walk");
  game.write({ [GRAPH]: JSON.stringify(outer), "graphs/parts/inner.animgraph.json": inner("Run") });
  await game.open();
  await expect(user.problems).toContainText("No problems");

  game.replace("graphs/parts/inner.animgraph.json", inner("Stroll"));
  await expect(user.problems).toContainText('"Stroll"');
  game.replace("models/hero.glb", await new NodeIO().writeBinary(await withWalkAs("Stroll")));
  await expect(user.problems).toContainText("No problems");
  game.replace("models/hero.bin", "cut short");
  await expect(page.getByRole("alert")).toContainText("Could not open hero.gltf");
  await writeHero("Amble");
  await expect(page.getByRole("alert")).toHaveCount(0);
  await expect(user.problems).toContainText('"Walk"');
  await expect(user.inspector).toContainText("hero.gltf");

  await user.type(game.scale, 2);
  await writeHero("Walk");
  await game.answer("hero.gltf changed on disk", "Reload");
  await expect(user.problems).toContainText("No problems");
  await expect(game.scale).toHaveValue("2");
});

test("a new graph is saved with its dropped character, and asks before replacing a different file", async ({
  page,
  game,
}) => {
  await game.open("new/knight.animgraph.json --port 0");
  await expect(saveState(page, "Not on disk")).toBeVisible();
  expect(existsSync(game.path("new"))).toBe(false);
  await game.save();
  await expect(saveState(page, "Saved to file")).toBeVisible();
  expect(readdirSync(game.path("new"))).toEqual(["knight.animgraph.json", "mannequin.glb"]);

  game.write({ "new/knight.glb": "another knight" });
  await game.editor.dropFiles(writeTestFile("knight.glb", mannequin));
  await expect(saveState(page, "Unsaved edits")).toBeVisible();
  await game.save();
  await game.answer("Overwrite knight.glb?", "Cancel");
  expect(game.read("new/knight.glb")).toBe("another knight");
  await game.save();
  await game.answer("Overwrite knight.glb?", "Overwrite");
  await expect(saveState(page, "Saved to file")).toBeVisible();
  expect(readFileSync(game.path("new/knight.glb")).equals(mannequin)).toBe(true);
  expect(JSON.parse(game.read("new/knight.animgraph.json")).character).toBe("knight.glb");

  await game.editor.dropFiles(writeTestFile("prop.fbx", PROP_FBX));
  await expect(game.user.inspector).toContainText("prop.glb");
  await game.save();
  await expect(saveState(page, "Saved to file")).toBeVisible();
  expect(game.read("new/prop.glb")).toMatch(/^glTF/);

  await game.user.menu("File", "New State Machine");
  await game.user.type(game.scale, 2);
  await game.stored();
  await page.reload();
  await expect(game.scale).toHaveValue("2");
  await game.save();
  await game.answer("Save this graph as knight.animgraph.json?", "Replace the file");
  await expect(saveState(page, "Saved to file")).toBeVisible();
  expect(JSON.parse(game.read("new/knight.animgraph.json")).root.type).toBe("state-machine");
});

test("a new export on disk tells of its animations, and Undo leaves it as the disk has it", async ({ page, game }) => {
  await game.open();
  await game.user.type(game.scale, 2);
  await game.save();
  await expect(saveState(page, "Saved to file")).toBeVisible();
  game.replace("models/hero.glb", await new NodeIO().writeBinary(await withWalkAs("Stroll")));
  await expect(page.getByText("hero.glb has 1 new animation: Stroll.")).toBeVisible();
  await page.keyboard.press("ControlOrMeta+z");
  await expect(game.scale).toHaveValue("1");
  await page.getByRole("tab", { name: "Clips" }).click();
  await expect(page.getByRole("button", { name: "Stroll", exact: true })).toBeVisible();
});

test("a broken graph is explained, is not saved over unasked, and loads once it is fixed", async ({ page, game }) => {
  const broken = heroGraph().replace('"version": 1,', '"version": 1');
  game.write({ [GRAPH]: broken });
  await game.open();
  await expect(page.getByRole("alert")).toContainText(/hero.animgraph.json on disk cannot be opened.*line \d/i);
  await expect(saveState(page, "Broken on disk")).toBeVisible();
  await game.save();
  await game.answer("is broken on disk", "Cancel");
  expect(game.read()).toBe(broken);

  game.replace(GRAPH, `// Tuned by hand.\n${heroGraph({ scale: 3 })}`);
  await expect(game.scale).toHaveValue("3");
  await expect(page.getByRole("alert")).toBeHidden();
  await game.user.type(game.scale, 2);
  await game.save();
  await game.answer("has comments", "Cancel");
  expect(game.read()).toContain("Tuned by hand");

  rmSync(game.path(GRAPH));
  await expect(saveState(page, "Not on disk")).toBeVisible();
  await game.save();
  await expect(saveState(page, "Saved to file")).toBeVisible();
  expect(JSON.parse(game.read()).scale).toBe(2);
});

test.describe("with a server in trouble", () => {
  test.use({ expectedError: /Failed to load resource/ });

  test("a failed write and a stopped server lose neither the file nor the edit", async ({ page, game }) => {
    const { address, stop } = await game.open(`${GRAPH} --port 0`, { fullDisk: true });
    await game.user.type(game.scale, 2);
    await game.save();
    await expect(page.getByRole("alert")).toContainText("Could not save hero.animgraph.json");
    await expect(saveState(page, "Not saved")).toBeVisible();
    await expect(game.scale).toHaveValue("2");
    expect(game.read()).toBe(heroGraph());
    await page.getByRole("alert").getByRole("button", { name: "Dismiss" }).click();

    await stop();
    await expect(saveState(page, "Server stopped")).toBeVisible();
    await game.user.type(game.scale, 3);
    const { bytes } = await downloadBy(page, () => page.getByRole("button", { name: "Download the graph" }).click());
    expect(JSON.parse(bytes.toString()).scale).toBe(3);

    await game.stored();
    await game.open(`${GRAPH} --port ${address.port}`);
    await expect(game.scale).toHaveValue("3");
    await game.save();
    await expect(saveState(page, "Saved to file")).toBeVisible();
    expect(JSON.parse(game.read()).scale).toBe(3);
  });
});

test("a custom node is placed, edited, played and saved, and is kept whole without its module", async ({
  page,
  game,
}) => {
  const { user } = game;
  game.write(gainModule);
  await game.open(`${GRAPH} --port 0 --nodes nodes/gain.ts`);
  await user.addNode("Math", "Gain", [0.35, 0.75]);
  await user.wire(["Parameters", "speed"], ["Gain", "Value"]);
  await user.title("Gain").click();
  await user.setNumber(user.inspector, "Factor", 3);
  await user.wire(["Gain", "Result"], ["Gait", "Lerp"]);
  await game.editor.setParameter("speed", 0.5);
  await game.editor.step();
  await expect(user.node("Gain")).toContainText(String(0.5 * 3 + 0.25));
  await game.save();
  await expect(saveState(page, "Saved to file")).toBeVisible();
  const saved = JSON.parse(game.read());
  expect(saved.root.nodes.Gain).toEqual({
    type: "gain",
    attributes: { factor: 3 },
    inputs: { value: "Parameters.speed" },
  });

  game.write({ "nodes/maths.ts": 'export function amplify() { throw new Error("Out of tune."); }' });
  await page.reload();
  await expect(page.getByRole("alert")).toContainText(/Gain failed in its measure step.*Out of tune/);

  await game.open();
  await expect(user.problems).toContainText(/no node type "gain".*--nodes/);
  await user.type(game.scale, 2);
  await game.save();
  await expect(saveState(page, "Saved to file")).toBeVisible();
  expect(JSON.parse(game.read())).toEqual({ ...saved, scale: 2 });
});
