import { ClipGestures } from "./support/clip-gestures.ts";
import { expect, test } from "./support/fixtures.ts";

test.use({ webgl: false });

const exact = true;
const near = (value: number) => expect.closeTo(value, 1);

/** Idle lasts 2 s. */
function graphOf(nodes: object, settings = {}) {
  const idle = { type: "motion", attributes: { clips: [{ clip: "Idle" }] } };
  const all = { idle, last: idle, ...nodes, out: { type: "final-output", inputs: { pose: "last.pose" } } };
  const head = { format: "animgraph", version: 1, character: "mannequin.glb" };
  return JSON.stringify({ ...head, ...settings, root: { type: "blend-tree", nodes: all } });
}

test("a curve is drawn with the mouse, the keys and the fields, one undo step a gesture", async ({ editor, page }) => {
  const user = new ClipGestures(page);
  const { inspector } = user;
  const keys = async (clip = "Idle") =>
    (await editor.document()).clips?.[clip]?.curves?.grip?.map(({ time, value }) => [time, value]);
  await user.openClip("Idle");
  await inspector.getByRole("button", { name: "Add curve" }).click();
  await user.name("grip");
  await user.doubleClickLane("Curve grip", 0.25, 0.05);
  await user.doubleClickLane("Curve grip", 0.75, 0.5);
  const drawn = [
    [0, 0],
    [near(0.5), 1],
    [near(1.5), 0.5],
  ];
  expect(await keys()).toEqual(drawn);

  const key = (number: number) => inspector.getByRole("slider", { name: `key ${number} of grip` });
  await user.drag(key(3), await user.pointOnLane(user.lane("Curve grip"), 0.1, 1));
  expect((await keys())?.[2]).toEqual([near(0.5), 0]);
  await page.keyboard.press("ControlOrMeta+z");
  expect(await keys()).toEqual(drawn);

  await user.setNumber(inspector, "Key time", 0.25);
  await user.setNumber(inspector, "Key value", -2);
  expect(await keys()).toEqual([drawn[0], [0.25, -2], drawn[1]]);
  await key(2).press("Delete");
  await expect(key(2)).toBeFocused();
  await user.setNumber(inspector, "Key time", 1.5);
  for (const press of ["ArrowDown", "ArrowDown", ...Array<string>(3).fill("ArrowRight")]) await key(2).press(press);
  expect(await keys()).toEqual([drawn[0], [expect.closeTo(1.55, 2), 0.9]]);

  await user.setNumber(inspector, "Key time", 1.8);
  await inspector.getByRole("slider", { name: "Playhead" }).click();
  await expect(inspector.getByRole("timer", { name: "grip at the playhead" })).toHaveText("0.50");
  await user.setNumber(inspector, "Trim start", 1);
  expect(await keys()).toEqual([
    [0, 0.5],
    [0.8, 0.9],
  ]);

  await user.openClip("Wave");
  await user.choose(inspector.getByRole("button", { name: "Add curve" }), "New curve");
  await expect(inspector.getByRole("textbox", { name: "Curve name" })).toBeFocused();
  await user.name("trail");
  await user.choose(inspector.getByRole("button", { name: "Add curve" }), "grip");
  await inspector.getByRole("button", { name: "Select the curve trail" }).press("Delete");
  expect((await editor.document()).clips?.Wave?.curves).toEqual({ grip: [{ time: 0, value: 0 }] });
});

test("a Slot's sections are laid out on the clip's timeline, and follow a rename and a trim", async ({
  editor,
  page,
}) => {
  const user = new ClipGestures(page);
  const { inspector } = user;
  const last = { type: "slot", attributes: { clips: [{ clip: "Idle" }] }, inputs: { pose: "idle.pose" } };
  const sections = async () => (await editor.document()).root.nodes.last.attributes.clips[0].sections;
  await user.openFile("spell.animgraph.json", graphOf({ last }));
  await user.title("last").click();
  await inspector.getByRole("button", { name: "Open the timeline of Idle" }).click();
  await inspector.getByRole("button", { name: "Add section at the playhead" }).click();
  await user.name("start");
  await user.doubleClickLane("Sections in last", 0.75);
  await user.name("end");
  await user.doubleClickLane("Sections in last", 0.25);
  await user.name("hold");
  await user.choose(inspector.getByRole("combobox", { name: "Then" }), "Loop");
  const [start, end] = [
    { name: "start", time: 0 },
    { name: "end", time: near(1.5) },
  ];
  expect(await sections()).toEqual([start, { name: "hold", time: near(0.5), next: "hold" }, end]);

  await user.dragBy(inspector.getByRole("slider", { name: "section hold", exact }), 150, 0);
  const [, hold, next] = await sections();
  expect(next.time - hold.time).toBeCloseTo(0.01, 3);
  await page.keyboard.press("ControlOrMeta+z");
  await user.setNumber(inspector, "Trim start", 1);
  expect(await sections()).toEqual([
    { name: "hold", time: 0, next: "hold" },
    { name: "end", time: near(0.5) },
  ]);
  await expect(inspector).toContainText("back with a wider trim: start.");
  await expect(user.problems).toContainText("No problems");

  await user.title("last").click();
  await user.type(inspector.getByRole("textbox", { name: "Name 1" }), "charge");
  expect((await sections())[0]).toEqual({ name: "charge", time: 0, next: "charge" });
  await user.type(inspector.getByRole("textbox", { name: "Node name" }), "spell");
  await user.openClip("Idle");
  await inspector.getByRole("button", { name: "Reset the trim" }).click();
  await expect(user.lane("Sections in spell").getByRole("slider")).toHaveText(["start", "charge", "end"]);
});
