import { readFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import { Document, NodeIO } from "@gltf-transform/core";
import { expect, test, writeTestFile } from "./support/fixtures.ts";
import { Gestures } from "./support/gestures.ts";

const stranger = (file) => resolve("../shared/samples/strangers", file);
const labels = JSON.parse(readFileSync(stranger("labels.json"), "utf8"));

/** Gives the heights of some joints as the viewport shows them, by another library's reading of the file. */
async function heightsIn(editor, file, names) {
  const nodes = (await new NodeIO().read(stranger(file))).getRoot().listNodes();
  return async () => {
    for (const { node, t, r, s } of await editor.joints()) nodes[node].setTranslation(t).setRotation(r).setScale(s);
    return names.map((name) => nodes.find((node) => node.getName() === name).getWorldTranslation()[1]);
  };
}

test("Third Person plays on a body that rests in mid-jump, with its feet on the floor", async ({ page, editor }) => {
  const { file, feet, footHeights, height } = labels.find((label) => label.file.startsWith("mannequiny"));
  const user = new Gestures(page);
  await user.menu("Samples", "Third Person");
  await user.dropFiles(stranger(file));
  await expect(user.inspector).toContainText(file);
  await editor.ready();
  await expect(user.problems).toContainText("No problems");

  const heights = await heightsIn(editor, file, feet);
  for (const moveY of [0, 1.4, 4]) {
    await editor.setParameter("moveY", moveY);
    await editor.restart();
    await editor.step(60);
    const frames = [];
    for (let frame = 0; frame < 24; frame++) frames.push(await editor.step(3).then(heights));
    for (const [side, standing] of footHeights.entries()) {
      const lowest = Math.min(...frames.map((frame) => frame[side]));
      expect(Math.abs(lowest - standing), `${feet[side]} at ${moveY} m/s`).toBeLessThan(0.02 * height);
    }
    await page.screenshot({ path: test.info().outputPath(`at-${moveY}.png`) });
  }
});

test("an unrigged model is told that it has no skeleton, and changes nothing", async ({ page, editor }) => {
  const statue = new Document();
  const corners = statue.createAccessor("", statue.createBuffer()).setType("VEC3");
  const triangle = statue
    .createPrimitive()
    .setAttribute("POSITION", corners.setArray(Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0)));
  statue.createScene().addChild(statue.createNode("statue").setMesh(statue.createMesh().addPrimitive(triangle)));
  const before = await editor.document();
  await editor.dropFiles(writeTestFile("statue.glb", await new NodeIO().writeBinary(statue)));
  await expect(page.getByText("has no skeleton")).toHaveCount(1);
  expect(await editor.document()).toEqual(before);
  await expect(new Gestures(page).problems).toContainText("No problems");
});

test("a character that walks backward is a problem, which leads to Facing", async ({ page, editor }) => {
  await editor.ready();
  const user = new Gestures(page);
  const facing = user.inspector.getByRole("combobox", { name: "Facing" });
  await user.dropFiles(stranger("godot-robot.glb"));
  await expect(user.inspector).toContainText("godot-robot.glb");
  await expect(user.problems).toContainText("No problems");
  await user.choose(facing, "−Z");
  await user.title("Output").click();
  await user.problems.getByRole("button", { name: /backward/ }).click();
  await expect(facing).toBeFocused();
  await page.screenshot({ path: test.info().outputPath("backward.png") });
});

test("each clip file gets the joint matches of its own skeleton, a BVH file too", async ({ page, editor }) => {
  const user = new Gestures(page);
  await user.menu("File", "New Graph");
  await user.dropFiles(stranger("human-sintel.glb"));
  await expect(user.inspector).toContainText("human-sintel.glb");
  const thighs = {
    "../characters/kaykit-mannequin/Med_MovementAdvanced.glb": "upperleg.l",
    "m2m-sample-rig.glb": "thigh_l",
    "../mocap/get-up/Male1_A1_Stand.bvh": "LeftUpLeg",
  };
  for (const [file, thigh] of Object.entries(thighs)) {
    await user.dropFiles(stranger(file));
    if (file.startsWith("m2m")) await page.getByRole("button", { name: "Use its clips only" }).click();
    const sourceOfThigh = async () => {
      const { clips = {}, skeletons = {} } = await editor.document();
      const clip = Object.values(clips).find((each) => each.file === basename(file).replace(".bvh", ".glb"));
      return clip && (skeletons[clip.skeleton]?.joints?.thigh_l ?? "thigh_l");
    };
    await expect.poll(sourceOfThigh).toBe(thigh);
  }
  await expect(user.problems).toContainText(/1 warning.*Nothing is wired/);
});
