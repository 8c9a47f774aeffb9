import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { graphPlaying } from "./loading-model.ts";

export const GRAPHS = 10;

/** Serves a model in any folder, with an ETag as static hosts do. Beside it, `N.json` plays the clips `clipsOf(N)`. */
export async function serveGraphs(model: Uint8Array, clipsOf: (graph: number) => readonly string[]) {
  const server = createServer(({ url = "" }, response) => {
    const graph = /(\d+)\.json$/.exec(url)?.[1];
    const body = graph ? JSON.stringify({ ...graphPlaying(clipsOf(Number(graph))), character: "model.glb" }) : model;
    response.writeHead(200, { etag: '"1"', "content-length": Buffer.byteLength(body) }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  let folders = 0;
  return {
    /** The addresses of so many graphs, in a folder that nothing has been loaded from. */
    addresses(count: number): string[] {
      const folder = `http://127.0.0.1:${(server.address() as AddressInfo).port}/${folders++}`;
      return Array.from({ length: count }, (_, graph) => `${folder}/${graph}.json`);
    },
    close: () => server.close().closeAllConnections(),
  };
}
