import { deepStrictEqual, equal } from "node:assert/strict";
import { readFileSync } from "node:fs";
import { writeDocument } from "@animgraph/runtime/authoring";
import type { Page } from "@playwright/test";
import { look, openFile, openTab, started } from "./tab.ts";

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

/** `opened` is the document from before the first edit. Returns how many steps there were. */
export async function checkUndo(page: Page, opened: string): Promise<number> {
  const { document } = await look(page);
  const undo = page.locator("header [aria-label=Undo]");
  let steps = 0;
  for (; await undo.isEnabled(); steps++) {
    if (steps > 1000) throw new Error("Undo does not come to an end.");
    await page.keyboard.press("ControlOrMeta+z");
  }
  expectSame((await look(page)).document, opened, "Undoing everything did not give the document that was opened.");
  for (let step = 0; step < steps; step++) await page.keyboard.press("ControlOrMeta+y");
  expectSame((await look(page)).document, document, "Undoing and redoing everything gave another document.");
  return steps;
}

/** A new tab reads the storage as a reload does, and lets the monkey's own page grow old. */
export async function checkStorage(page: Page, by: "reload" | "new tab"): Promise<void> {
  const { document } = await look(page);
  await page.locator(".save-state:not([data-state-of-work=pending], [data-state-of-work=failed])").waitFor();
  let reader = page;
  if (by === "new tab") reader = await openTab(page.context(), page.url().split("?")[0]!);
  else await page.reload().then(() => started(page));
  const stored = await look(reader);
  if (reader !== page) await reader.close();
  expectSame(stored.document, document, `A ${by} brought back another document.`);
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
