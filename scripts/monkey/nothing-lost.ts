import { deepStrictEqual, equal } from "node:assert/strict";
import { readFileSync } from "node:fs";
import { writeDocument } from "@animgraph/runtime/authoring";
import type { Page } from "@playwright/test";
import { storedFiles } from "./stored-files.ts";
import { look, openFile, openTab, started } from "./tab.ts";

const UNDO = "header [aria-label=Undo]";

/** The format gives accents back composed, and a path's backslashes as slashes. */
function asRead(key: string, value: unknown): unknown {
  if (typeof value !== "string") return value;
  return ["character", "file", "animGraph"].includes(key) ? value.replaceAll("\\", "/") : value.normalize();
}

function expectSame(actual: string, expected: string, fault: string) {
  try {
    deepStrictEqual(JSON.parse(actual, asRead), JSON.parse(expected, asRead));
  } catch (error) {
    throw new Error(`${fault}\n${(error as Error).message}`, { cause: error });
  }
}

export interface Work {
  readonly document: string;
  readonly files: Readonly<Record<string, string>>;
}

async function workIn(page: Page): Promise<Work> {
  return { document: (await look(page)).document, files: await storedFiles(page) };
}

/** By the id that a project is stored under. */
const beginnings = new Map<string | null, Work>();

/** What undoing everything must give, for a project that has just opened. The live link brings some back with a history. */
export async function workAtStart(page: Page): Promise<Work> {
  const id = await page.locator(".open-file").getAttribute("data-stored-as");
  if (await page.locator(UNDO).isDisabled()) beginnings.set(id, await workIn(page));
  const work = beginnings.get(id);
  if (!work) throw new Error("A new project opened with something to undo.");
  return work;
}

async function expectWork(page: Page, expected: Work, doing: string) {
  const { document, files } = await workIn(page);
  expectSame(document, expected.document, `${doing} gave another document.`);
  expectSame(JSON.stringify(files), JSON.stringify(expected.files), `${doing} gave other files.`);
}

/** `opened` is from before the first edit. Returns how many steps there were. */
export async function checkUndo(page: Page, opened: Work): Promise<number> {
  const edited = await workIn(page);
  const undo = page.locator(UNDO);
  let steps = 0;
  for (; await undo.isEnabled(); steps++) {
    if (steps > 1000) throw new Error("Undo does not come to an end.");
    await page.keyboard.press("ControlOrMeta+z");
  }
  await expectWork(page, opened, "Undoing everything");
  for (let step = 0; step < steps; step++) await page.keyboard.press("ControlOrMeta+y");
  await expectWork(page, edited, "Undoing and redoing everything");
  return steps;
}

/** A new tab reads the storage as a reload does, and lets the monkey's own page grow old. */
export async function checkStorage(page: Page, by: "reload" | "new tab"): Promise<void> {
  const work = await workIn(page);
  let reader = page;
  if (by === "new tab") reader = await openTab(page.context(), page.url().split("?")[0]!);
  else await page.reload().then(() => started(page));
  await expectWork(reader, work, `A ${by}`);
  if (reader !== page) await reader.close();
}

async function exportJson(page: Page): Promise<Buffer> {
  const downloading = page.waitForEvent("download");
  // Awaited below, unless a click fails first.
  downloading.catch(() => {});
  await page.getByRole("banner").getByRole("button", { name: "Export JSON" }).click();
  if ((await look(page)).hasOverlay) await page.getByRole("button", { name: "Export anyway" }).click();
  return readFileSync(await (await downloading).path());
}

/** Exports the graph, opens that file, and exports it again. */
export async function checkExport(page: Page): Promise<void> {
  const { document } = await look(page);
  const buffer = await exportJson(page);
  equal(String(buffer), writeDocument(JSON.parse(document)));
  const name = `export-${Date.now()}.animgraph.json`;
  await openFile(page, { name, mimeType: "application/json", buffer }, name);
  expectSame(String(await exportJson(page)), String(buffer), "The exported JSON read back as another document.");
}
