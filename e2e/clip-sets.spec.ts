import { ClipGestures } from "./support/clip-gestures.ts";
import { expect, test, writeTestFile } from "./support/fixtures.ts";

test.use({ webgl: false });

const exact = true;
const motion = (clip: string) => ({ type: "motion", attributes: { clips: [{ clip }] } });
const markers = [
  { name: "leftStance", time: 0.1 },
  { name: "rightStance", time: 0.6 },
];

function graphOf(nodes: object, settings = {}) {
  const all = { ...nodes, out: { type: "final-output", inputs: { pose: "last.pose" } } };
  const head = { format: "animgraph", version: 1, character: "mannequin.glb" };
  return JSON.stringify({ ...head, ...settings, root: { type: "blend-tree", nodes: all } });
}

test("the table fills from names, reaches into a referenced graph, and follows its clips", async ({ editor, page }) => {
  const user = new ClipGestures(page);
  const sets = async () => (await editor.document()).clipSets;
  const nodes = {
    idle: motion("Idle"),
    legs: { type: "reference", attributes: { animGraph: "legs.animgraph.json" } },
    last: { type: "blend-two", inputs: { pose1: "idle.pose", pose2: "legs.pose", weight: 0.5 } },
  };
  const clips = { Walk: { markers }, Axe_Idle: { animation: "Wave" }, Axe_Walk: { animation: "Run" } };
  await editor.dropFiles(
    writeTestFile("hero.animgraph.json", graphOf(nodes, { clips })),
    writeTestFile("legs.animgraph.json", graphOf({ last: motion("Walk") })),
  );
  await expect(user.node("legs")).toBeVisible();
  await user.addClipSet("axe");
  await expect(user.sets.getByRole("rowheader")).toHaveText(["Idle", "Walklegs"]);
  await user.sets.getByRole("button", { name: "Fill axe from names" }).click();
  expect(await sets()).toEqual({ axe: { Idle: "Axe_Idle", Walk: "Axe_Walk" } });

  await user.sets.getByRole("button", { name: "Duplicate axe" }).click();
  await user.name("hurt");
  await user.cell("Idle", "hurt").press("Delete");
  await user.cell("Walk", "hurt").click();
  await user.search("Search clips", "backward");
  expect((await sets())?.hurt).toEqual({ Walk: "WalkBackward" });

  await page.getByRole("tab", { name: "Problems" }).click();
  await user.problems.getByText(/"Axe_Walk" lacks the marker/).click();
  await expect(user.cell("Walk", "axe")).toBeFocused();
  const warning = user.sets.getByRole("button", { name: "Problems of Walk in axe" });
  await warning.click();
  await page.getByRole("dialog").getByRole("button", { name: "Find foot contacts in Axe_Walk" }).click();
  await user.inspector.getByRole("button", { name: "Accept" }).click();
  await expect(warning).toBeHidden();
  await user.type(user.inspector.getByRole("textbox", { name: "Clip name" }), "Charge");
  await user.inspector.getByRole("button", { name: "Show uses of Charge" }).click();
  await page.getByRole("menuitem", { name: /Clip set axe/ }).click();
  await expect(user.cell("Walk", "axe")).toBeFocused();
  await expect(user.cell("Walk", "axe")).toHaveText("Charge");

  await user.inspector.getByRole("button", { name: "Remove Charge", exact }).click();
  await expect(page.getByText("Took Charge out of Replacement for Walk of Clip set axe.")).toBeVisible();
  await user.sets.getByRole("button", { name: "Delete hurt" }).click();
  expect(await sets()).toEqual({ axe: { Idle: "Axe_Idle" } });
});

test("a set is previewed through edits, and the past shows the set and the curves of its time", async ({
  editor,
  page,
}) => {
  const user = new ClipGestures(page);
  const level = (value: number) => ({ curves: { grip: [{ time: 0, value }] } });
  const settings = { clips: { Idle: level(0.25), Wave: level(1) }, clipSets: { axe: { Idle: "Wave" } } };
  await user.openFile("hero.animgraph.json", graphOf({ last: motion("Idle"), read: { type: "curve" } }, settings));
  await user.title("read").click();
  await user.choose(user.inspector.getByRole("button", { name: "Choose a curve" }), "grip");
  await expect(user.problems).not.toContainText("curve");
  const grip = user.parameters.getByRole("timer", { name: "Curve grip" });
  const preview = (set: string) => user.sets.getByRole("button", { name: `Preview ${set}` });
  await editor.step(30);
  await expect(grip).toHaveText("0.25");

  await page.getByRole("tab", { name: "Clip Sets" }).click();
  await preview("axe").click();
  await expect(grip).toHaveText("1.00");
  await user.type(user.sets.getByRole("textbox", { name: "Name of the clip set axe" }), "club");
  await user.setNumber(user.node("last"), "Play Speed", 2);
  await editor.step(30);
  await expect(preview("club")).toHaveAttribute("aria-pressed", "true");
  await expect(grip).toHaveText("1.00");

  await page.getByRole("tab", { name: "Timeline" }).click();
  const timeline = page.getByRole("tabpanel", { name: "Timeline" });
  await expect(timeline).toContainText(/Clip set\s*club.*grip\s*1/);
  await timeline.getByRole("slider").press("Home");
  await expect(timeline).toContainText(/Clip set\s*Curves\s*grip\s*0.25/);
  await expect(grip).toHaveText("0.25");
  await page.getByRole("tab", { name: "Clip Sets" }).click();
  await expect(preview("the graph’s own clips")).toHaveAttribute("aria-pressed", "true");
});
