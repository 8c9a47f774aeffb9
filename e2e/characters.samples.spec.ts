import { basename, dirname, resolve } from "node:path";
import { expect, test, writeTestFile } from "./support/fixtures.ts";

const CHARACTERS = [
  {
    file: "quaternius-ual/AnimationLibrary_Godot_Standard.gltf",
    beside: ["AnimationLibrary_Godot_Standard.bin"],
    animation: "Jog_Fwd_Loop",
  },
  { file: "kaykit-knight/Knight.glb", animation: "Running_A" },
  { file: "kaykit-mannequin/manny_med_mod.gltf", beside: ["manny_med_mod.bin", "mannequin_texture.png"] },
  { file: "kaykit-mannequin/Med_MovementAdvanced.glb", animation: "Rig_Medium|Sneaking", meshless: true },
  { file: "fox/Fox.glb", animation: "Run" },
  { file: "cesium-man/cesium_man.gltf", animation: 0 },
  {
    file: "interpolation-test/interpolation_test.gltf",
    beside: ["interpolation_test.bin"],
    animation: "CubicSpline Rotation",
    warning: "The texture l.jpg is missing",
  },
  { file: "robot-expressive/RobotExpressive.glb", animation: "Dance" },
  { file: "quaternius-platformer/Character_Gun.glb", animation: "CharacterArmature|Run" },
  { file: "quaternius-mech-draco/Mech_RaeTheRedPanda-transformed.glb", animation: "Walk" },
  { file: "valid-avatar-meshopt/AIAN_F_1_Casual.glb" },
  { file: "vrm/Crimsom.vrm" },
  { file: "vrm/test.vrma", animation: 0, meshless: true },
];

function graphFor(character, animation) {
  const source =
    animation === undefined ? { type: "bind-pose" } : { type: "motion", attributes: { clips: [{ clip: "shown" }] } };
  const nodes = { source, output: { type: "final-output", inputs: { pose: "source.pose" } } };
  const clips = animation === undefined ? {} : { shown: { animation } };
  return { format: "animgraph", version: 1, character, clips, root: { type: "blend-tree", nodes } };
}

for (const { file, beside = [], animation, meshless = false, warning } of CHARACTERS) {
  test(`${file} shows the joints that the command line gives`, async ({ editor, page }) => {
    const character = resolve("../shared/samples/characters", file);
    const graph = writeTestFile("one-clip.animgraph.json", JSON.stringify(graphFor(basename(file), animation)));
    await editor.dropFiles(graph);
    const request = page.getByText(`Drop ${basename(file)} here`);
    await expect(request).toBeVisible();
    await editor.dropFiles(character, ...beside.map((name) => resolve(dirname(character), name)));
    await expect(request).toBeHidden();

    await editor.expectToPlayAs(graph, { character, frames: 23 });
    await editor.ready();
    await expect(page.getByRole("button", { name: "Show skeleton", pressed: meshless })).toBeVisible();
    await expect(page.getByText(warning ?? "cannot be shown")).toHaveCount(warning ? 1 : 0);
    await page.locator("canvas[aria-label=Viewport]").screenshot({ path: test.info().outputPath("viewport.png") });
  });
}
