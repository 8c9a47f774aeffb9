import { readFileSync } from "node:fs";
import { poseDifferences } from "./support/eval.ts";
import { expect, MANNEQUIN } from "./support/fixtures.ts";
import { test, walkToRun } from "./support/walk-to-run.ts";

test.use({ webgl: false });

test("a file that cannot be opened is explained, and the open graph stays", async ({ page, editor, user }) => {
  const before = await editor.document();
  const files = [
    ["comma.json", '{\n  "format": "animgraph"\n  "version": 1\n}', /line 3, column 3.*comma/is],
    ["package.json", '{ "name": "game" }', /"format"/],
    ["future.animgraph.json", JSON.stringify({ ...walkToRun(), version: 2 }), /version 2.*update/is],
    ["cut.glb", readFileSync(MANNEQUIN).subarray(0, 5000), /5,?000.*again/is],
  ] as const;
  for (const [name, contents, explanation] of files) {
    await user.openFile(name, contents);
    const alert = page.getByRole("alert").filter({ hasText: `Could not open ${name}` });
    await expect(alert).toContainText(explanation);
    await alert.getByRole("button", { name: "Dismiss" }).click();
    expect(await editor.document()).toEqual(before);
  }
  await expect(user.node("walk")).toBeVisible();
});

test("mistakes inside a graph are listed, marked on their nodes, and exported as they were", async ({
  page,
  editor,
  user,
}) => {
  const graph = walkToRun();
  Object.assign(graph.root.nodes, {
    run: { type: "motion", attributes: { clips: [{ clip: "Runn" }] } },
    typo: { type: "blend-too", attributes: { depth: 3 }, inputs: { pose1: "walk.pose" } },
    ping: { type: "smoothing", inputs: { dest: "pong.result" } },
    pong: { type: "smoothing", inputs: { dest: "ping.result" } },
    tree: {
      type: "blend-tree",
      nodes: { half: { type: "float-constant" }, end: { type: "final-output", inputs: { pose: "half.output" } } },
    },
  });
  await user.openFile("flawed.animgraph.json", JSON.stringify(graph));

  const row = (text: RegExp) => user.problems.getByRole("button").filter({ hasText: text });
  await expect(row(/^typo .*"blend-too".*Did you mean "blend-two"/)).toHaveCount(1);
  await expect(row(/^run .*"Runn".*Did you mean "Run".*attributes\.clips\[0\]\.clip/)).toHaveCount(1);
  await expect(row(/^p[io]ng .*(cycle|loop)/)).toHaveCount(1);
  await user.node("run").getByRole("img", { name: "error" }).hover();
  await expect(page.getByRole("tooltip")).toContainText('Did you mean "Run"');

  await row(/^tree › end .*float.*pose/i).click();
  await expect(page.getByRole("navigation", { name: "Breadcrumbs" })).toHaveText("Roottree");
  await expect(user.inspector.getByRole("textbox", { name: "Node name" })).toHaveValue("end");

  await page.getByRole("button", { name: "Export JSON" }).click();
  await expect(page.getByRole("dialog", { name: /This graph has \d+ errors/ })).toContainText('"blend-too"');
  const { document } = await user.exportJson("Export anyway");
  expect(document.root).toEqual(graph.root);

  await row(/^run /).click();
  await user.choose(user.inspector.getByRole("combobox", { name: "Clip 1" }), "Run");
  await expect(row(/^run /)).toHaveCount(0);
  expect((await editor.document()).root.nodes.run.attributes).toEqual({ clips: [{ clip: "Run" }] });
});

test("a wire of the wrong type, or one that closes a cycle, is refused with the reason", async ({
  page,
  editor,
  user,
}) => {
  const before = await editor.document();
  await user.wire(["params", "mix"], ["blend", "Pose 1"]);
  await expect(page.getByRole("alert")).toContainText("Pose 1 takes a pose, but mix gives a float");
  expect(await editor.document()).toEqual(before);

  await user.addNode("Blending", "Blend Two", [0.85, 0.06]);
  await user.wire(["blend", "Output Pose"], ["Blend Two", "Pose 1"]);
  await user.wire(["Blend Two", "Output Pose"], ["blend", "Pose 2"]);
  await expect(page.getByRole("alert")).toContainText('cycle: "blend" already feeds "Blend Two"');
  expect((await editor.document()).root.nodes.blend).toEqual(before.root.nodes.blend);
});

test.describe(() => {
  test.use({ webgl: "undrawn" });

  test("a half-wired graph keeps playing", async ({ page, editor, user }) => {
    await user.title("run").click();
    await page.keyboard.press("Delete");
    await expect(user.node("run")).toHaveCount(0);
    const before = await editor.joints();
    await editor.step(15);
    expect(poseDifferences(await editor.joints(), before).length).toBeGreaterThan(5);
    await editor.expectJointsOf(await editor.saveDocument(), { frames: 15, character: MANNEQUIN });
  });
});

test("names stay text, whatever they hold", async ({ page, editor, user }) => {
  const name = '<img src=x onerror="alert(1)">';
  await user.title("walk").click();
  await user.type(user.inspector.getByRole("textbox", { name: "Node name" }), name);
  await user.addParameter("Float", name);
  await user.wire(["params", name], [name, "Play Speed"]);
  expect((await editor.document()).root.nodes[name].inputs.playSpeed).toBe(`params.${name}`);
  await expect(user.title(name)).toHaveText(name);
  await expect(page.locator("main img")).toHaveCount(0);
});

test("values of any shape in any place can be inspected, and are kept", async ({ page, editor, user }) => {
  const junk = [null, 7, "text", [null, [1]], { clip: 3, x: {} }];
  const everywhere = (keys: string[], value: unknown) => Object.fromEntries(keys.map((key) => [key, value]));
  const nodes = junk.flatMap((value, index) => [
    [`bare ${index}`, value],
    [
      `blend ${index}`,
      {
        type: "blend-two",
        attributes: everywhere(["mask", "syncMode"], value),
        inputs: everywhere(["pose1", "weight"], value),
      },
    ],
    [
      `space ${index}`,
      {
        type: index % 2 ? "blend-space-2d" : "sample-blendspace-1d",
        attributes: { clips: [value], loop: value },
        inputs: value,
      },
    ],
  ]);
  const entries = Object.fromEntries(junk.map((value, index) => [`entry ${index}`, value]));
  const root = { type: "blend-tree", nodes: Object.fromEntries(nodes) };
  const graph = {
    ...walkToRun(),
    ...everywhere(["parameters", "clips", "masks"], entries),
    rootMotion: 7,
    layout: 7,
    root,
  };
  await user.openFile("junk.animgraph.json", JSON.stringify(graph));

  for (const name of Object.keys(entries)) {
    await user.parameters.getByRole("button", { name: `Settings of ${name}` }).click();
  }
  await page.getByRole("tab", { name: "Clips" }).click();
  for (const name of Object.keys(entries)) {
    await page.getByRole("tabpanel", { name: "Clips" }).getByRole("button", { name, exact: true }).click();
  }
  for (const name of Object.keys(root.nodes)) {
    await user.node(name).focus();
    await page.keyboard.press("Enter");
    await expect(user.inspector.getByRole("textbox", { name: "Node name" })).toHaveValue(name);
  }
  expect(await editor.document()).toEqual({ ...graph, layout: expect.anything() });
});
