import type { Page } from "@playwright/test";

/** The SHA-256 of each file of the open project, by path, once the browser's storage has caught up with it. */
export async function storedFiles(page: Page): Promise<Record<string, string>> {
  await page.locator(".save-state:not([data-state-of-work=pending], [data-state-of-work=failed])").waitFor();
  return page.evaluate(async () => {
    const resultOf = <Result>(request: IDBRequest<Result>) =>
      new Promise<Result>((done) => request.addEventListener("success", () => done(request.result)));
    const id = document.querySelector<HTMLElement>(".open-file")!.dataset.storedAs!;
    const database = await resultOf(indexedDB.open("animgraph"));
    const store = (name: string) => database.transaction(name).objectStore(name);
    // The menu bar does not tell when a sample with no edit has been stored.
    while (!(await resultOf(store("projects").count(id)))) await new Promise(requestAnimationFrame);
    const hashes: Record<string, string> = {};
    for (const key of await resultOf(store("files").getAllKeys(IDBKeyRange.bound([id], [id, []])))) {
      const hash = await crypto.subtle.digest("SHA-256", await resultOf<ArrayBuffer>(store("files").get(key)));
      hashes[(key as string[])[1]!] = btoa(String.fromCodePoint(...new Uint8Array(hash)));
    }
    database.close();
    return hashes;
  });
}
