import { Gestures } from "./support/gestures.ts";
import { expect, test, writeTestFile } from "./support/fixtures.ts";
import { MachineGestures } from "./support/machine-gestures.ts";
import { downloadBy } from "./support/projects.ts";
import { TransitionGestures } from "./support/transition-gestures.ts";

test.use({ webgl: false });

const exact = true;
const motion = (clip, attributes = {}) => ({ type: "motion", attributes: { clips: [{ clip }], ...attributes } });
const parameters = { speed: { type: "float" }, grounded: { type: "bool" }, move: { type: "vector2" } };

function graphFile(name, root) {
  const graph = { format: "animgraph", version: 1, character: "mannequin.glb", parameters, root };
  return writeTestFile(`${name}.animgraph.json`, JSON.stringify(graph));
}

async function openMachine(editor, rest) {
  const nodes = { Slow: motion("Walk", { playSpeed: 0.5 }), Walk: motion("Walk"), Run: motion("Run") };
  await editor.dropFiles(graphFile("machine", { type: "state-machine", nodes, ...rest }));
  await expect.poll(async () => (await editor.document()).root.type).toBe("state-machine");
  await editor.ready();
}

async function logged(page) {
  await page.getByRole("tab", { name: "Events" }).click();
  return page.getByRole("table", { name: "Events, newest first" });
}

test("a transition is made, conditioned and timed in the inspector, and plays so", async ({ editor, page }) => {
  const user = new TransitionGestures(page);
  const { inspector } = user;
  const transitions = async () => (await editor.document()).root.transitions;
  await openMachine(editor, { entry: "Slow", transitions: [{ from: "Slow", to: "Run", priority: 1, disabled: true }] });
  await new Gestures(page).node("Slow").click();
  await user.addTransition("Walk");
  await expect(user.words).toHaveText("when Slow has played to its end");
  await expect(inspector.getByRole("button", { name: "Add condition" })).toBeFocused();
  await user.addCondition("speed", "≥", 0.5);
  await user.addCondition("grounded", "is false");
  await user.setExitTime(0.5);
  await expect(user.words).toHaveText("when speed ≥ 0.5 and not grounded, after 50% of Slow");

  // The same clip at half the speed is twice as long.
  const timeline = inspector.getByRole("figure", { name: "Timeline" });
  await timeline.scrollIntoViewIfNeeded();
  const source = await timeline.getByTitle(/^Slow \d/).boundingBox();
  const target = await timeline.getByTitle(/^Walk \d/).boundingBox();
  expect(source.width / target.width).toBeCloseTo(2, 1);
  expect((target.x - source.x) / source.width).toBeCloseTo(0.5, 1);
  await timeline.getByRole("slider", { name: "Start of the fade" }).hover();
  await page.mouse.down();
  await page.mouse.move(source.x + source.width / 4, source.y, { steps: 3 });
  await page.mouse.up();
  expect((await transitions())[1].exitTime).toBeCloseTo(0.25, 1);
  await page.keyboard.press("Control+z");
  await timeline.getByRole("slider", { name: "End of the fade" }).press("ArrowLeft");
  const conditions = [
    { type: "parameter", parameter: "speed", test: ">=", value: 0.5 },
    { type: "parameter", parameter: "grounded", test: "==", value: false },
  ];
  const made = { from: "Slow", to: "Walk", duration: 0.25, exitTime: 0.5, conditions };
  expect((await transitions())[1]).toEqual(made);

  await new Gestures(page).node("Slow").click();
  await inspector.getByRole("button", { name: "Try the transition to Walk earlier" }).press("Enter");
  expect(await transitions()).toEqual([
    { ...made, priority: 1 },
    { from: "Slow", to: "Run", disabled: true },
  ]);

  await editor.setParameter("speed", 1);
  await editor.restart();
  await editor.step(20, 0.1);
  const changes = (await logged(page)).getByRole("cell", { name: /\((entered|left)\)/ });
  await expect(changes).toHaveText(["Slow (left)", "Walk (entered)", "Slow (entered)"]);
});

test("a machine's problems lead to their fields, folded ones too, and have quick fixes", async ({ editor, page }) => {
  const user = new TransitionGestures(page);
  const { problems } = new Gestures(page);
  const conditions = [{ type: "parameter", parameter: "sped", test: ">", value: 2 }];
  const transitions = [
    { from: "Slow", to: "Walk", priority: -1 },
    { from: "Walk", to: "Run", conditions },
  ];
  await openMachine(editor, { transitions });
  await problems.getByRole("button", { name: /transitions\[0\]\.priority/ }).click();
  await expect(user.inspector.getByRole("spinbutton", { name: "Priority" })).toBeFocused();
  await problems.getByRole("button", { name: /no parameter "sped"/ }).click();
  await expect(user.words).toHaveText("never: there is no parameter sped");
  await expect(user.inspector.getByRole("combobox", { name: "Parameter" })).toBeFocused();
  await user.inspector.getByRole("button", { name: "Use speed" }).click();
  await expect(user.words).toHaveText("when speed > 2");
  await problems.getByRole("button", { name: /no entry state/ }).click();
  await expect(user.inspector.getByRole("combobox", { name: "Entry" })).toBeFocused();
  await user.inspector.getByRole("button", { name: "Start in Slow" }).click();
  expect((await editor.document()).root.entry).toBe("Slow");
});

test("a dropped graph joins the project that refers to it, and a Slot plays over it", async ({ editor, page }) => {
  const user = new Gestures(page);
  const nodes = {
    Legs: { type: "reference", attributes: { animGraph: "parts/legs.animgraph.json" } },
    Gesture: { type: "slot", attributes: { clips: [{ clip: "Hit" }] }, inputs: { pose: "Legs.pose" } },
    Output: { type: "final-output", inputs: { pose: "Gesture.pose" } },
  };
  await editor.dropFiles(graphFile("hero", { type: "blend-tree", nodes }));
  await expect(user.problems).toContainText('"parts/legs.animgraph.json" is not loaded');
  await editor.dropFiles(graphFile("legs", { type: "state-machine", entry: "Run", nodes: { Run: motion("Run") } }));
  await user.problems.getByRole("button", { name: "Take root motion from root" }).click();
  await expect(user.problems).toContainText("No problems");

  await user.title("Legs").click();
  await user.inspector.getByRole("button", { name: "Fill the Parameter Mask" }).click();
  await expect(user.pin("Legs", "speed", "input")).toBeVisible();
  await user.title("Gesture").click();
  for (const name of ["Play Hit", "Stop", "Play Hit"]) {
    await user.inspector.getByRole("button", { name, exact }).click();
    await editor.step(name === "Stop" ? 30 : 5);
  }
  await editor.step(30, 0.1);
  const ends = (await logged(page)).getByRole("cell", { name: /^Hit \(/ });
  await expect(ends).toHaveText(["Hit (finished)", "Hit (interrupted)"]);

  const zip = await downloadBy(page, () => user.menu("File", "Export Zip with Assets"));
  expect(JSON.parse(zip.unzip().get("parts/legs.animgraph.json").toString()).root.entry).toBe("Run");
});

test("an offset moves the target's bar back in the timeline", async ({ editor, page }) => {
  await openMachine(editor, { entry: "Slow", transitions: [{ from: "Slow", to: "Walk", exitTime: 0.5 }] });
  const user = new MachineGestures(page);
  await user.selectTransition("Slow", "Walk");
  const timeline = user.inspector.getByRole("figure", { name: "Timeline" });
  const bar = timeline.getByTitle(/^Walk \d/);
  const [before, seconds] = [await bar.boundingBox(), Number.parseFloat((await bar.getAttribute("title")).slice(5))];
  await user.inspector.getByRole("spinbutton", { name: "Offset" }).fill("0.4");
  await page.keyboard.press("Enter");
  await expect(timeline).toContainText("The target starts 0.4 s in.");
  expect((await editor.document()).root.transitions[0].offset).toBe(0.4);
  const [source, after] = [await timeline.getByTitle(/^Slow \d/).boundingBox(), await bar.boundingBox()];
  expect(after.x).toBeLessThan(before.x);
  expect((source.x + source.width / 2 - after.x) / after.width).toBeCloseTo(0.4 / seconds, 1);
});

test("a Slot's sections are defined and tried in the inspector", async ({ editor, page }) => {
  const user = new Gestures(page);
  const sections = [{ name: "start" }, { name: "hold", time: 0.2, next: "hold" }];
  const nodes = {
    Legs: motion("Run"),
    Gesture: { type: "slot", attributes: { clips: [{ clip: "Walk", sections }] }, inputs: { pose: "Legs.pose" } },
    Output: { type: "final-output", inputs: { pose: "Gesture.pose" } },
  };
  await editor.dropFiles(graphFile("hero", { type: "blend-tree", nodes }));
  await user.title("Gesture").click();
  await user.inspector.getByRole("button", { name: "Add section" }).click();
  await user.inspector.getByRole("textbox", { name: /Name/ }).last().fill("end");
  await page.keyboard.press("Enter");
  await user.inspector.getByRole("spinbutton", { name: /Time/ }).last().fill("0.6");
  await page.keyboard.press("Enter");
  await user.inspector.getByRole("button", { name: "Jump to hold" }).click();
  await editor.step(5, 0.1);
  await user.inspector.getByRole("button", { name: "Link hold to end" }).click();
  await editor.step(20, 0.1);
  const heard = (await logged(page)).getByRole("cell", { name: /\((section|finished)\)/ });
  await expect(heard).toHaveText(["Walk (finished)", "end (section)", "hold (section)", "hold (section)"]);
});

test("a bar too short for its length shows none of it", async ({ editor, page }) => {
  await openMachine(editor, { transitions: [{ from: "Slow", to: "Run", duration: 2 }] });
  const user = new MachineGestures(page);
  await user.selectTransition("Slow", "Run");
  const bar = user.inspector.getByRole("figure", { name: "Timeline" }).getByTitle(/^Run /);
  await expect(bar.getByText("Run")).toBeInViewport();
  await expect(bar.getByText(/\d s$/)).not.toBeInViewport();
});
