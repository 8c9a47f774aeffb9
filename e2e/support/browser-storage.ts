// Reads and fills the browser's storage with none of the editor's code.
import type { Page } from "@playwright/test";

/** All that the site stores, as JSON. A value that JSON lacks is `{ $bytes: base64 }` or `{ $map: entries }`. */
export interface BrowserStorage {
  readonly localStorage: Record<string, string>;
  readonly databases: Record<string, { version: number; stores: Record<string, [key: unknown, value: unknown][]> }>;
}

export async function readStorage(page: Page): Promise<BrowserStorage> {
  const text = await page.evaluate(async () => {
    const resultOf = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const databases = {};
    for (const { name, version } of await indexedDB.databases()) {
      const database = await resultOf(indexedDB.open(name));
      databases[name] = { version, stores: {} };
      for (const storeName of database.objectStoreNames) {
        const store = database.transaction(storeName).objectStore(storeName);
        const [keys, values] = await Promise.all([store.getAllKeys(), store.getAll()].map(resultOf));
        databases[name].stores[storeName] = keys.map((key, index) => [key, values[index]]);
      }
      database.close();
    }
    return JSON.stringify({ localStorage: Object.fromEntries(Object.entries(localStorage)), databases }, (_, value) => {
      if (value instanceof ArrayBuffer) return { $bytes: new Uint8Array(value).toBase64() };
      return value instanceof Map ? { $map: [...value] } : value;
    });
  });
  return JSON.parse(text);
}

/** Call it before the editor opens. */
export async function fillStorage(page: Page, storage: BrowserStorage): Promise<void> {
  await page.goto("/favicon.svg");
  await page.evaluate(async (text) => {
    const stored = JSON.parse(text, (_, value) => {
      if (value?.$bytes !== undefined) return Uint8Array.fromBase64(value.$bytes).buffer;
      return value?.$map ? new Map(value.$map) : value;
    });
    for (const [key, value] of Object.entries(stored.localStorage)) localStorage.setItem(key, value);
    for (const [name, { version, stores }] of Object.entries(stored.databases)) {
      const request = indexedDB.open(name, version);
      request.addEventListener("upgradeneeded", () => {
        for (const [storeName, entries] of Object.entries(stores)) {
          const store = request.result.createObjectStore(storeName);
          for (const [key, value] of entries) store.put(value, key);
        }
      });
      await new Promise((resolve) => request.addEventListener("success", resolve));
      request.result.close();
    }
  }, JSON.stringify(storage));
}

/** Replaces one project's record, as another tab would. */
export async function putRecord(page: Page, id: string, record: unknown): Promise<void> {
  await page.evaluate(
    async ([key, value]) => {
      const request = indexedDB.open("animgraph");
      await new Promise((resolve) => request.addEventListener("success", resolve));
      const transaction = request.result.transaction("projects", "readwrite");
      transaction.objectStore("projects").put(value, key);
      await new Promise((resolve) => transaction.addEventListener("complete", resolve));
      request.result.close();
    },
    [id, record],
  );
}
