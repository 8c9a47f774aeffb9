import { limits } from "../format/limits.ts";
import type { Need } from "./files.ts";
import { findOnDisk } from "./find-on-disk.ts";
import { hasDisk, nodeModule } from "./basics/node-modules.ts";
import { type Fetch, readWeb } from "./read-web.ts";

export const MISSING = "missing";

async function stampOnDisk(url: URL): Promise<string> {
  const path = await findOnDisk(nodeModule("url").fileURLToPath(url.href));
  const { size, mtimeMs, ino } = await nodeModule("fs").promises.stat(path);
  return `${size} ${mtimeMs} ${ino}`;
}

async function stampOnWeb({ url, role }: Need, request: Fetch, signal: AbortSignal): Promise<string> {
  const { ok, headers } = await request(url.href, { method: "HEAD", signal });
  if (!ok || headers.get("content-type")?.includes("html")) return MISSING;
  const tag = headers.get("etag");
  if (tag !== null) return tag;
  // A date counts whole seconds, and a graph may be saved twice in one. Latin-1 tells all bytes apart.
  if (role === "graph")
    return new TextDecoder("latin1").decode((await readWeb(url, limits.graphBytes, signal, request)).bytes);
  return `${headers.get("last-modified")} ${headers.get("content-length")}`;
}

/** Text that changes when the file does. There is none while its server does not answer. */
export async function stampOf(need: Need, request: Fetch, signal: AbortSignal): Promise<string | undefined> {
  if (need.url.protocol === "file:" && hasDisk()) return stampOnDisk(need.url).catch(() => MISSING);
  return need.url.protocol.startsWith("http") ? stampOnWeb(need, request, signal).catch(() => undefined) : MISSING;
}
