import { expect } from "./support/fixtures.ts";
import { mannequinWithStill } from "./support/still-clip.ts";
import { test, walkToRun } from "./support/walk-to-run.ts";

test.use({ webgl: false });

const exact = true;

/** A graph for the mannequin whose node `shown` gives the result. */
function graphOf(nodes, settings = {}) {
  const output = { type: "final-output", inputs: { pose: "shown.pose" } };
  return JSON.stringify({ ...walkToRun(), ...settings, root: { type: "blend-tree", nodes: { ...nodes, output } } });
}

test("the plot drives parameters, moves samples and shows measured positions", async ({ page, editor, user }) => {
  const nodes = {
    params: { type: "parameters" },
    eased: { type: "smoothing", inputs: { dest: "params.mix" } },
    shown: { type: "blend-space-2d", inputs: { y: "eased.result" } },
  };
  await user.openFile("space.animgraph.json", graphOf(nodes, { rootMotion: { joint: "root" } }));
  await user.title("shown").click();
  for (const clip of ["Idle", "Walk", "StrafeRight"]) await user.addClip(clip);
  const plot = user.inspector.getByRole("region", { name: "Blend space" });
  const sample = (name: string | RegExp) => plot.getByRole("button", { name, exact });
  const stored = async () => (await editor.document()).root.nodes.shown;
  const cursor = plot.getByRole("button", { name: "Blend cursor" });

  await cursor.press("ArrowRight");
  expect((await stored()).inputs.x).toEqual(expect.any(Number));
  await plot.getByRole("button", { name: "Parameter for X" }).click();
  expect((await stored()).inputs.x).toBe("params.x");

  // The centroid of a triangle weighs its corners alike.
  const corners = await Promise.all(
    ["Idle at 0, 0", "Walk at 0, 1", "StrafeRight at 1, 0"].map((name) => user.centreOf(sample(name))),
  );
  const mean = (key: "x" | "y") => corners.reduce((sum, corner) => sum + corner[key], 0) / 3;
  await page.mouse.click(mean("x"), mean("y"));
  await editor.step(120);
  await expect(sample(/ at /)).toHaveText([/^Idle3[2-5]%/, /^Walk3[2-5]%/, /^StrafeRight3[2-5]%/]);
  await expect(user.parameters.getByRole("spinbutton", { name: "mix" })).toHaveValue(/^0\.3[2-4]/);

  const before = await stored();
  await user.dragBy(sample("Walk at 0, 1"), (corners[2].x - corners[0].x) * 0.52, 0);
  expect((await stored()).attributes.clips[1]).toEqual({ clip: "Walk", x: 0.5, y: 1 });
  await page.keyboard.press("ControlOrMeta+z");
  expect(await stored()).toEqual(before);

  // The mannequin's walk is authored at 1.4 m/s.
  await plot.getByRole("button", { name: "Velocity axes" }).click();
  await editor.setParameter("x", 0);
  await editor.setParameter("mix", 1.4);
  await editor.step(120);
  await expect(sample("Walk at 0, 1.4, measured")).toHaveText("Walk100%");
  await expect(plot).toContainText("Root motion 1.40 m/s");
  await user.setNumber(user.inspector, "Y 2", 3);
  await sample(/^Walk at 0, 3/).press("ArrowLeft");
  expect((await stored()).attributes.clips[1].x).toBeLessThan(0);
  await plot.getByRole("button", { name: "Return Walk to its measured position" }).click();
  expect((await stored()).attributes.clips[1]).toEqual({ clip: "Walk" });
  await expect(user.inspector.getByRole("spinbutton", { name: "Y 2" })).toHaveValue("1.4");
  await user.inspector.getByRole("checkbox", { name: "Synced 3" }).scrollIntoViewIfNeeded();
  await expect(user.inspector.getByRole("button", { name: "Remove Clip 3" })).toBeInViewport({ ratio: 0.95 });
});

test("Blend N's pins and thresholds follow its wires, and masks are shared by name", async ({ page, editor, user }) => {
  const { walk, run } = walkToRun().root.nodes;
  const shown = {
    type: "blend-n",
    attributes: { thresholds: [0, 4] },
    inputs: { pose0: "walk.pose", pose2: "run.pose" },
  };
  const layers = { type: "pose-mask", attributes: { mask0: { head: 1 } } };
  await user.openFile("n.animgraph.json", graphOf({ walk, run, shown, layers }));
  const attributes = async (name: string) => (await editor.document()).root.nodes[name].attributes;
  await expect(user.node("shown").getByRole("img", { name: /^Pose \d input/ })).toHaveCount(4);
  await user.wire(["walk", "Output Pose"], ["shown", "Pose 1"]);
  expect(await attributes("shown")).toEqual({ thresholds: [0, 2, 4] });
  await user.title("shown").click();
  await user.setNumber(user.inspector, "Threshold 3", 6);
  await user.inspector.getByRole("button", { name: "Evenly Distribute" }).click();
  expect(await attributes("shown")).toEqual({ thresholds: [0, 3, 6] });
  for (let step = 0; step < 3; step++) await page.keyboard.press("ControlOrMeta+z");
  expect((await editor.document()).root.nodes.shown).toEqual(shown);

  await user.title("layers").click();
  await user.inspector.getByRole("button", { name: "Name and share Mask 0" }).click();
  await user.choose(user.inspector.getByRole("combobox", { name: "Mask 1" }), "Mask (1 joint)");
  await user.type(user.inspector.getByRole("textbox", { name: "Shared mask name" }), "look");
  await user.setNumber(user.inspector, "Weight of head", 0.5);
  expect(await attributes("layers")).toEqual({ mask0: "look", mask1: "look" });
  expect((await editor.document()).masks).toEqual({ look: { head: 0.5 } });
  await user.inspector.getByRole("button", { name: "Delete look" }).click();
  expect(await attributes("layers")).toEqual({ mask0: { head: 0.5 }, mask1: { head: 0.5 } });
  expect((await editor.document()).masks).toBeUndefined();
});

test("degenerate blend spaces and masks keep playing, and name their problem", async ({ page, editor, user }) => {
  const at = (clip: string, x: number, y: number) => ({ clip, x, y });
  const [walk, run] = [at("Walk", 0, 0), at("Run", 1, 1)];
  const cases = [
    ["none", [], /no clips/, []],
    ["one", [walk], /one clip/, ["Walk100%"]],
    ["two", [walk, run], /one line/, ["Walk75%", "Run25%"]],
    ["coincident", [walk, at("Run", 0, 0)], /this position too/, ["Walk100%", "Run"]],
    ["collinear", [walk, run, at("Idle", 2, 2)], /one line/, ["Walk75%", "Run25%", "Idle"]],
    ["missing", [walk, at("Sprint", 1, 0)], /"Sprint"/, ["Walk100%", "Sprint"]],
    ["still", [walk, at("frame", 1, 0), at("Run", 0, 1)], /no length.*frame/, ["Walk50%", "frame25%", "Run25%"]],
  ] as const;
  const nodes = Object.fromEntries(
    cases.map(([name, clips]) => [
      name,
      { type: "blend-space-2d", attributes: { clips }, inputs: { x: 0.25, y: 0.25 } },
    ]),
  );
  const inputs = Object.fromEntries(cases.map(([name], index) => [`pose${index}`, `${name}.pose`]));
  const graph = {
    ...nodes,
    params: { type: "parameters" },
    pick: {
      type: "blend-n",
      attributes: { thresholds: [...cases.keys()] },
      inputs: { ...inputs, weight: "params.mix" },
    },
    wave: { type: "motion", attributes: { clips: [{ clip: "Wave" }] } },
    shown: {
      type: "blend-two",
      attributes: { mask: { tail: 1 } },
      inputs: { pose1: "pick.pose", pose2: "wave.pose", weight: 1 },
    },
  };
  const settings = { parameters: { mix: { type: "float" } }, character: "still.glb" };
  await user.openFile("still.glb", mannequinWithStill("frame"));
  await expect(user.inspector).toContainText("still.glb");
  await user.openFile("flawed.animgraph.json", graphOf(graph, settings));
  const problemsOf = (name: string) => user.problems.getByRole("button").filter({ hasText: new RegExp(`^${name} `) });
  await expect(problemsOf("shown").first()).toContainText('"tail"');

  for (const [index, [name, clips, problem, weights]] of cases.entries()) {
    await editor.setParameter("mix", index);
    await editor.step(6);
    await user.node(name).focus();
    await page.keyboard.press("Enter");
    await expect(user.inspector.getByRole("button", { name: / at -?\d/ })).toHaveText([...weights]);
    if (clips.length > 0) await expect(user.node(name)).toContainText(/(?!0\.00)\d\.\d\d \/ \d\.\d\d s/);
    await expect(user.inspector).toContainText(problem);
    // A still pose is a fair thing to blend, so it is explained but not listed as a fault.
    if (name !== "still") await expect(problemsOf(name).filter({ hasText: problem })).toHaveCount(1);
  }
});

test("a vector2 dropped on a Blend Space 2D drives it, and the cursor sets it", async ({ page, editor, user }) => {
  const clips = [
    { clip: "Idle", x: 0, y: 0 },
    { clip: "Walk", x: 0, y: 1 },
    { clip: "StrafeRight", x: 1, y: 0 },
  ];
  const shown = { type: "blend-space-2d", attributes: { clips } };
  const settings = { parameters: { move: { type: "vector2" } }, rootMotion: { joint: "root" } };
  await user.openFile("space.animgraph.json", graphOf({ shown }, settings));
  await user.drag(user.parameters.getByRole("button", { name: "move", exact }), user.title("shown"));
  await expect(user.problems).toContainText("No problems");

  await user.title("shown").click();
  const plot = user.inspector.getByRole("region", { name: "Blend space" });
  const corners = await Promise.all(
    clips.map(({ clip }) => user.centreOf(plot.getByRole("button", { name: `${clip} at` }))),
  );
  // The point (0.5, 0.25) weighs Idle and Walk by a quarter each, and StrafeRight by a half.
  await page.mouse.click((corners[0].x + corners[2].x) / 2, (3 * corners[0].y + corners[1].y) / 4);
  await editor.step(2);
  await expect(plot.getByRole("button", { name: / at / })).toHaveText([
    /^Idle2[3-7]%/,
    /^Walk2[3-7]%/,
    /^StrafeRight(4[89]|5[0-2])%/,
  ]);
  const axis = async (name: string) => Number(await user.parameters.getByRole("spinbutton", { name }).inputValue());
  expect([await axis("move X"), await axis("move Y")]).toEqual([expect.closeTo(0.5, 1), expect.closeTo(0.25, 1)]);
});

test("an empty mask says what it means where it is used", async ({ user }) => {
  const { walk, run } = walkToRun().root.nodes;
  const layers = { type: "pose-mask", inputs: { basePose: "walk.pose", pose0: "run.pose" } };
  const shown = { type: "blend-two", inputs: { pose1: "walk.pose", pose2: "layers.pose" } };
  await user.openFile("masks.animgraph.json", graphOf({ walk, run, layers, shown }));
  for (const [node, mask, summary, hint] of [
    ["shown", "Mask", "Empty: whole body", "takes the whole body"],
    ["layers", "Mask 0", "Empty: pose ignored", "pose is ignored"],
  ]) {
    await user.title(node).click();
    await user.inspector.getByRole("button", { name: `Joints of ${mask}`, exact }).click();
    const tick = user.inspector.getByRole("list", { name: "Joints" }).getByRole("checkbox").last();
    await tick.check();
    await expect(user.inspector.getByText(hint)).toBeHidden();
    await tick.uncheck();
    await expect(user.inspector.getByText(hint)).toBeInViewport();
    await expect(user.inspector.getByRole("combobox", { name: mask, exact })).toHaveText(summary);
  }
});

test("a double click on a quick fix applies one", async ({ editor, user }) => {
  const motion = (clip: string) => ({ type: "motion", attributes: { clips: [{ clip }] } });
  const shown = { type: "blend-two", inputs: { pose1: "a.pose", pose2: "b.pose", weight: 0.5 } };
  await user.openFile("typos.animgraph.json", graphOf({ a: motion("Walkk"), b: motion("Walkk"), shown }));
  const fixes = user.problems.getByRole("button", { name: /^Use .?Walk\b/ });
  await expect(fixes).toHaveCount(2);
  await fixes.first().dblclick();
  const { a, b } = (await editor.document()).root.nodes;
  expect([a, b].map(({ attributes }) => attributes.clips[0].clip)).toEqual(["Walk", "Walkk"]);
});
