import { readFileSync } from "node:fs";
import { Editor, expect, MANNEQUIN, test, writeTestFile } from "./support/fixtures.ts";
import { Gestures } from "./support/gestures.ts";
import { downloadBy, saveState, seedStorage } from "./support/projects.ts";
import { walkToRun } from "./support/walk-to-run.ts";

test.use({ webgl: false });

const mannequin = readFileSync(MANNEQUIN);
const stored = JSON.parse(readFileSync(new URL("support/stored-version-1.json", import.meta.url), "utf8"));

async function openTab(page) {
  const editor = new Editor(page);
  await editor.open();
  const user = new Gestures(page);
  return { page, editor, user, setScale: (scale) => user.setNumber(user.inspector, "Scale", scale) };
}

const rows = (page) => page.getByRole("dialog", { name: "Recent Projects" }).getByRole("listitem");

test("a project stored by version 1 opens where it was left, and a pan outlasts a reload", async ({ page }) => {
  await seedStorage(page, { hero: stored.project }, stored.place);
  const { editor, user } = await openTab(page);
  expect(await editor.document()).toEqual(JSON.parse(stored.project.graph));
  await expect(user.problems).toContainText("No problems");
  await expect(page.getByText("Drop hero.glb here")).toBeHidden();
  const [canvas, walk, end] = await Promise.all(
    [user.canvas, user.node("walk"), user.node("end")].map((each) => each.boundingBox()),
  );
  expect([walk.x - canvas.x, walk.y - canvas.y, end.x - walk.x].map(Math.round)).toEqual([40, 120, 300 * 0.75]);

  await page.mouse.move(canvas.x + 200, canvas.y + 70);
  await page.mouse.down({ button: "middle" });
  await page.mouse.move(canvas.x + 260, canvas.y + 100, { steps: 3 });
  await page.mouse.up({ button: "middle" });
  const panned = { ...walk, x: walk.x + 60, y: walk.y + 30 };
  await expect.poll(() => user.node("walk").boundingBox()).toEqual(panned);
  await user.dragBy(user.title("end"), 0, 60);
  await expect(saveState(page, "Saved in browser")).toBeVisible();
  await page.reload();
  await expect.poll(() => user.node("walk").boundingBox()).toEqual(panned);
});

test("closing the page a second after an edit loses neither it nor the character", async ({ page, context }) => {
  await page.clock.install();
  const { editor, setScale } = await openTab(page);
  await editor.dropFiles(writeTestFile("hero.glb", mannequin));
  await expect(saveState(page, "Saved in browser")).toBeVisible();
  await page.clock.pauseAt(Date.now() + 600_000);
  await setScale(2);
  await expect(saveState(page, "Saving…")).toBeVisible();
  await page.clock.runFor(1000);
  await expect(saveState(page, "Saved in browser")).toBeVisible();
  const before = await editor.document();
  await page.clock.resume();
  await page.close();

  const next = await openTab(await context.newPage());
  expect(await next.editor.document()).toEqual({ ...before, character: "hero.glb", scale: 2 });
  const zip = await downloadBy(next.page, () => next.user.menu("File", "Export Zip with Assets"));
  expect(zip.unzip().get("hero.glb").equals(mannequin)).toBe(true);
});

test("two tabs that edit one project keep both versions, and either can be opened or deleted", async ({
  page,
  context,
}) => {
  const first = await openTab(page);
  await first.setScale(2);
  await expect(saveState(page, "Saved in browser")).toBeVisible();
  const second = await openTab(await context.newPage());
  await second.setScale(3);
  await expect(saveState(second.page, "Saved in browser")).toBeVisible();
  await second.page.close();

  await first.setScale(4);
  await expect(page.getByRole("alert")).toContainText("also changed in another tab");
  await page.getByRole("button", { name: "Show both" }).click();
  await expect(rows(page)).toHaveText([/Open now/, /locomotion/]);
  await rows(page).last().getByText("locomotion").click();
  await expect.poll(async () => (await first.editor.document()).scale).toBe(3);

  await first.setScale(5);
  await first.user.menu("Samples", "Strafe and Aim");
  await expect(saveState(page, "No changes")).toBeVisible();
  await first.user.menu("File", "Recent Projects…");
  const scales = [];
  for (const row of [rows(page).first(), rows(page).last()]) {
    const zip = await downloadBy(page, () => row.getByRole("button", { name: "Download" }).click());
    scales.push(JSON.parse(String(zip.unzip().get("locomotion.animgraph.json"))).scale);
  }
  expect(scales).toEqual([5, 4]);
  await rows(page).last().getByRole("button", { name: "Delete" }).click();
  await page
    .getByRole("dialog", { name: /^Delete/ })
    .getByRole("button", { name: "Delete" })
    .click();
  await expect(rows(page)).toHaveCount(1);
});

test("damaged and newer projects are set aside and can be downloaded, and the editor opens", async ({ page }) => {
  const graph = stored.project.graph.slice(0, 200);
  const cut = { ...stored.project, graph, savedAt: stored.project.savedAt + 1 };
  const newer = { ...stored.project, version: 2, fileName: "next.animgraph.json" };
  await seedStorage(page, { cut, newer, junk: 7 }, stored.place);
  const { user } = await openTab(page);
  await expect(user.node("Gait")).toBeVisible();
  await expect(page.getByRole("alert")).toContainText(/hero.animgraph.json was set aside.*damaged/);
  const remains = (await downloadBy(page, () => page.getByRole("button", { name: "Download it" }).click())).unzip();
  expect(String(remains.get("hero.animgraph.json"))).toBe(graph);
  expect(remains.get("models/hero.glb").equals(mannequin)).toBe(true);

  await user.menu("File", "Recent Projects…");
  await expect(rows(page)).toHaveText([/hero.*Damaged/, /next.*From a newer version/, /Unnamed.*Damaged/]);
  await rows(page).getByText("next.animgraph.json").click();
  await expect(page.getByRole("alert")).toContainText(/version 2.*Update/);
});

test("a full storage is reported with export, and what was closed meanwhile is stored once there is room", async ({
  page,
  baseURL,
}) => {
  const browser = await page.context().newCDPSession(page);
  await browser.send("Storage.overrideQuotaForOrigin", { origin: baseURL, quotaSize: 1 });
  const { editor, user, setScale } = await openTab(page);
  await editor.dropFiles(writeTestFile("hero.glb", mannequin));
  await expect(saveState(page, "Not saved")).toBeVisible();
  await expect(page.getByRole("alert")).toContainText("storage is full");
  await setScale(2);
  await user.menu("File", "New Graph");
  const closed = page.getByRole("alert").filter({ hasText: "without being saved" });
  const zip = await downloadBy(page, () => closed.getByRole("button", { name: "Export it" }).click());
  expect(JSON.parse(String(zip.unzip().get("locomotion.animgraph.json"))).scale).toBe(2);

  await browser.send("Storage.overrideQuotaForOrigin", { origin: baseURL });
  await user.menu("File", "Recent Projects…");
  await expect(rows(page)).toHaveText([/locomotion.*hero\.glb/]);
});

test("the editor works where storage is refused, and says that nothing is saved", async ({ page }) => {
  await page.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("Access is denied.", "SecurityError");
    };
  });
  const { setScale } = await openTab(page);
  await setScale(2);
  await expect(saveState(page, "Not saved")).toBeVisible();
  await expect(page.getByRole("alert").filter({ hasText: "not being saved" })).toContainText(/denied.*Export it/);
});

test("removing a blend sample, a mask or an event is one undo step, and outlasts a reload", async ({ page }) => {
  const { editor, user } = await openTab(page);
  const nodes = {
    space: { type: "blend-space-1d", attributes: { clips: [{ clip: "Walk" }, { clip: "Run" }] } },
    layer: { type: "blend-two", attributes: { mask: "look" } },
  };
  const settings = { masks: { look: { head: 1 } }, clips: { Walk: { events: [{ name: "step", time: 0.5 }] } } };
  await user.openFile("a.json", JSON.stringify({ ...walkToRun(), ...settings, root: { type: "blend-tree", nodes } }));

  async function remove(button: string) {
    const before = await editor.document();
    await user.inspector.getByRole("button", { name: button }).click();
    await expect(saveState(page, "Saved in browser")).toBeVisible();
    const after = await editor.document();
    expect(after).not.toEqual(before);
    await page.getByRole("button", { name: "Undo" }).click();
    expect(await editor.document()).toEqual(before);
    await page.getByRole("button", { name: "Redo" }).click();
    await expect(saveState(page, "Saved in browser")).toBeVisible();
    await editor.open();
    expect(await editor.document()).toEqual(after);
  }
  await user.title("space").click();
  await remove("Remove Clip 2");
  await user.title("layer").click();
  await user.inspector.getByRole("button", { name: "Joints of Mask", pressed: false }).click();
  await remove("Delete look");
  await page.getByRole("tab", { name: "Clips" }).click();
  await page.getByRole("tabpanel", { name: "Clips" }).getByRole("button", { name: "Walk", exact: true }).click();
  await page.getByRole("slider", { name: "event step", exact: true }).click();
  await remove("Remove step");
});
