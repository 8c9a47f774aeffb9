import { readFileSync } from "node:fs";
import { NodeIO } from "@gltf-transform/core";
import { expect, MANNEQUIN, SAMPLE_GRAPH, test, writeTestFile } from "./support/fixtures.ts";

test.use({ webgl: "undrawn" });

const mannequin = readFileSync(MANNEQUIN);

/** Writes the mannequin as a .gltf file and its buffer, after `change` has had its way with the JSON. */
async function writeSplitMannequin(change) {
  const io = new NodeIO();
  const { json, resources } = await io.writeJSON(await io.readBinary(mannequin));
  change(json);
  const buffers = Object.entries(resources).map(([name, bytes]) => writeTestFile(name, bytes));
  return [writeTestFile("split.gltf", JSON.stringify(json)), ...buffers];
}

test("a truncated model is refused by name, and the project stays as it was", async ({ editor, page }) => {
  const before = await editor.document();
  await editor.step(10);
  await editor.dropFiles(writeTestFile("cut.glb", mannequin.subarray(0, mannequin.length / 2)));
  await expect(page.getByText("Could not open cut.glb")).toBeVisible();
  await expect(page.getByText(/truncated|cut short/)).toBeVisible();
  expect(await editor.document()).toEqual(before);
  await editor.step(10);
  await editor.expectJointsOf(SAMPLE_GRAPH, { frames: 20 });
});

test("a dropped model becomes the character, and undo brings the mannequin back", async ({ editor, page }) => {
  const files = await writeSplitMannequin((json) => {
    json.nodes.find((node) => node.name === "head").scale = [2, 2, 2];
  });
  await editor.dropFiles(...files);
  await expect.poll(async () => (await editor.document()).character).toBe("split.gltf");
  await editor.expectToPlayAs(await editor.saveDocument(), { frames: 20 });
  expect((await editor.joints()).find((joint) => joint.name === "head").s).toEqual([2, 2, 2]);

  await page.keyboard.press("ControlOrMeta+z");
  await editor.expectToPlayAs(SAMPLE_GRAPH, { frames: 20 });
});

test("a graph made for another character asks for that file, and plays once it has it", async ({ editor, page }) => {
  const graph = { ...JSON.parse(readFileSync(SAMPLE_GRAPH, "utf8")), character: "models/hero.glb" };
  await editor.dropFiles(writeTestFile("hero.animgraph.json", JSON.stringify(graph)));
  await expect(page.getByText("Drop hero.glb here")).toBeVisible();

  await editor.dropFiles(writeTestFile("hero.glb", mannequin));
  await expect(page.getByText("Drop hero.glb here")).toBeHidden();
  await editor.expectToPlayAs(SAMPLE_GRAPH, { frames: 20 });
  expect((await editor.document()).character).toBe("models/hero.glb");
});

test("a texture that was not dropped is a warning, and is never fetched", async ({ editor, page, baseURL }) => {
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  const files = await writeSplitMannequin((json) => {
    json.images = [{ uri: `${baseURL}/skin.png` }];
    json.textures = [{ source: 0 }];
    json.materials[0].pbrMetallicRoughness.baseColorTexture = { index: 0 };
  });
  await editor.dropFiles(...files);
  await expect(page.getByText("The texture skin.png is missing")).toBeVisible();
  await editor.expectToPlayAs(SAMPLE_GRAPH, { frames: 20 });
  expect(requests.filter((url) => url.endsWith("skin.png"))).toEqual([]);
});

test("a model whose meshes cannot be read is shown as its skeleton", async ({ editor, page }) => {
  const files = await writeSplitMannequin((json) => {
    json.meshes[0].primitives[0].mode = 99;
  });
  await editor.dropFiles(...files);
  await expect(page.getByText("only its skeleton is shown")).toBeVisible();
  await expect(page.getByRole("button", { name: "Show skeleton", pressed: true })).toBeDisabled();
  await editor.expectToPlayAs(SAMPLE_GRAPH, { frames: 20 });
});
