import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { Texture, Vector3 } from "three";
import { type GLTF, GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { ClipGestures } from "./support/clip-gestures.ts";
import { poseDifferences } from "./support/eval.ts";
import { expect, test, writeTestFile } from "./support/fixtures.ts";
import { spawnKnight } from "./support/knight-game.ts";
import { MachineGestures } from "./support/machine-gestures.ts";
import { downloadBy } from "./support/projects.ts";
import { TransitionGestures } from "./support/transition-gestures.ts";

const KNIGHT = resolve("../shared/samples/characters/kaykit-knight/Knight.glb");
const exact = true;
const HITS = ["1H_Melee_Attack_Chop", "1H_Melee_Attack_Slice_Diagonal", "1H_Melee_Attack_Stab"] as const;
const [CHOP, SLICE, STAB] = HITS;
const TARGET = new Vector3(0.6, 0, 1.5);
/** Frames at rest, after each press, and back to rest. A press comes in the second half of a hit, with either sword. */
const BEATS = [20, 58, 45, 40, 120];

/** Node decodes no images. */
const loader = new GLTFLoader().register(() => ({ name: "blank", loadTexture: () => Promise.resolve(new Texture()) }));

/** The same joints, as the game's scene holds them. */
function jointsOf({ parser }: GLTF, joints: readonly { name: string; node: number }[]) {
  return Promise.all(
    joints.map(async ({ name, node }) => {
      const { position, quaternion, scale } = await parser.getDependency("node", node);
      return { name, node, t: position.toArray(), r: quaternion.toArray(), s: scale.toArray() };
    }),
  );
}

test("the knight gets a combo, a warped lunge and a two-handed set, and a game plays it alike", async ({
  page,
  editor,
}) => {
  const [user, machine, transition] = [new ClipGestures(page), new MachineGestures(page), new TransitionGestures(page)];
  const { inspector } = user;
  await user.menu("File", "New Graph");
  await user.dropFiles(KNIGHT);
  await expect(inspector).toContainText("Knight.glb");

  await user.addParameter("Trigger", "attack");
  await user.addParameter("Vector3", "target");
  await user.addNode("Sources", "State Machine", [0.16, 0.3]);
  await user.addNode("Controllers", "Motion Warp", [0.5, 0.3]);
  await user.wire(["State Machine", "Output Pose"], ["Motion Warp", "Pose"]);
  await user.wire(["Motion Warp", "Output Pose"], ["Final Output", "Input Pose"]);
  await user.drag(user.parameters.getByText("target", { exact }), user.pin("Motion Warp", "Target Pos", "input"));

  await user.title("State Machine").dblclick();
  await page.getByRole("tab", { name: "Clips", exact }).click();
  const places = { Idle: [0.45, 0.12], [CHOP]: [0.18, 0.4], [SLICE]: [0.45, 0.6], [STAB]: [0.8, 0.4] };
  for (const [clip, [across, down]] of Object.entries(places)) {
    await page.getByRole("searchbox", { name: "Search clips" }).fill(clip);
    const row = page.getByRole("tabpanel", { name: "Clips" }).getByRole("button", { name: clip, exact });
    await user.drag(row, await user.pointOnCanvas(across, down));
  }
  for (const [index, hit] of HITS.entries()) {
    await machine.makeTransition(HITS[index - 1] ?? "Idle", hit);
    await transition.addCondition("attack");
    if (index > 0) await transition.setExitTime(0.5);
    await machine.makeTransition(hit, "Idle");
  }

  await user.openClip(STAB);
  await user.doubleClickLane("Events", 0.1);
  await user.name("warp");
  await user.setNumber(inspector, "End", 0.5);

  await user.addClipSet("two-handed");
  await user.sets.getByRole("button", { name: "Fill two-handed from names" }).click();
  await user.sets.getByRole("button", { name: `Problems of ${STAB} in two-handed` }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Copy warp to 2H_Melee_Attack_Stab" }).click();
  await inspector.getByRole("button", { name: "Close the clip" }).click();
  await page.getByRole("tab", { name: "Problems" }).click();
  await expect(user.problems).toContainText("No problems");

  await page.getByRole("button", { name: "Export…" }).click();
  const zip = await downloadBy(page, () => page.getByRole("button", { name: "Export Zip" }).click());
  for (const [name, bytes] of zip.unzip()) writeTestFile(name, bytes);
  expect((await editor.document()).clipSets).toEqual({
    "two-handed": {
      Idle: "2H_Melee_Idle",
      [CHOP]: "2H_Melee_Attack_Chop",
      [SLICE]: "2H_Melee_Attack_Slice",
      [STAB]: "2H_Melee_Attack_Stab",
    },
  });
  expect(readFileSync("e2e/support/knight-game.ts", "utf8").split("\n").length).toBeLessThan(40);

  await page.getByRole("tab", { name: "Parameters" }).click();
  await user.setNumber(user.parameters, "target X", TARGET.x);
  await user.setNumber(user.parameters, "target Z", TARGET.z);
  const firstHits = [];
  for (const isTwoHanded of [false, true]) {
    if (isTwoHanded) {
      await page.getByRole("button", { name: "No clip set" }).click();
      await page.getByRole("menuitemcheckbox", { name: "two-handed" }).click();
    }
    await page.getByRole("button", { name: "Restart" }).click();
    const game = await spawnKnight(test.info().outputPath("untitled.animgraph.json"), loader);
    const [visited, heard] = [[], []];
    for (const [beat, frames] of BEATS.entries()) {
      const attacks = beat > 0 && beat <= HITS.length;
      if (attacks) await user.parameters.getByRole("button", { name: /^Fire/ }).click();
      for (let frame = 0; frame < frames; frame++) {
        game.update(1 / 60, { attacks: attacks && frame === 0, isTwoHanded, target: TARGET });
        heard.push(...game.knight.events.map(({ name, kind }) => `${name} ${kind}`));
      }
      await editor.step(frames);
      const joints = await editor.joints();
      expect(poseDifferences(await jointsOf(game.gltf, joints), joints)).toEqual([]);
      const position = await page.evaluate(() => window.animgraph!.position());
      expect(game.root.position.distanceTo(new Vector3(...position))).toBeLessThan(1e-4);
      visited.push(game.knight.states[0]);
      if (beat === 1) firstHits.push(joints);
    }
    expect(visited).toEqual(["Idle", ...HITS, "Idle"].map((state) => `State Machine/${state}`));
    expect(heard).toEqual(["warp start", "warp end"]);
    expect(game.root.position.distanceTo(TARGET)).toBeLessThan(0.01);
  }
  expect(poseDifferences(firstHits[0], firstHits[1])).not.toEqual([]);
});
