import { readdirSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { poseDifferences } from "./support/eval.ts";
import { expect, test } from "./support/fixtures.ts";

const FOLDER = resolve("../shared/samples/characters");
const isModel = (path: string) => /\.(glb|gltf|vrm|vrma|fbx)$/.test(path);
const MODELS = readdirSync(FOLDER, { recursive: true, encoding: "utf8" }).filter(isModel);
const WITHOUT_CLIPS = ["manny_med_mod.gltf", "AIAN_F_1_Casual.glb", "Crimsom.vrm", "arnaud.fbx"];
const WITHOUT_MESH = ["Med_MovementAdvanced.glb", "test.vrma", "walk.fbx"];

for (const model of MODELS) {
  const [path, name] = [join(FOLDER, model), basename(model)];
  test(`${name}, dropped on a new graph, plays or says that it has no clips`, async ({ page, editor }) => {
    await page.getByRole("menuitem", { name: "File" }).click();
    await page.getByRole("menuitem", { name: "New Graph" }).click();
    const beside = readdirSync(dirname(path)).filter((each) => !isModel(each));
    await editor.dropFiles(path, ...beside.map((each) => join(dirname(path), each)));
    if (WITHOUT_MESH.includes(name)) await page.getByRole("button", { name: "Make it the character" }).click();
    await expect.poll(async () => (await editor.document()).character).toBe(name.replace(".fbx", ".glb"));
    await editor.ready();
    await expect(page.getByText("Could not open")).toHaveCount(0);

    const before = await editor.joints();
    // Past the first step of the stepped clips.
    await editor.step(35);
    if (WITHOUT_CLIPS.includes(name)) await expect(page.getByText(/no clips/i).first()).toBeVisible();
    else expect(poseDifferences(await editor.joints(), before)).not.toEqual([]);
    await editor.ready();
    await page.locator("canvas[aria-label=Viewport]").screenshot({ path: test.info().outputPath(`${name}.png`) });
  });
}
