import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Matrix4, Quaternion, Vector3 } from "three";
import { gainModule } from "../src/cli/testing/custom-nodes.ts";
import { evalJoints } from "./support/eval.ts";
import { expect, MANNEQUIN, SAMPLE_GRAPH, writeTestFile } from "./support/fixtures.ts";
import { Gestures } from "./support/gestures.ts";
import { downloadBy } from "./support/projects.ts";
import { GRAPH, test } from "./support/served.ts";
import { walkToRun } from "./support/walk-to-run.ts";

test.use({ webgl: false });

const dialogOf = (page) => page.getByRole("dialog", { name: "Export for a Game" });
const button = (page, name) => dialogOf(page).getByRole("button", { name, exact: true });

async function downloadAndUnzip(page) {
  const zip = await downloadBy(page, () => button(page, "Download Zip").click());
  const folder = test.info().outputPath("game");
  execFileSync("unzip", ["-q", zip.path, "-d", folder]);
  return { zip: zip.path, folder, files: readdirSync(folder).map((name) => join(folder, name)) };
}

/** Where each of the mannequin's joints is in the model, in metres, by glTF's rule for a node's transform. */
function positions(graph: string, options) {
  const glb = readFileSync(MANNEQUIN);
  const { nodes } = JSON.parse(glb.toString("utf8", 20, 20 + glb.readUInt32LE(12)));
  const joints = new Map(evalJoints(graph, options).map((joint) => [joint.name, joint]));
  function matrixOf(name) {
    if (!joints.has(name)) return new Matrix4();
    const { t, r, s } = joints.get(name);
    const parent = nodes.find(({ children = [] }) => children.some((child) => nodes[child].name === name));
    const local = new Matrix4().compose(new Vector3(...t), new Quaternion(...r), new Vector3(...s));
    return matrixOf(parent?.name).multiply(local);
  }
  return new Map([...joints.keys()].map((name) => [name, new Vector3().setFromMatrixPosition(matrixOf(name))]));
}

test("a sample is packed to the chosen error, plays as before, and is refused for editing", async ({
  page,
  editor,
}) => {
  const document = await editor.document();
  await page.getByRole("button", { name: "Export…" }).click();
  await page.getByRole("button", { name: "Export for a Game…" }).click();
  const error = dialogOf(page).getByRole("textbox", { name: "Allowed error" });
  await expect(error).toHaveValue("1");
  await expect(error).toBeFocused();
  await page.keyboard.type("0");
  await expect(error).toHaveAccessibleDescription(/from 0.01 to 100/);
  await expect(button(page, "Pack")).toBeDisabled();
  await page.keyboard.type(",2\n");
  const worst = await dialogOf(page)
    .getByText(/^[\d.]+ mm$/)
    .textContent();
  expect(parseFloat(worst)).toBeLessThanOrEqual(0.2);
  const shown = await dialogOf(page).getByRole("row", { name: "Uncompressed" }).getByRole("cell").allTextContents();
  const { zip, folder, files } = await downloadAndUnzip(page);
  await expect(page.getByRole("button", { name: "Export…" })).toBeFocused();
  const size = files.reduce((sum, file) => sum + readFileSync(file).length, 0);
  expect(shown[1]).toBe(`${Number((size / 1000).toPrecision(3))} kB`);
  expect(size).toBeLessThan(readFileSync(MANNEQUIN).length);

  const options = { frames: 40, set: { speed: 1.5 } };
  const packed = positions(join(folder, "locomotion.animgraph.json"), options);
  const errors = [...positions(SAMPLE_GRAPH, options)].map(([name, at]) => 1000 * at.distanceTo(packed.get(name)));
  expect(Math.max(...errors)).toBeGreaterThan(0);
  expect(Math.max(...errors)).toBeLessThanOrEqual(0.2);

  for (const [title, dropped] of Object.entries({ "locomotion-game.zip": [zip], ".clips": files })) {
    await editor.dropFiles(...dropped);
    await expect(page.getByRole("alert").filter({ hasText: title })).toContainText(
      "locomotion.animgraph.json is packed for a game, and is not for editing.",
    );
    await editor.ready();
    expect(await editor.document()).toEqual(document);
  }
});

test("missing files and errors are named, and closing the dialog stops the worker", async ({ page, editor }) => {
  const user = new Gestures(page);
  const graph = { ...walkToRun(), clips: { Wave: { file: "moves/extra.glb", animation: "Idle" } } };
  graph.root.nodes.run.attributes.clips = [{ clip: "Wave" }];
  await user.openFile("walk.animgraph.json", JSON.stringify(graph));
  await expect(user.node("blend")).toBeVisible();
  await user.menu("File", "Export for a Game…");
  await expect(dialogOf(page).getByRole("alert")).toContainText(/moves\/extra.glb is not in the project.*clips.Wave/);
  await expect(button(page, "Pack")).toBeDisabled();
  await editor.dropFiles(writeTestFile("extra.glb", readFileSync(MANNEQUIN)));
  await editor.ready();
  await button(page, "Pack").click();
  await expect(dialogOf(page)).toContainText("Packed 2 clips");

  // This worker never answers, so only closing the dialog can end it.
  await page.route(/worker/, (route) => route.fulfill({ contentType: "text/javascript", body: "" }));
  await dialogOf(page).getByRole("textbox").fill("2");
  const [worker] = await Promise.all([page.waitForEvent("worker"), button(page, "Pack").click()]);
  await expect(dialogOf(page).getByRole("progressbar")).toBeVisible();
  await Promise.all([worker.waitForEvent("close"), page.keyboard.press("Escape")]);
});

test("a served graph with a reference and a custom node packs as the command line does", async ({ page, game }) => {
  const hero = { ...walkToRun(), character: "../models/hero.glb" };
  Object.assign(hero.root.nodes, {
    gain: { type: "gain", inputs: { value: "params.mix" } },
    run: { type: "reference", attributes: { animGraph: "parts/legs.animgraph.json" } },
  });
  hero.root.nodes.blend.inputs.weight = "gain.result";
  game.write({
    [GRAPH]: JSON.stringify(hero),
    "graphs/parts/legs.animgraph.json": JSON.stringify({ ...walkToRun(), character: undefined }),
    ...gainModule,
  });
  await game.open(`${GRAPH} --port 0 --nodes nodes/gain.ts`);
  await game.user.menu("File", "Export for a Game…");
  await button(page, "Pack").click();
  const { folder } = await downloadAndUnzip(page);
  const cli = [
    "dist/cli/main.js",
    "pack",
    game.path(GRAPH),
    "--nodes",
    game.path("nodes/gain.ts"),
    "--out",
    game.path("out"),
  ];
  execFileSync(process.execPath, cli, { stdio: "pipe" });
  // The other files' names hold the hashes of their contents.
  expect(readdirSync(folder)).toEqual(readdirSync(game.path("out")));
  expect(readdirSync(folder)).toHaveLength(4);

  const document = await game.editor.document();
  game.replace(GRAPH, game.read("out/hero.animgraph.json"));
  await expect(page.getByText("hero.animgraph.json is packed for a game")).toBeVisible();
  expect(await game.editor.document()).toEqual(document);
});
