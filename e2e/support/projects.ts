import { readFileSync } from "node:fs";
import { type Locator, type Page, test } from "@playwright/test";
import { unzipSync } from "fflate";

export function saveState(page: Page, label: string): Locator {
  return page.getByRole("button", { name: label, exact: true });
}

/** Does something that downloads a file, and saves that in the test's output folder. */
export async function downloadBy(page: Page, act: () => Promise<void>) {
  const [download] = await Promise.all([page.waitForEvent("download"), act()]);
  const path = test.info().outputPath("downloads", download.suggestedFilename());
  await download.saveAs(path);
  const bytes = readFileSync(path);
  const unzip = () => new Map(Object.entries(unzipSync(bytes)).map(([name, each]) => [name, Buffer.from(each)]));
  return { path, bytes, unzip };
}
