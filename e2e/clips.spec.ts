import { GAITS } from "../src/samples/facts.ts";
import { expect, MANNEQUIN, test } from "./support/fixtures.ts";
import { Gestures } from "./support/gestures.ts";

test.use({ webgl: "undrawn" });

const exact = true;
const motion = (clip: string, more = {}) => ({ type: "motion", attributes: { clips: [{ clip }], ...more } });

function graphOf(nodes: object, settings = {}) {
  const root = {
    type: "blend-tree",
    nodes: { ...nodes, out: { type: "final-output", inputs: { pose: "last.pose" } } },
  };
  const head = { format: "animgraph", version: 1, character: "mannequin.glb", rootMotion: { joint: "root" } };
  return JSON.stringify({ ...head, ...settings, root });
}

async function openClip({ page }: Gestures, name: string) {
  await page.getByRole("tab", { name: "Clips" }).click();
  await page.getByRole("searchbox", { name: "Search clips" }).fill(name.toLowerCase());
  await page.getByRole("tabpanel", { name: "Clips" }).getByRole("button", { name, exact }).click();
}

test("the playhead scrubs the character, and the graph's run is as it was afterwards", async ({ editor, page }) => {
  const user = new Gestures(page);
  await editor.step(20);
  const before = await editor.joints();
  const graph = await editor.saveDocument();

  await openClip(user, "Run");
  await expect(page.getByText("Preview Run")).toBeVisible();
  const playhead = page.getByRole("slider", { name: "Playhead" });
  const start = await editor.joints();
  await playhead.click();
  expect(Number(await playhead.getAttribute("aria-valuenow"))).toBeCloseTo(GAITS.Run.duration / 2, 2);
  expect(await editor.joints()).not.toEqual(start);
  await editor.step(6);
  expect(Number(await playhead.getAttribute("aria-valuenow"))).toBeCloseTo(GAITS.Run.duration / 2 + 0.1, 2);

  await page.getByRole("button", { name: "Close the clip" }).click();
  await expect(page.getByText("Preview Run")).toBeHidden();
  expect(await editor.joints()).toEqual(before);
  await editor.step(10);
  await editor.expectJointsOf(graph, { frames: 30, character: MANNEQUIN });
});

test.describe("without a viewport", () => {
  test.use({ webgl: false });

  test("events are added, dragged and typed, and a drag is one undo step", async ({ editor, page }) => {
    const user = new Gestures(page);
    const events = async () => (await editor.document()).clips?.Idle?.events;
    await openClip(user, "Idle");
    // Idle lasts 2 s.
    const { x, width } = (await page.getByRole("slider", { name: "Playhead" }).boundingBox())!;
    const lane = (await page.getByRole("group", { name: "Events" }).boundingBox())!;
    await page.mouse.dblclick(x + width / 4, lane.y + 10);
    await user.type(user.inspector.getByRole("textbox", { name: "Event name" }), "breath");
    await user.setNumber(user.inspector, "End", 1);
    await user.inspector.getByRole("textbox", { name: "Payload" }).fill('{"loud": true}');
    const near = (time: number) => expect.closeTo(time, 1);
    const breath = (time: number, end: number) => [
      { name: "breath", time: near(time), end: near(end), payload: { loud: true } },
    ];

    await user.dragBy(page.getByRole("slider", { name: "event breath", exact }), width / 4, 0);
    expect(await events()).toEqual(breath(1, 1.5));
    await user.dragBy(page.getByRole("slider", { name: "end of event breath" }), -width, 0);
    expect(await events()).toEqual(breath(1, 1));
    await page.keyboard.press("ControlOrMeta+z");
    await page.keyboard.press("ControlOrMeta+z");
    expect(await events()).toEqual(breath(0.5, 1));
    await page.keyboard.press("Delete");
    expect(await events()).toBeUndefined();
  });

  test("a new event or marker takes the name that is typed next", async ({ editor, page }) => {
    const user = new Gestures(page);
    await openClip(user, "Idle");
    for (const kind of ["event", "marker"]) {
      await page.getByRole("button", { name: `Add ${kind} at the playhead` }).click();
      await page.keyboard.type("breath");
      await page.keyboard.press("Enter");
    }
    const named = [{ name: "breath" }];
    expect((await editor.document()).clips?.Idle).toMatchObject({ events: named, markers: named });

    // Redo leaves the keyboard to Undo.
    for (const key of ["z", "z", "y", "z"]) await page.keyboard.press(`ControlOrMeta+${key}`);
    await expect(page.getByRole("group", { name: "Markers" }).getByRole("slider")).toHaveCount(0);
  });

  test("each problem's button fixes it", async ({ editor, page }) => {
    const user = new Gestures(page);
    const gaits = [{ clip: "Walk" }, { clip: "Run", position: 1 }];
    const nodes = {
      gait: { type: "blend-space-1d", attributes: { clips: gaits, syncMode: "event-track" }, inputs: { x: 0.5 } },
      wave: motion("Wave", { mirrorMotion: true }),
      last: { type: "blend-two-additive", inputs: { pose1: "gait.pose", pose2: "wave.pose" } },
    };
    await user.openFile("fixes.animgraph.json", graphOf(nodes));
    const quickFix = (name: string) => user.problems.getByRole("button", { name, exact });

    await quickFix("Subtract a reference pose").click();
    await expect(quickFix("Subtract a reference pose")).toBeHidden();
    await expect(user.node("Pose Subtract")).toBeAttached();
    await page.keyboard.press("ControlOrMeta+z");
    await quickFix("Make its clips additive").click();
    await quickFix("Fill pairs from names").click();
    for (const clip of ["Walk", "Run"]) {
      await quickFix(`Find foot contacts in ${clip}`).click();
      await user.inspector.getByRole("checkbox", { name: "Footstep events too" }).click();
      await user.inspector.getByRole("button", { name: "Accept" }).click();
    }
    await expect(user.problems).toContainText("No problems");
    const { clips, mirror } = await editor.document();
    expect(clips?.Wave).toEqual({ additive: { clip: "Idle" } });
    expect(clips?.Run?.events?.[1]).toEqual({ name: "rightStep", time: expect.closeTo(GAITS.Run.right.down, 2) });
    expect(mirror).toMatchObject({ joints: { "foot.L": "foot.R" }, events: { leftStance: "rightStance" } });

    await user.inspector.getByRole("button", { name: "Close the clip" }).click();
    await user.inspector.getByRole("checkbox", { name: "Extract Turn" }).click();
    await user.inspector.getByText("Joints").click();
    await user.inspector.getByRole("button", { name: "Unpair foot.L" }).click();
    const corrected = await editor.document();
    expect(corrected.rootMotion).toEqual({ joint: "root", yaw: false });
    expect(corrected.mirror?.joints).not.toHaveProperty(["foot.L"]);
  });
});
