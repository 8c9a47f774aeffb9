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

/** Fills the storage as version 1 laid it out, with none of the editor's code. Call it before the editor opens. */
export async function seedStorage(page: Page, projects: Record<string, unknown>, place: unknown) {
  await page.goto("/favicon.svg");
  await page.evaluate(
    async (seed) => {
      const model = await (await fetch("/samples/mannequin.glb")).arrayBuffer();
      const request = indexedDB.open("animgraph", 1);
      request.addEventListener("upgradeneeded", () => {
        const create = (name: string) => request.result.createObjectStore(name);
        const stores = { projects: create("projects"), files: create("files"), places: create("places") };
        for (const [id, project] of Object.entries(seed.projects)) {
          stores.projects.put(project, id);
          stores.files.put(model, [id, "models/hero.glb"]);
          stores.places.put(seed.place, id);
        }
      });
      await new Promise((resolve) => request.addEventListener("success", resolve));
      request.result.close();
    },
    { projects, place },
  );
}
