import { Editor, expect, test } from "./support/fixtures.ts";
import { Gestures } from "./support/gestures.ts";
import { downloadBy, saveState } from "./support/projects.ts";

test.use({ webgl: false });

const reminder = (page) => page.getByRole("button", { name: "Save to disk" });

function countRequests() {
  const persist = navigator.storage.persist.bind(navigator.storage);
  Reflect.set(globalThis, "answers", []);
  navigator.storage.persist = () => {
    const answer = persist();
    Reflect.get(globalThis, "answers").push(answer);
    return answer;
  };
}

async function start(page) {
  await page.addInitScript(countRequests);
  const [editor, user] = [new Editor(page), new Gestures(page)];
  await editor.open();
  async function setScale(scale: number) {
    await user.setNumber(user.inspector, "Scale", scale);
    await expect(saveState(page, "Saved in browser")).toBeVisible();
  }
  return { editor, user, setScale, answers: () => page.evaluate("Promise.all(answers)") };
}

test("where persistent storage is refused, a reminder shows for as long as the disk lacks an edit", async ({
  page,
}) => {
  const { editor, user, setScale, answers } = await start(page);
  // The list waits for all that is being stored.
  await user.menu("File", "Recent Projects…");
  await expect(page.getByRole("dialog")).toContainText("Edit a graph");
  await page.keyboard.press("Escape");
  expect(await answers()).toEqual([]);

  await setScale(2);
  await expect(reminder(page)).toBeVisible();
  await setScale(3);
  expect(await answers()).toEqual([false]);
  await editor.open();
  await reminder(page).click();
  const zip = await downloadBy(page, () => page.getByRole("button", { name: "Export Zip with Assets" }).click());
  expect(JSON.parse(String(zip.unzip().get("locomotion.animgraph.json"))).scale).toBe(3);
  await expect(reminder(page)).toBeHidden();

  await editor.open();
  await expect.poll(answers).toEqual([false]);
  await expect(reminder(page)).toBeHidden();
  await setScale(4);
  await expect(reminder(page)).toBeVisible();
  await downloadBy(page, () => page.keyboard.press("ControlOrMeta+s"));
  await expect(reminder(page)).toBeHidden();
});

test("where the request for persistent storage is granted, no reminder stays", async ({ page }) => {
  await page.addInitScript(() => {
    navigator.storage.persist = () => new Promise((resolve) => Reflect.set(globalThis, "answer", resolve));
  });
  const user = new Gestures(page);
  await new Editor(page).open();
  await user.setNumber(user.inspector, "Scale", 2);
  // As in Firefox, while its question to the user is open.
  await expect(reminder(page)).toBeVisible();
  await page.evaluate("answer(true)");
  await expect(reminder(page)).toBeHidden();
});
