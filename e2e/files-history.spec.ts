import { mkdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import type { Page } from "@playwright/test";
import { fbxText } from "../pipeline/src/fbx/testing/fbx-text.ts";
import { about, bipedFile, conventions, mixamoFile } from "./support/bipeds.ts";
import { expect, MANNEQUIN, test, writeTestFile } from "./support/fixtures.ts";
import { Gestures } from "./support/gestures.ts";
import { downloadBy, saveState } from "./support/projects.ts";

test.use({ webgl: false });

const exact = true;
const moves = (...names: string[]) => names.map((name, at) => ({ name, travel: [0, 0, at + 1] }));
const press = (page: Page, key: string) => page.keyboard.press(`ControlOrMeta+${key}`);
const button = (page: Page, name: string) => page.getByRole("button", { name, exact });

async function file(path: string, contents: string | Uint8Array | Promise<Uint8Array>) {
  mkdirSync(dirname(test.info().outputPath(path)), { recursive: true });
  return writeTestFile(path, await contents);
}

/** The models in the project's zip. */
async function models(page: Page) {
  const zip = await downloadBy(page, () => new Gestures(page).menu("File", "Export Zip with Assets"));
  return Object.fromEntries([...zip.unzip()].filter(([path]) => path.endsWith(".glb")));
}

async function startEmpty(page: Page) {
  const user = new Gestures(page);
  await user.menu("File", "New Graph");
  await page.getByRole("tab", { name: "Clips" }).click();
  const panel = page.getByRole("tabpanel", { name: "Clips" });
  const rowsOf = (path: string) => panel.getByRole("group", { name: path, exact }).locator("[data-name]");
  return { user, panel, rowsOf };
}

test("another model of the character's name inherits nothing, and Undo and Redo move the files", async ({
  page,
  editor,
}) => {
  const user = new Gestures(page);
  const first = await editor.document();
  const backward = await file(
    "a/hero.glb",
    mixamoFile({ whole: { turn: about([0, 1, 0], 180) }, clips: moves("Walk") }),
  );
  const other = await file("b/hero.glb", bipedFile(conventions.unreal));
  await editor.dropFiles(backward);
  await expect.poll(() => editor.document()).toMatchObject({ character: "hero.glb", facing: "-z" });
  const [second, secondModels] = [await editor.document(), await models(page)];

  await editor.dropFiles(other);
  await expect(page.getByText("so this one is called hero 2.glb")).toBeVisible();
  expect((await editor.document()).facing).toBeUndefined();
  const both = { "hero.glb": readFileSync(backward), "hero 2.glb": readFileSync(other) };
  expect(await models(page)).toMatchObject(both);

  await button(page, "Replace hero.glb").click();
  await expect(page.getByText("Updated hero.glb")).toBeVisible();
  await expect(page.getByText("hero.glb no longer has Walk")).toBeVisible();
  expect((await editor.document()).character).toBe("hero.glb");

  await press(page, "z");
  expect([await editor.document(), await models(page)]).toEqual([second, secondModels]);
  await expect(user.problems).not.toContainText("error");
  await press(page, "z");
  expect([await editor.document(), await models(page)]).toEqual([first, { "mannequin.glb": readFileSync(MANNEQUIN) }]);
  await press(page, "Shift+z");
  await expect(saveState(page, "Saved in browser")).toBeVisible();
  await editor.open();
  expect([await editor.document(), await models(page)]).toEqual([second, secondModels]);
});

test("a new export takes its file's place, tells of its new animations, and can be kept apart", async ({
  page,
  editor,
}) => {
  const { panel, rowsOf } = await startEmpty(page);
  await editor.dropFiles(
    await file("1/hero.glb", mixamoFile({ clips: moves("Walk") })),
    await file("1/extra.glb", mixamoFile({ mesh: false, clips: moves("Hop", "Skip") })),
  );
  await panel.getByRole("button", { name: "Skip", exact }).press("Delete");
  await editor.dropFiles(await file("2/hero.glb", mixamoFile({ clips: moves("Walk", "Swim") })));
  await expect(page.getByText("hero.glb has 1 new animation: Swim.")).toBeVisible();
  await expect(rowsOf("hero.glb")).toHaveText([/Swim/, /Walk/]);
  await press(page, "z");
  await expect(rowsOf("hero.glb")).toHaveText([/Walk/]);

  await editor.dropFiles(await file("2/extra.glb", mixamoFile({ mesh: false, clips: moves("Hop", "Skip", "Leap") })));
  await expect(page.getByText("extra.glb has 1 new animation: Leap.")).toBeVisible();
  await expect(rowsOf("extra.glb")).toHaveText([/Hop/, /Leap/]);
  await button(page, "Open as another model").click();
  await expect(rowsOf("extra.glb")).toHaveText([/Hop/]);
  await expect(rowsOf("extra 2.glb")).toHaveCount(3);
});

/** The same body as `fbxText`, going and leaning the other way. */
const backwardWalk = () => new TextDecoder().decode(fbxText()).replace(/a: 0,(200|90)\b/g, "a: 0,-$1");

for (const drops of ["one drop", "two drops"]) {
  test(`two different files called Walk.fbx are both kept, in ${drops}`, async ({ page, editor }) => {
    await startEmpty(page);
    await editor.dropFiles(await file("hero.glb", mixamoFile()));
    const [a, b] = [await file("a/Walk.fbx", fbxText()), await file("b/Walk.fbx", backwardWalk())];
    if (drops === "one drop") await editor.dropFiles(a, b);
    else {
      await editor.dropFiles(a);
      await button(page, "Use its clips only").click();
      await editor.dropFiles(b);
    }
    await expect(page.getByRole("tabpanel", { name: "Clips" }).getByRole("group", { name: /^Walk/ })).toHaveCount(2);
    const walks = Object.entries(await models(page)).filter(([path]) => path.startsWith("Walk"));
    expect(new Set(walks.map(([, bytes]) => bytes.toString("hex"))).size).toBe(2);
  });
}

test("a clip file that is removed or replaced leaves the project, until Undo", async ({ page, editor }) => {
  const { panel } = await startEmpty(page);
  const clip = (name: string) => file(`${name}.glb`, mixamoFile({ mesh: false, clips: moves(name) }));
  await editor.dropFiles(await file("hero.glb", mixamoFile()), await clip("Hop"), await clip("Skip"));
  await expect(page.getByText("hero.glb is now the character")).toBeVisible();
  const before = await models(page);
  await panel.getByRole("button", { name: "Remove Hop.glb and its clips" }).click();
  const chooser = page.waitForEvent("filechooser");
  await panel.getByRole("button", { name: "Replace Skip.glb" }).click();
  await (await chooser).setFiles(await clip("Leap"));
  await expect(page.getByText("now play from Leap.glb")).toBeVisible();
  expect(Object.keys(await models(page))).toEqual(["hero.glb", "Leap.glb"]);
  await press(page, "z");
  await press(page, "z");
  expect(await models(page)).toEqual(before);
});

test("a body that is dropped after its library plays the library's clips", async ({ page, editor }) => {
  const { rowsOf } = await startEmpty(page);
  await editor.dropFiles(await file("library.glb", mixamoFile({ clips: moves("Bark", "Bite", "Sit") })));
  await editor.dropFiles(await file("body.glb", bipedFile(conventions.unreal)));
  await expect(page.getByText("It plays 3 clips from library.glb")).toBeVisible();
  await expect(rowsOf("library.glb")).toHaveText([/Bark/, /Bite/, /Sit/]);
  expect((await editor.document()).character).toBe("body.glb");
});

test("of a body and a library the body is the character, and the user can choose otherwise", async ({
  page,
  editor,
}) => {
  const { panel, rowsOf } = await startEmpty(page);
  const character = async () => (await editor.document()).character;
  await editor.dropFiles(
    await file("pack.glb", mixamoFile({ clips: moves("Bark", "Bite", "Sit") })),
    await file("ranger.glb", bipedFile(conventions.unreal, { clips: moves("Breathe") })),
  );
  await expect.poll(character).toBe("ranger.glb");
  await button(page, "Make pack.glb the character").click();
  await expect.poll(character).toBe("pack.glb");
  await expect(rowsOf("ranger.glb")).toHaveText([/Breathe/]);
  await panel.getByRole("button", { name: "Use ranger.glb as the character" }).click();
  await expect.poll(character).toBe("ranger.glb");
  await expect(rowsOf("pack.glb")).toHaveCount(3);
});

test("a renamed clip of the character has one row, and a new graph keeps its name and events", async ({
  page,
  editor,
}) => {
  const { user, panel, rowsOf } = await startEmpty(page);
  const clips = { Run: { events: [{ name: "step", time: 0.25 }] } };
  const graph = { ...(await editor.document()), character: "hero.glb", clips };
  await editor.dropFiles(
    await file("hero.animgraph.json", JSON.stringify(graph)),
    await file("hero.glb", mixamoFile({ clips: moves("Run", "Walk") })),
  );
  await expect(rowsOf("hero.glb")).toHaveCount(2);
  await panel.getByRole("button", { name: "Walk", exact }).press("F2");
  await user.type(panel.getByRole("textbox", { name: "Clip name" }), "Stroll");
  await expect(rowsOf("hero.glb")).toHaveText([/Run/, /Stroll/]);
  await user.menu("File", "New Graph");
  expect((await editor.document()).clips).toEqual({ ...clips, Stroll: { animation: "Walk" } });
});

test("Undo and Redo go to the container that they change", async ({ page, editor }) => {
  const user = new Gestures(page);
  const inner = { type: "blend-tree", nodes: { rest: { type: "bind-pose" }, out: { type: "final-output" } } };
  const root = { type: "state-machine", entry: "Ground", nodes: { Ground: inner } };
  await editor.dropFiles(await file("nest.animgraph.json", JSON.stringify({ format: "animgraph", version: 1, root })));
  const leave = async () => {
    await user.deselect();
    await page.keyboard.press("Backspace");
    await expect(user.node("Ground")).toBeVisible();
  };
  await user.title("Ground").dblclick();
  await user.title("rest").click();
  await page.keyboard.press("Delete");
  await leave();
  await press(page, "z");
  await expect(user.node("rest")).toBeVisible();
  await leave();
  await press(page, "Shift+z");
  await expect(user.node("out")).toBeVisible();
  await expect(user.node("rest")).toBeHidden();
});
