import { readFileSync } from "node:fs";
import { fillStorage, putRecord, readStorage } from "./support/browser-storage.ts";
import { Editor, expect, MANNEQUIN, test, writeTestFile } from "./support/fixtures.ts";
import { Gestures } from "./support/gestures.ts";
import { downloadBy, saveState } from "./support/projects.ts";
import { walkToRun } from "./support/walk-to-run.ts";

test.use({ webgl: false });

const mannequin = readFileSync(MANNEQUIN);
const tailed = readFileSync(MANNEQUIN.replace(".glb", "-tailed.glb"));
const frozen = (name) => readFileSync(new URL(`../fixtures/0.1.0/${name}`, import.meta.url));
const frozenStorage = () => JSON.parse(String(frozen("browser-storage.json")));
const storesOf = (storage) => storage.databases.animgraph.stores;
const entriesOf = (storage, store, id) => storesOf(storage)[store].filter(([key]) => [key].flat()[0] === id);
const recordOf = (storage, id) => entriesOf(storage, "projects", id)[0][1];
const storedSizes = (storage) =>
  storesOf(storage).files.flatMap(([[, path], { $bytes }]) => (path === "hero.glb" ? atob($bytes).length : []));
const [HERO, STATUE, SERVED] = storesOf(frozenStorage()).projects.map(([id]) => id);

async function openTab(page) {
  const editor = new Editor(page);
  await editor.open();
  const user = new Gestures(page);
  return { page, editor, user, setScale: (scale) => user.setNumber(user.inspector, "Scale", scale) };
}

const SPLITS = { columns: "width", "left-rows": "height", "middle-rows": "height", "right-rows": "height" };
const rows = (page) => page.getByRole("dialog", { name: "Recent Projects" }).getByRole("listitem");

test.describe("what release 0.1.0 stored", () => {
  test.use({ firstVisit: true });

  test("opens as it was left, and a pan outlasts a reload", async ({ page }) => {
    const storage = frozenStorage();
    await fillStorage(page, storage);
    const { editor, user } = await openTab(page);
    const graph = JSON.parse(String(frozen("hero.animgraph.json")));
    expect(await editor.document()).toEqual(graph);
    await expect(user.problems).toContainText("No problems");
    await expect(page.locator("html")).toHaveAttribute("data-theme", "light");
    await expect(page.getByRole("complementary", { name: "First steps" })).toBeHidden();
    for (const [split, side] of Object.entries(SPLITS)) {
      const shares = JSON.parse(storage.localStorage[`animgraph.panels.${split}`]);
      const sizeOf = async (id) => (await page.locator(`[data-panel]#${id}`).boundingBox())[side];
      const sizes = await Promise.all(Object.keys(shares).map(sizeOf));
      const whole = sizes.reduce((sum, size) => sum + size);
      expect(sizes.map((size) => (100 * size) / whole)).toEqual(
        Object.values(shares).map((share) => expect.closeTo(share, 0)),
      );
    }
    const view = entriesOf(storage, "places", HERO)[0][1].views.find(({ path }) => path === "body/ground");
    const [x, y] = graph.layout.positions["body/ground/gait"];
    const [canvas, gait] = await Promise.all([user.canvas.boundingBox(), user.node("gait").boundingBox()]);
    expect(gait.x - canvas.x).toBeCloseTo(view.x + x * view.zoom, 0);
    expect(gait.y - canvas.y).toBeCloseTo(view.y + y * view.zoom, 0);

    await page.mouse.move(canvas.x + 400, canvas.y + 70);
    await page.mouse.down({ button: "middle" });
    await page.mouse.move(canvas.x + 460, canvas.y + 100, { steps: 3 });
    await page.mouse.up({ button: "middle" });
    const panned = { x: expect.closeTo(gait.x + 60, 1), y: expect.closeTo(gait.y + 30, 1) };
    await expect.poll(() => user.node("gait").boundingBox()).toMatchObject(panned);
    await user.dragBy(user.title("sway"), 0, -60);
    await expect(saveState(page, "Saved in browser")).toBeVisible();
    await page.reload();
    await expect.poll(() => user.node("gait").boundingBox()).toMatchObject(panned);
  });

  test("keeps all of each project through an edit", async ({ page }) => {
    const before = frozenStorage();
    // This machine's clock may be behind the one that stored them.
    await page.clock.setFixedTime(recordOf(before, STATUE).savedAt + 1000);
    await fillStorage(page, before);
    const { editor, user } = await openTab(page);
    for (const id of [HERO, SERVED, STATUE]) {
      const { graph, revision, paths, savedAt: _, ...rest } = recordOf(before, id);
      if (id !== HERO) {
        // An edit makes a project the newest, so the next is always the last.
        await user.menu("File", "Recent Projects…");
        await rows(page).last().getByText(rest.fileName).click();
      }
      await expect.poll(() => editor.document()).toEqual(JSON.parse(graph));
      await user.choose(user.inspector.getByRole("combobox", { name: "Facing" }), "+X");
      await expect(saveState(page, "Saved in browser")).toBeVisible();
      const after = await readStorage(page);
      expect(recordOf(after, id)).toMatchObject({ ...rest, revision: revision + 1 });
      expect(new Set(recordOf(after, id).paths)).toEqual(new Set(paths));
      // A velocity along the file's +X is forward now.
      const turned = JSON.parse(graph, (key, value) => (key === "velocity" && value[0] === 0.8 ? [0, 0, 0.8] : value));
      expect(JSON.parse(recordOf(after, id).graph)).toEqual({ ...turned, facing: "+x" });
      expect(entriesOf(after, "files", id)).toEqual(entriesOf(before, "files", id));
    }
  });
});

test("closing the page a second after an edit loses neither it nor the character", async ({ page, context }) => {
  await page.clock.install();
  const { editor, setScale } = await openTab(page);
  // The second takes the first one's place, and its path.
  for (const bytes of [tailed, mannequin]) {
    await editor.dropFiles(writeTestFile("hero.glb", bytes));
    await expect.poll(async () => storedSizes(await readStorage(page))).toContain(bytes.length);
  }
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

test("leaving an untouched sample keeps what another tab has made of it", async ({ page, context }) => {
  const first = await openTab(page);
  const storedIds = async () => storesOf(await readStorage(page)).projects.map(([id]) => id);
  await expect.poll(storedIds).toHaveLength(1);
  const [id] = await storedIds();
  const second = await openTab(await context.newPage());
  await second.setScale(3);
  await expect(saveState(second.page, "Saved in browser")).toBeVisible();
  await second.page.close();
  expect(await storedIds()).toEqual([id]);

  await first.user.menu("File", "New Graph");
  await first.user.menu("File", "Recent Projects…");
  await expect(rows(page)).toHaveText([/locomotion/]);
});

test("damaged and newer projects are set aside and can be downloaded, and the editor opens", async ({ page }) => {
  const before = frozenStorage();
  const graph = recordOf(before, HERO).graph.slice(0, 200);
  recordOf(before, HERO).graph = graph;
  recordOf(before, STATUE).version = 2;
  storesOf(before).projects.find(([id]) => id === SERVED)[1] = 7;
  before.databases.animgraph.version = 2;
  before.localStorage["animgraph.theme"] = "sepia";
  before.localStorage["animgraph.panels.columns"] = '{"left": "wide"}';
  await fillStorage(page, before);
  const { user } = await openTab(page);
  await expect(user.node("Gait")).toBeVisible();
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  await expect(page.getByRole("alert")).toContainText(/hero.animgraph.json was set aside.*damaged/);
  const remains = (await downloadBy(page, () => page.getByRole("button", { name: "Download it" }).click())).unzip();
  expect(String(remains.get("hero.animgraph.json"))).toBe(graph);
  expect(remains.get("models/hero.glb").equals(frozen("models/hero.glb"))).toBe(true);

  await user.menu("File", "Recent Projects…");
  await expect(rows(page)).toHaveText([/statue.*From a newer version/, /hero.*Damaged/, /Unnamed.*Damaged/]);
  await rows(page).getByText("statue.animgraph.json").click();
  await expect(page.getByRole("alert")).toContainText(/version 2.*Update/);
  const after = storesOf(await readStorage(page));
  for (const [store, entries] of Object.entries(storesOf(before)))
    expect(after[store]).toEqual(expect.arrayContaining(entries));
});

test("an open project that a newer editor converts is not written over", async ({ page }) => {
  const { setScale } = await openTab(page);
  await setScale(2);
  await expect(saveState(page, "Saved in browser")).toBeVisible();
  const [[id, record]] = storesOf(await readStorage(page)).projects;
  const converted = { ...record, version: 2 };
  await putRecord(page, id, converted);
  await setScale(3);
  await expect(page.getByRole("alert")).toContainText("Nothing was overwritten");
  const records = storesOf(await readStorage(page)).projects.map(([, each]) => each);
  expect(records).toContainEqual(converted);
  expect(records.map(({ graph }) => JSON.parse(graph).scale)).toContain(3);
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

test("a project that is opened again from the recent ones has nothing to undo", async ({ page }) => {
  const { editor, user, setScale } = await openTab(page);
  await setScale(2);
  await user.menu("Samples", "Additive and Legacy Additive");
  await editor.ready();
  await setScale(2);
  await user.menu("File", "Recent Projects…");
  await rows(page).getByText("locomotion").click();
  await editor.ready();
  expect(await page.getByRole("button", { name: "Undo" }).isEnabled()).toBe(false);
});
