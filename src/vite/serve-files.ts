import { createHash } from "node:crypto";
import { dirname, extname } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { type Connect, isFileLoadingAllowed, normalizePath, type ResolvedConfig } from "vite";

// The whole path on disk follows, so that a graph's `../` leads where it does there.
const routeOf = ({ base }: ResolvedConfig) => `${base}@animgraph`;

export const urlOf = (config: ResolvedConfig, file: string): string => routeOf(config) + pathToFileURL(file).pathname;

/** A graph's files may lie outside `server.fs.allow`, but `server.fs.deny` holds for them too. */
function isDenied(config: ResolvedConfig, path: string): boolean {
  const fs = { ...config.server.fs, allow: [normalizePath(dirname(path))] };
  const widened = { ...config.environments.client!, ...config, isBundled: false, server: { ...config.server, fs } };
  return !isFileLoadingAllowed(widened, normalizePath(path));
}

function pathOf(urlPath: string): string {
  try {
    return fileURLToPath(`file://${urlPath}`);
  } catch {
    return "";
  }
}

/** Serves the bytes that `find` has for a path. It never reads the disk, so no request can reach another file. */
export function serveFiles(
  config: ResolvedConfig,
  find: (path: string) => Uint8Array | undefined,
): Connect.NextHandleFunction {
  const tags = new WeakMap<Uint8Array, string>();
  return ({ url = "" }, response, next) => {
    if (!url.startsWith(`${routeOf(config)}/`)) return next();
    const path = pathOf(url.slice(routeOf(config).length));
    const bytes = find(path);
    if (!bytes) return void response.writeHead(404).end();
    if (isDenied(config, path)) return void response.writeHead(403, "Denied by server.fs.deny").end();
    if (!tags.has(bytes)) tags.set(bytes, `"${createHash("sha256").update(bytes).digest("base64url")}"`);
    response.writeHead(200, {
      ...config.server.headers,
      "Content-Type": extname(path) === ".json" ? "application/json" : "application/octet-stream",
      "Content-Length": bytes.length,
      "Cache-Control": "no-cache",
      ETag: tags.get(bytes),
    });
    response.end(bytes);
  };
}
