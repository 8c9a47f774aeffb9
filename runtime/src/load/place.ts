import { resolvePath } from "../format/linked-files.ts";
import { nodeModule } from "./basics/node-modules.ts";

/** Where a file is. */
export interface Place {
  readonly url: URL;
  /** What messages call it: its URL, or its path as the user would type it. */
  readonly name: string;
}

/** One letter before a colon is a drive. */
const WHOLE_URL = /^(?:[a-z][a-z\d+.-]+:\/\/|data:|blob:|file:)/i;

function placeOf(url: URL): Place {
  return { url, name: url.protocol === "data:" ? "data:…" : url.href };
}

function pageUrl(): string | undefined {
  const { document, location } = globalThis as Partial<Pick<Window, "document" | "location">>;
  // Nothing can be relative to the address of a worker that a bundler has inlined.
  return document?.baseURI ?? (location?.protocol === "blob:" ? location.origin : location?.href);
}

/** What the game names: a URL, which may start from the page or worker, or else a path. */
export function locate(address: string | URL): Place {
  const page = pageUrl();
  if (typeof address !== "string" || page !== undefined || WHOLE_URL.test(address)) {
    return placeOf(new URL(address, page));
  }
  return { url: new URL(nodeModule("url").pathToFileURL(address).href), name: address };
}

/** What a file names: a path from its own folder, in which `#`, `?` and `%` are letters like any other, or a web address. */
export function beside(file: Place, written: string): Place {
  try {
    if (/^https?:\/\//i.test(written)) return placeOf(new URL(written));
  } catch {
    // No web address after all, so it is a path.
  }
  const from = /^(?:data|blob):$/.test(file.url.protocol) ? locate("./") : file;
  const path = written.replaceAll("\\", "/");
  // No more is escaped than must be: some servers, Vite's among them, do not decode `&`, `+` or `,`.
  const escaped = path.replace(/[%#?\s]/g, encodeURIComponent);
  const start = path.startsWith("/") ? "" : /^[a-z]:\//i.test(path) ? "/" : "./";
  const url = new URL(start + escaped, from.url);
  return from.name === from.url.href ? placeOf(url) : { url, name: resolvePath(from.name, path) };
}
