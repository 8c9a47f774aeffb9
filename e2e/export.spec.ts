import { execFileSync, spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, MANNEQUIN, test, writeTestFile } from "./support/fixtures.ts";
import { Gestures } from "./support/gestures.ts";
import { downloadBy } from "./support/projects.ts";
import { PROP_FBX } from "./support/prop-fbx.ts";
import { walkToRun } from "./support/walk-to-run.ts";

test.use({ webgl: false });

const mannequin = readFileSync(MANNEQUIN);
const validate = (graph: string) => spawnSync(process.execPath, ["dist/cli/main.js", "validate", graph]).status;
const dialogOf = (page) => page.getByRole("dialog", { name: "Export" });
const openExport = (page) => page.getByRole("button", { name: "Export…" }).click();

/** Unpacks with Info-ZIP, in a folder of its own. */
function unzip(zip: string) {
  const folder = test.info().outputPath("unpacked");
  execFileSync("unzip", ["-q", zip, "-d", folder], { env: { ...process.env, LC_ALL: "C.UTF-8" } });
  return folder;
}

test("the main Export button lists what a sample needs, and its zip is valid", async ({ page, editor }) => {
  await openExport(page);
  await expect(dialogOf(page).getByRole("listitem")).toHaveText([/^locomotion\.animgraph\.json/, /^mannequin\.glb/]);
  await expect(page.getByRole("button", { name: "Export Zip" })).toBeFocused();
  const zip = await downloadBy(page, () => page.keyboard.press("Enter"));
  await expect(page.getByRole("button", { name: "Export…" })).toBeFocused();
  const graph = join(unzip(zip.path), "locomotion.animgraph.json");
  expect(validate(graph)).toBe(0);
  expect(JSON.parse(readFileSync(graph, "utf8"))).toEqual(await editor.document());

  const alone = await new Gestures(page).exportJson();
  await expect(page.getByRole("status").filter({ hasText: "graph alone" })).toContainText("needs mannequin.glb");
  expect(validate(alone.path)).toBe(1);
});

test("a missing file is marked, and a converted FBX that supplies it is exported as .glb", async ({ page, editor }) => {
  const user = new Gestures(page);
  const root = { type: "state-machine", entry: "rest", nodes: { rest: { type: "bind-pose" } } };
  await user.openFile("prop.animgraph.json", JSON.stringify({ ...walkToRun(), character: "art/prop.glb", root }));
  await expect(page.getByRole("button", { name: "prop.animgraph.json" })).toBeVisible();
  await openExport(page);
  const character = dialogOf(page).getByRole("listitem").filter({ hasText: "art/prop.glb" });
  await expect(character).toContainText("Missing");
  await editor.dropFiles(writeTestFile("prop.fbx", PROP_FBX));
  await expect(character).toContainText("Character");
  await editor.ready();
  const zip = await downloadBy(page, () => page.getByRole("button", { name: "Export Zip" }).click());
  expect(validate(join(unzip(zip.path), "prop.animgraph.json"))).toBe(0);
});

test("a zip unpacks under its own names in any script, without the files that are no longer used", async ({
  page,
  editor,
}) => {
  const user = new Gestures(page);
  const clips = { Wave: { file: "走る.glb" }, Bow: { file: "former.glb", animation: "Idle" } };
  await user.dropFiles(
    ...["Übung.glb", "走る.glb", "former.glb"].map((name) => writeTestFile(name, mannequin)),
    writeTestFile("héros.animgraph.json", JSON.stringify({ ...walkToRun(), character: "Übung.glb", clips })),
  );
  await expect(page.getByRole("button", { name: "héros.animgraph.json" })).toBeVisible();
  await editor.ready();
  await page.getByRole("tab", { name: "Clips" }).click();
  await page.getByRole("tabpanel", { name: "Clips" }).getByRole("button", { name: "Bow", exact: true }).click();
  await user.inspector.getByRole("button", { name: /^(Delete|Remove) Bow/ }).click();

  await openExport(page);
  const zip = await downloadBy(page, () => page.getByRole("button", { name: "Export Zip" }).click());
  const folder = unzip(zip.path);
  expect(readdirSync(folder).sort()).toEqual(["héros.animgraph.json", "héros.load.js", "Übung.glb", "走る.glb"]);
  expect(validate(join(folder, "héros.animgraph.json"))).toBe(0);
  expect(execFileSync("unzip", ["-Z", zip.path], { encoding: "utf8" }).match(/^-rw-r--r--/gm)).toHaveLength(4);
});
