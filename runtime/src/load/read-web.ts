import { checkLength, gather } from "./basics/bytes.ts";
import { Unreadable } from "./basics/load-error.ts";
import type { Contents, OnBytes } from "./read-file.ts";

export type Fetch = (url: string, init: RequestInit) => Promise<Response>;

/** Safari cannot iterate over a stream. */
async function* chunksOf(body: Response["body"]): AsyncGenerator<Uint8Array> {
  const reader = body?.getReader();
  for (let next = await reader?.read(); next && !next.done; next = await reader?.read()) yield next.value;
}

function fixFor(status: number): string {
  if (status === 404 || status === 410) return "Check the path, and that the file is deployed.";
  return status === 401 || status === 403 ? "Pass a `fetch` that signs in." : "Check the server.";
}

export async function readWeb(
  url: URL,
  mostBytes: number,
  signal: AbortSignal,
  request: Fetch,
  onBytes?: OnBytes,
): Promise<Contents> {
  const { ok, status, statusText, headers, body } = await request(url.href, { signal });
  if (!ok) throw new Unreadable(`The server answered ${`${status} ${statusText}`.trim()}. ${fixFor(status)}`, status);
  const total = Number(headers.get("content-length")) || 0;
  checkLength(total, mostBytes);
  const bytes = await gather(chunksOf(body), mostBytes, (loaded) => onBytes?.(loaded, total));
  if (headers.get("content-type")?.includes("html") && /^\s*</.test(new TextDecoder().decode(bytes.subarray(0, 256)))) {
    const cause = `The server answered ${status} with a web page, as a dev server sends index.html for a file that it lacks.`;
    const fix = /%23|%3F/i.test(url.pathname)
      ? "Vite serves no file with # or ? in its path: rename it."
      : "Check the path; under Vite the file belongs in public/.";
    throw new Unreadable(`${cause} ${fix}`, status);
  }
  return { bytes, tag: headers.get("etag") };
}
