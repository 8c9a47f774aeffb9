import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { evalFrames, poseDifferences } from "./eval.ts";
import { type Editor, expect, test } from "./fixtures.ts";
import type { Gestures } from "./gestures.ts";
import { downloadBy } from "./projects.ts";

/** Adds the node to a new graph that has its takes, and binds the keys. */
export async function addSteeredNode(user: Gestures, editor: Editor) {
  await user.addNode("Sources", "Motion Matching", [0.45, 0.2]);
  await user.inspector.getByRole("button", { name: "Steer with keys" }).click();
  await editor.ready();
  await expect(user.problems).toContainText("No problems");
}

export async function takeControl(user: Gestures) {
  const { x, y } = await user.centreOf(user.page.getByRole("region", { name: "Controls" }));
  await user.page.mouse.click(x, y);
}

export const positionOf = ({ page }: Editor) => page.evaluate(() => window.animgraph!.position());

/** Holds keys for some frames, and gives the velocity that they set. */
export async function hold(user: Gestures, editor: Editor, keys: readonly string[], frames: number) {
  const { keyboard } = user.page;
  for (const key of keys) await keyboard.down(key);
  const fields = await user.parameters.getByRole("spinbutton", { name: /^velocity [XYZ]$/ }).all();
  const velocity = await Promise.all(fields.map(async (field) => Number(await field.inputValue())));
  await editor.step(frames);
  for (const key of keys) await keyboard.up(key);
  return velocity;
}

const ROUTE = [["KeyW"], ["KeyW", "KeyA"], ["Shift", "KeyD"], ["KeyS"], []];
const FRAMES_A_LEG = 120;

async function exportProject({ page }: Gestures): Promise<string> {
  await page.getByRole("button", { name: "Export…" }).click();
  const zip = await downloadBy(page, () => page.getByRole("button", { name: "Export Zip" }).click());
  for (const [name, bytes] of zip.unzip()) {
    const path = test.info().outputPath("unpacked", name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, bytes);
  }
  return test.info().outputPath("unpacked", "untitled.animgraph.json");
}

/** Walks, veers, runs, turns back and stops, and expects `animgraph eval` to take the export along the same path. */
export async function expectEvalToFollowKeys(user: Gestures, editor: Editor) {
  await editor.restart();
  await takeControl(user);
  const legs: { velocity: number[]; end: number[] }[] = [];
  for (const keys of ROUTE)
    legs.push({ velocity: await hold(user, editor, keys, FRAMES_A_LEG), end: await positionOf(editor) });
  const joints = await editor.joints();

  const inputs = legs.map(({ velocity }, leg) => `velocity=${velocity.join()}@${1 + leg * FRAMES_A_LEG}`);
  const frames = evalFrames(await exportProject(user), ROUTE.length * FRAMES_A_LEG, inputs);
  let [x, z, yaw] = [0, 0, 0];
  const path = frames.map(({ rootMotion: { t, r } }) => {
    x += t[0]! * Math.cos(yaw) + t[2]! * Math.sin(yaw);
    z += t[2]! * Math.cos(yaw) - t[0]! * Math.sin(yaw);
    yaw += 2 * Math.atan2(r[1]!, r[3]!);
    return [x, z] as const;
  });
  for (const [leg, { end }] of legs.entries()) {
    const [evalX, evalZ] = path[(leg + 1) * FRAMES_A_LEG - 1]!;
    // The command rounds each frame's root motion.
    expect(Math.hypot(end[0]! - evalX, end[2]! - evalZ)).toBeLessThan(1e-3);
  }
  expect(poseDifferences(joints, frames.at(-1)!.joints)).toEqual([]);
  return legs;
}
