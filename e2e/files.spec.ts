import { readFileSync } from "node:fs";
import { Editor, expect, MANNEQUIN, test, writeTestFile } from "./support/fixtures.ts";
import { Gestures } from "./support/gestures.ts";
import { downloadBy, saveState } from "./support/projects.ts";
import { walkToRun } from "./support/walk-to-run.ts";

test.use({ webgl: false });

const mannequin = readFileSync(MANNEQUIN);

test("a zip holds the graph and its files, and opens again in a browser that has neither", async ({ page, editor }) => {
  const user = new Gestures(page);
  const graph = { ...walkToRun(), character: "../models/hero.glb", clips: { Wave: { file: "clips/wave.glb" } } };
  await user.dropFiles(
    writeTestFile("wave.glb", mannequin),
    writeTestFile("hero.glb", mannequin),
    writeTestFile("hero.animgraph.json", JSON.stringify(graph)),
  );
  await expect(page.getByText("wave.glb was added")).toBeVisible();
  await editor.ready();
  const before = await editor.document();
  const saved = await downloadBy(page, () => page.keyboard.press("ControlOrMeta+s"));
  expect(JSON.parse(String(saved.bytes))).toMatchObject(graph);
  await saveState(page, "Saved in browser").click();
  const zip = await downloadBy(page, () => page.getByRole("button", { name: "Download" }).click());
  const paths = ["graph/clips/wave.glb", "graph/hero.animgraph.json", "graph/hero.load.js", "models/hero.glb"];
  expect([...zip.unzip().keys()].sort()).toEqual(paths);

  await page.goto("/favicon.svg");
  await page.evaluate(() => void indexedDB.deleteDatabase("animgraph"));
  await editor.open();
  await expect(user.node("Gait")).toBeVisible();
  await user.dropFiles(zip.path);
  await expect(user.node("blend")).toBeVisible();
  await editor.ready();
  expect(await editor.document()).toEqual(before);
  await expect(page.getByText("Drop hero.glb here")).toBeHidden();
  await saveState(page, "Saved in browser").click();
  await expect(page.getByRole("dialog").getByRole("listitem")).toHaveText([
    /wave\.glb · hero\.glb|hero\.glb · wave\.glb/,
  ]);
});

test("Ctrl+S writes to the file that was opened, and asks first if that has comments or has changed", async ({
  page,
}) => {
  // A file in the page's private file system stands in for the one that a user picks.
  await page.addInitScript(() => {
    Object.defineProperty(navigator, "webdriver", { value: false });
    window.showOpenFilePicker = async () => [await (await navigator.storage.getDirectory()).getFileHandle("walk.json")];
  });
  const onDisk = (text?: string) =>
    page.evaluate(async (written) => {
      const handle = await (await navigator.storage.getDirectory()).getFileHandle("walk.json", { create: true });
      if (written) await new Blob([written]).stream().pipeTo(await handle.createWritable());
      return JSON.parse((await (await handle.getFile()).text()).replace(/^\/\/.*/, ""));
    }, text);
  const [editor, user] = [new Editor(page), new Gestures(page)];
  async function saveScale(scale) {
    await user.setNumber(user.inspector, "Scale", scale);
    await expect(saveState(page, "Saved in browser")).toBeVisible();
    await user.deselect();
    await page.keyboard.press("ControlOrMeta+s");
  }
  await editor.open();
  await onDisk(`// Typed by hand\r\n${JSON.stringify(walkToRun())}`);
  await user.menu("File", "Open…");
  await expect(user.node("blend")).toBeVisible();
  await saveScale(2);
  await expect(page.getByRole("dialog", { name: "walk.json has comments" })).toBeVisible();
  expect((await onDisk()).scale).toBeUndefined();
  await page.getByRole("button", { name: "Overwrite" }).click();
  await expect(saveState(page, "Saved to file")).toBeVisible();
  expect((await onDisk()).scale).toBe(2);

  await onDisk(JSON.stringify({ ...walkToRun(), scale: 9 }));
  await saveScale(3);
  await expect(page.getByRole("dialog", { name: "walk.json has changed on disk" })).toBeVisible();
  expect((await onDisk()).scale).toBe(9);
  await page.getByRole("button", { name: "Overwrite" }).click();
  await expect(saveState(page, "Saved to file")).toBeVisible();
  expect((await onDisk()).scale).toBe(3);

  await editor.open();
  await saveScale(4);
  await expect(saveState(page, "Saved to file")).toBeVisible();
  expect((await onDisk()).scale).toBe(4);
});

test("a new graph keeps its character's size and clip files, and takes a name", async ({ page, editor }) => {
  const user = new Gestures(page);
  const wave = (velocity: number) => ({ Wave: { file: "clips/wave.glb", velocity: [0, 0, velocity] } });
  await user.dropFiles(
    writeTestFile("wave.glb", mannequin),
    writeTestFile("hero.glb", mannequin),
    writeTestFile("old.animgraph.json", JSON.stringify({ ...walkToRun(), character: "hero.glb", clips: wave(1.5) })),
  );
  await expect(page.getByText("wave.glb was added")).toBeVisible();
  await user.setNumber(user.inspector, "Scale", 2);
  await user.menu("File", "New State Machine");
  expect(await editor.document()).toMatchObject({ character: "hero.glb", scale: 2, clips: wave(3) });

  await page.getByRole("button", { name: "untitled.animgraph.json" }).click();
  await page.keyboard.type("giant\n");
  await expect(page.getByRole("button", { name: "giant.animgraph.json" })).toBeFocused();
  const zip = await downloadBy(page, () => user.menu("File", "Export Zip with Assets"));
  expect([...zip.unzip().keys()].sort()).toEqual([
    "clips/wave.glb",
    "giant.animgraph.json",
    "giant.load.js",
    "hero.glb",
  ]);
});
