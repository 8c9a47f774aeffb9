import { expect } from "./support/fixtures.ts";
import { test, walkToRun } from "./support/walk-to-run.ts";

test.use({ webgl: false });

const exact = true;

/** A machine that reads `mix` in a nested tree and in a condition, and whose transitions name the state Rest. */
function machine() {
  const graph = walkToRun();
  const motion = (clip: string) => ({ type: "motion", attributes: { clips: [{ clip }] } });
  const root = {
    type: "state-machine",
    entry: "Move",
    nodes: { Move: graph.root, Rest: motion("Idle"), Greet: motion("Wave") },
    transitions: [
      { from: "Move", to: "Rest", conditions: [{ type: "parameter", parameter: "mix", test: "<", value: 0.1 }] },
      { to: "Greet", allowTransitionsFrom: ["Rest"] },
      { from: "Greet", to: "Move", conditions: [{ type: "play-time", node: "Move/walk" }] },
    ],
  };
  return JSON.stringify({ ...graph, root });
}

test("deleting a parameter lists what used it, and offers Undo until the next edit", async ({ page, editor, user }) => {
  await user.openFile("machine.animgraph.json", machine());
  await expect(user.node("Move")).toBeVisible();
  const before = await editor.document();
  const notice = page.getByRole("alert").filter({ hasText: "Deleted mix" });

  await user.parameters.getByRole("button", { name: "Settings of mix" }).click();
  await user.parameters.getByRole("button", { name: "Delete mix" }).click();
  await expect(notice.getByRole("paragraph")).toHaveText([
    "Cut the wire to Weight of Move › blend.",
    "Move → Rest still names mix in Conditions.",
  ]);
  await notice.getByRole("button", { name: "Undo" }).click();
  expect(await editor.document()).toEqual(before);

  await user.parameters.getByRole("button", { name: "mix", exact }).press("Delete");
  await expect(notice).toBeVisible();
  await user.dragBy(user.title("Rest"), 0, 40);
  await expect(notice).toBeHidden();
});

test("deleting a node lists the transitions that named it, and says nothing of its own wires", async ({
  page,
  user,
}) => {
  await user.openFile("machine.animgraph.json", machine());
  const lines = page.getByRole("alert").getByRole("paragraph");
  await user.title("Rest").click();
  await page.keyboard.press("Delete");
  await expect(lines).toHaveText([/^Took Rest out of .* of Any state → Greet\.$/]);

  await user.title("Move").dblclick();
  await user.title("run").click();
  await page.keyboard.press("Delete");
  await expect(user.node("run")).toBeHidden();
  await expect(lines).toHaveCount(0);
  await user.title("walk").click();
  await page.keyboard.press("Delete");
  await expect(lines).toHaveText(["Greet → Move still names Move/walk in Conditions."]);
});

test("a Sample Blendspace 1D that loses its parameter gets a warning", async ({ user }) => {
  const graph = walkToRun();
  const clips = ["Walk", "Run"].map((clip, position) => ({ clip, position }));
  const space = { type: "sample-blendspace-1d", attributes: { clips }, inputs: { lerp: "params.mix" } };
  const nodes = {
    params: { type: "parameters" },
    space,
    output: { type: "final-output", inputs: { pose: "space.pose" } },
  };
  await user.openFile(
    "space.animgraph.json",
    JSON.stringify({ ...graph, rootMotion: { joint: "root" }, root: { ...graph.root, nodes } }),
  );
  await expect(user.node("space")).toBeVisible();
  await expect(user.problems).toContainText("No problems");
  await user.parameters.getByRole("button", { name: "mix", exact }).press("Delete");
  await expect(user.problems).toContainText("Lerp is unwired");
});
