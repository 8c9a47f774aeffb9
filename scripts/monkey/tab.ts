import type { BrowserContext, FileChooser, Page } from "@playwright/test";
import { OVERLAY } from "./actions.ts";

const ANSWER_SECONDS = 60;

export interface Sight {
  /** JSON, with the numbers that JSON cannot hold as texts. A page would hand an object over without its `__proto__` key. */
  readonly document: string;
  /** Changes whenever a project is opened. */
  readonly opening: string | undefined;
  readonly hasOverlay: boolean;
}

/** Rejects if the page does not get through some work. */
export async function answered<Result>(work: Promise<Result>, seconds = ANSWER_SECONDS): Promise<Result> {
  let timer: NodeJS.Timeout | undefined;
  const silence = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new Error(`The page did not answer in ${seconds} s.`)), seconds * 1000);
  });
  return Promise.race([work, silence]).finally(() => clearTimeout(timer));
}

export async function openTab(context: BrowserContext, address: string): Promise<Page> {
  const page = await context.newPage();
  page.on("dialog", (dialog) => void dialog.accept());
  // With a listener, no chooser of the system's opens.
  page.on("filechooser", () => {});
  await page.goto(`${address}?automation`);
  await started(page);
  return page;
}

export async function started(page: Page): Promise<void> {
  await page.waitForFunction(() => window.animgraph !== undefined);
  await page.evaluate(() => window.animgraph!.ready());
}

/** Reads the page once it has settled. Throws if a panel or the viewport has failed, or the pose is not finite. */
export async function look(page: Page): Promise<Sight> {
  const { failure, viewportMessage, isFinite, ...sight } = await page.evaluate(async (overlay) => {
    const editor = window.animgraph!;
    // A viewport that has failed is never ready.
    if (!document.querySelector(".panel-failure")) await editor.ready();
    let joints: ReturnType<typeof editor.joints> = [];
    try {
      joints = editor.joints();
    } catch {
      // The viewport shows no character.
    }
    return {
      document: JSON.stringify(editor.document(), (_, value: unknown) =>
        typeof value === "number" && !Number.isFinite(value) ? `the number ${value}` : value,
      ),
      opening: document.querySelector<HTMLElement>(".open-file")?.dataset.opening,
      hasOverlay: document.querySelector(overlay) !== null,
      failure: document.querySelector("main") ? document.querySelector(".panel-failure")?.textContent : "It is blank.",
      viewportMessage: document.querySelector(".viewport-message")?.textContent,
      // The runtime can give 0 in place of NaN: always in matrices, and at times in a rotation, which loses its length.
      isFinite: joints.every(
        ({ t, r, s }) => [...t, ...s].every(Number.isFinite) && Math.abs(Math.hypot(...r) - 1) < 0.01,
      ),
    };
  }, OVERLAY);
  if (failure) throw new Error(`The page failed: ${failure}`);
  if (viewportMessage?.includes("cannot be shown")) throw new Error(`The viewport failed: ${viewportMessage}`);
  if (!isFinite) throw new Error("The pose has a number that is not finite.");
  return sight;
}

/** Closes whatever is open, and takes the focus from any field. */
export async function calmDown(page: Page): Promise<void> {
  for (let presses = 0; presses < 2 || (await look(page)).hasOverlay; presses++) {
    if (presses > 8) throw new Error("Escape does not close a menu or a dialog.");
    await page.keyboard.press("Escape");
  }
  await page.getByRole("heading", { name: "AnimGraph", exact: true }).click();
  await page.evaluate(() => window.animgraph!.pause());
}

export async function chooseFromMenu(page: Page, title: string, item: string): Promise<void> {
  await page.getByRole("menubar").getByRole("menuitem", { name: title, exact: true }).click();
  await page.getByRole("menu").getByRole("menuitem", { name: item, exact: true }).click();
}

/** Returns once the menu bar shows `graphName`. */
export async function openFile(
  page: Page,
  file: Parameters<FileChooser["setFiles"]>[0],
  graphName: string,
): Promise<void> {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), chooseFromMenu(page, "File", "Open…")]);
  await chooser.setFiles(file);
  await page.locator(".open-file").getByText(graphName, { exact: true }).waitFor();
}
