// The page's end of `src/cli/edit`. Its own address holds the token, so relative ones carry it.
import type { Bytes } from "@animgraph/pipeline/files/model-file.ts";

/** The SHA-256 of a file's contents, or null where there is no file. */
export type Version = string | null;

export interface DiskEntry {
  readonly path: string;
  readonly version: Version;
  /** Why the server will not touch that path. */
  readonly refusal?: string;
}

export class ServerStopped extends Error {}

const WRONG_TOKEN = 401;

const versions = new WeakMap<Bytes, string>();

export async function versionOf(bytes: Bytes): Promise<string> {
  const known = versions.get(bytes);
  if (known) return known;
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  const version = Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
  versions.set(bytes, version);
  return version;
}

async function request(address: string, options?: RequestInit): Promise<Response> {
  const response = await fetch(address, options).catch(() => undefined);
  // One that has started on this port since then has another token.
  if (!response || response.status === WRONG_TOKEN) throw new ServerStopped("The server has stopped.");
  if (!response.ok) throw new Error(await response.text());
  return response;
}

const fileAddress = (path: string) => `file?${new URLSearchParams({ path })}`;

/** How files stand on disk. The server watches them from then on. */
export async function fetchEntries(paths: readonly string[]): Promise<DiskEntry[]> {
  const body = paths.map(encodeURIComponent).join("\n");
  return (await (await request("versions", { method: "POST", body })).json()) as DiskEntry[];
}

export async function fetchFile(path: string): Promise<Bytes> {
  return new Uint8Array(await (await request(fileAddress(path))).arrayBuffer());
}

/** Fails, and writes nothing, unless the file on disk is still at the version `over`. */
export async function writeFile(path: string, bytes: Bytes, over: Version): Promise<void> {
  const headers: HeadersInit = over === null ? { "If-None-Match": "*" } : { "If-Match": `"${over}"` };
  await request(fileAddress(path), { method: "PUT", headers, body: new Blob([bytes]) });
}

/** Calls back when a watched file may have changed or the server may have stopped. Returns a way to end that. */
export function listenForChanges(listener: () => void): () => void {
  const source = new EventSource("changes");
  for (const type of ["open", "message", "error"]) source.addEventListener(type, listener);
  return () => source.close();
}

/** The address of a module that lists the custom nodes, if there are any. */
export async function fetchNodesAddress(): Promise<string | undefined> {
  const path = await (await request("nodes", { method: "POST" })).text();
  return path === "" ? undefined : new URL(path, document.baseURI).href;
}
