import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { heroXml } from "@animgraph/pipeline/o3de/testing/xml.ts";
import { expect, MANNEQUIN, test, writeTestFile } from "./support/fixtures.ts";
import { Gestures } from "./support/gestures.ts";
import { downloadBy } from "./support/projects.ts";

test.use({ webgl: false });

test("a dropped O3DE graph lists what changed, and its clips are assigned in one step", async ({ page, editor }) => {
  const gestures = new Gestures(page);
  const dialog = page.getByRole("dialog", { name: "Assign clips" });
  const animationFor = (id: string) => dialog.getByRole("button", { name: `Animation for ${id}` });
  const before = await editor.document();

  await editor.dropFiles(writeTestFile("cut.animgraph", heroXml().slice(0, 900)));
  await expect(page.getByRole("alert").filter({ hasText: "Could not open cut.animgraph" })).toContainText(
    "ends in the middle",
  );
  expect(await editor.document()).toEqual(before);

  await editor.dropFiles(writeTestFile("hero.animgraph", heroXml()));
  await expect(dialog.getByRole("listitem")).toHaveText([/Air → Move.*Imported disabled/]);
  await dialog.getByRole("button", { name: "Later" }).click();

  await editor.dropFiles(writeTestFile("body.glb", readFileSync(MANNEQUIN)));
  await expect(animationFor("hero_idle")).toHaveText("Idle");
  await expect(animationFor("fast running")).toHaveText("Run");
  await expect(animationFor("zz_leap")).toHaveText("None");
  await animationFor("zz_leap").click();
  await page.getByRole("option", { name: /^Wave/ }).click();
  await dialog.getByRole("button", { name: "Assign", exact: true }).click();
  const assigned = {
    "fast running": { animation: "Run" },
    hero_idle: { animation: "Idle" },
    zz_leap: { animation: "Wave" },
  };
  expect((await editor.document()).clips).toEqual(assigned);

  const saved = await downloadBy(page, () => page.keyboard.press("Control+S"));
  expect(basename(saved.path)).toBe("hero.animgraph.json");

  await page.keyboard.press("Control+Z");
  expect(await editor.document()).toMatchObject({ character: "body.glb" });
  expect((await editor.document()).clips).toEqual({ "fast running": {}, hero_idle: {}, zz_leap: {} });
  await gestures.menu("View", "Assign Clips…");
  await expect(dialog).toContainText("2 of 3 clips have an animation");

  await editor.dropFiles(
    writeTestFile("pair.animgraph", heroXml()),
    writeTestFile("twin.glb", readFileSync(MANNEQUIN)),
  );
  await expect(dialog).toContainText("The character is twin.glb");
  await expect(animationFor("hero_idle")).toHaveText("Idle");
});
