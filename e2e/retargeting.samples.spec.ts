import { mkdirSync, writeFileSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { expect, MANNEQUIN, test, writeTestFile } from "./support/fixtures.ts";
import { downloadBy } from "./support/projects.ts";

const sample = (...paths) => paths.map((path) => resolve("../shared/samples/characters", path));
const MOVEMENT = sample("kaykit-mannequin/Med_MovementAdvanced.glb");
const QUATERNIUS = sample(...["gltf", "bin"].map((kind) => `quaternius-ual/AnimationLibrary_Godot_Standard.${kind}`));

const PAIRS = [
  {
    body: sample(
      ...["manny_med_mod.gltf", "manny_med_mod.bin", "mannequin_texture.png"].map((name) => `kaykit-mannequin/${name}`),
    ),
    clips: MOVEMENT,
    clip: "Sneaking",
  },
  { body: sample("kaykit-knight/Knight.glb"), clips: MOVEMENT, clip: "Sneaking" },
  { body: sample("fbx/arnaud.fbx"), clips: sample("fbx/walk.fbx"), clip: "walk" },
  { body: sample("vrm/Crimsom.vrm"), clips: QUATERNIUS, clip: "Walk_Loop" },
  { body: sample("valid-avatar-meshopt/AIAN_F_1_Casual.glb"), clips: QUATERNIUS, clip: "Walk_Loop" },
  { body: [MANNEQUIN], clips: QUATERNIUS, clip: "Walk_Loop" },
];

for (const { body, clips, clip } of PAIRS) {
  test(`${basename(body[0])} plays ${clip} of ${basename(clips[0])}, and so does its exported project`, async ({
    editor,
    page,
  }) => {
    const nodes = {
      source: { type: "motion", attributes: { clips: [{ clip }] } },
      output: { type: "final-output", inputs: { pose: "source.pose" } },
    };
    const graph = { format: "animgraph", version: 1, root: { type: "blend-tree", nodes } };
    await editor.dropFiles(writeTestFile("pair.animgraph.json", JSON.stringify(graph)));
    await expect.poll(() => editor.document()).toMatchObject(graph);
    await editor.dropFiles(...body);
    await expect.poll(async () => (await editor.document()).character).toBe(basename(body[0]).replace(".fbx", ".glb"));
    await editor.dropFiles(...clips);
    if (clips === QUATERNIUS) await page.getByRole("button", { name: "Use its clips only" }).click();
    await expect.poll(async () => (await editor.document()).clips?.[clip]?.skeleton).toBeDefined();

    const zip = await downloadBy(page, async () => {
      await page.getByRole("menuitem", { name: "File", exact: true }).click();
      await page.getByRole("menuitem", { name: "Export Zip with Assets" }).click();
    });
    for (const [name, bytes] of zip.unzip()) {
      const path = test.info().outputPath("project", name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, bytes);
    }
    await editor.expectToPlayAs(test.info().outputPath("project", "pair.animgraph.json"), { frames: 23 });
    await editor.ready();
    await page.locator("canvas[aria-label=Viewport]").screenshot({ path: test.info().outputPath("viewport.png") });
  });
}
