import { ChangeWatcher } from "./change-watcher.ts";
import { type Exchange, type Routes, receive, send } from "./http.ts";
import { ProjectFiles, type Version } from "./project-files.ts";
import type { Project } from "./project-folder.ts";
import { describeFault, Refusal } from "./refusal.ts";

const MOST_LIST_BYTES = 2 ** 20;

function pathIn({ query }: Exchange): string {
  const path = query.get("path");
  if (!path) throw new Refusal(400, "Name a file with ?path=.");
  return path;
}

function versionToReplace({ request: { headers } }: Exchange): Version {
  if (headers["if-none-match"] === "*") return null;
  if (headers["if-match"]) return headers["if-match"].replaceAll('"', "");
  throw new Refusal(428, "Give the version to replace as If-Match, or If-None-Match: * for a new file.");
}

async function pathsIn({ request }: Exchange): Promise<string[]> {
  const text = (await receive(request, "The list of files", MOST_LIST_BYTES)).toString();
  return text.split("\n").filter(Boolean).map(decodeURIComponent);
}

/** The other end of these is `editor/src/io/served/server.ts`. */
export function fileRoutes(project: Project): Routes {
  const files = new ProjectFiles(project);
  const watcher = new ChangeWatcher(files);
  return {
    async "GET file"(exchange) {
      const file = await files.read(pathIn(exchange));
      if (!file) throw new Refusal(404, `${pathIn(exchange)} is not on disk.`);
      send(exchange.response.setHeader("ETag", `"${file.version}"`), "application/octet-stream", file.bytes);
    },

    async "PUT file"(exchange) {
      const [path, { request, response }] = [pathIn(exchange), exchange];
      const version = await files.write(path, versionToReplace(exchange), (most) => receive(request, path, most));
      response.writeHead(204, { ETag: `"${version}"` }).end();
    },

    /** Takes an encoded path on each line, and watches those files from now on. */
    async "POST versions"(exchange) {
      const answers = [];
      for (const path of await pathsIn(exchange)) {
        await watcher.watch(path);
        const refused = (error: unknown) => ({ path, version: null, refusal: describeFault(error) });
        answers.push(await files.version(path).then((version) => ({ path, version }), refused));
      }
      send(exchange.response, "application/json", JSON.stringify(answers));
    },

    "GET changes"({ response }) {
      response.writeHead(200, { "Content-Type": "text/event-stream" }).flushHeaders();
      const stop = watcher.listen(() => response.write("data: changed\n\n"));
      response.on("close", stop);
    },
  };
}
