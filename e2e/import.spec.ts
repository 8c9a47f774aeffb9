import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { startDrop } from "./support/drop.ts";
import { expect, MANNEQUIN, test, writeTestFile } from "./support/fixtures.ts";
import { downloadBy } from "./support/projects.ts";
import { PROP_FBX } from "./support/prop-fbx.ts";

test.use({ webgl: false });

function writeFolder(name: string, files: Record<string, string | Uint8Array>): string {
  for (const [path, contents] of Object.entries(files)) {
    const target = test.info().outputPath(name, path);
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(target, contents);
  }
  return test.info().outputPath(name);
}

test("a folder opens by drop and by menu, its bad file is named, and FBX joins the project as .glb", async ({
  page,
  editor,
}) => {
  await editor.dropFiles(
    writeFolder("pack", { "models/body/HERO.GLB": readFileSync(MANNEQUIN), "models/bad.glb": "" }),
  );
  await expect(page.getByRole("alert").filter({ hasText: "Could not open pack/models/bad.glb" })).toContainText(
    "empty",
  );
  await editor.ready();
  const document = await editor.document();
  expect(document.character).toBe("body/HERO.GLB");

  const graph = JSON.stringify({ format: "animgraph", version: 1, character: "art/prop.glb", root: document.root });
  const game = writeFolder("game", { "prop.animgraph.json": graph, "art/prop.fbx": PROP_FBX });
  await page.getByRole("menuitem", { name: "File" }).click();
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    page.getByRole("menuitem", { name: "Open Folder…" }).click(),
  ]);
  await chooser.setFiles(game);
  await expect.poll(async () => (await editor.document()).character).toBe("art/prop.glb");
  await editor.ready();
  await page.getByRole("menuitem", { name: "File" }).click();
  await page.getByRole("menuitem", { name: "Export Zip with Assets" }).click();
  const zip = await downloadBy(page, () => page.getByRole("button", { name: "Export anyway" }).click());
  expect(zip.unzip().get("art/prop.glb")?.toString("latin1", 0, 4)).toBe("glTF");
});

test("a long load shows its progress, leaves the page working, and changes nothing if cancelled", async ({
  context,
  page,
  editor,
}) => {
  // The converter never arrives, so the load lasts until it is stopped.
  await context.route(/convert-fbx/, () => undefined);
  const before = await editor.document();
  await startDrop(page, [writeTestFile("hero.glb", readFileSync(MANNEQUIN)), writeTestFile("prop.fbx", PROP_FBX)]);
  const progress = page.getByRole("region", { name: "Loading files" });
  await expect(progress).toContainText("Converting prop.fbx2 of 2");
  await page.getByRole("tab", { name: "Clips" }).click();
  await expect(page.getByRole("tabpanel", { name: "Clips" })).toBeVisible();

  await progress.getByRole("button", { name: "Cancel" }).click();
  await expect(progress).toBeHidden();
  await editor.ready();
  expect(await editor.document()).toEqual(before);
  await expect(page.getByText("Could not open")).toHaveCount(0);
});
