import { readdirSync } from "node:fs";
import { resolve } from "node:path";
import { expect, test } from "./support/fixtures.ts";
import { Gestures } from "./support/gestures.ts";
import { addSteeredNode, expectEvalToFollowKeys } from "./support/steering.ts";

const FOLDER = resolve("../shared/samples/mocap/locomotion");
const TAKES = readdirSync(FOLDER).filter((name) => name.endsWith(".fbx"));

test("nine dropped takes are steered with keys, and their export goes the same way in Node", async ({
  page,
  editor,
}) => {
  test.slow();
  const user = new Gestures(page);
  await user.menu("File", "New Graph");
  await user.dropFiles(...TAKES.map((name) => resolve(FOLDER, name)));
  await page.getByRole("button", { name: "Back to the graph" }).waitFor();
  const progress = page.getByRole("progressbar", { name: /Preparing clips/ });
  const shown = progress.waitFor();
  await addSteeredNode(user, editor);
  await shown;
  await expect(user.node("Motion Matching")).toContainText("9 takes");

  const [walk, , run] = await expectEvalToFollowKeys(user, editor);
  // People walk at 1 to 1.6 m/s, and break into a run at about 2.
  expect(walk!.velocity[2]).toBeGreaterThan(1);
  expect(walk!.velocity[2]).toBeLessThan(1.6);
  expect(-run!.velocity[0]!).toBeGreaterThan(2);
  expect(walk!.end[2]).toBeGreaterThan(1.5);
});
