import type { ViteDevServer } from "vite";
import { graphModule } from "./graph-module.ts";
import type { Project } from "./open-graph.ts";
import { serveFiles, urlOf } from "./serve-files.ts";
import { WatchedGraph } from "./watched-graph.ts";

// Vite itself closes its overlay only at a module's update, and may then reload the page.
const OVERLAY_CLIENT = `
import.meta.hot?.on("animgraph:fixed", () => {
  for (const overlay of globalThis.document?.querySelectorAll("vite-error-overlay") ?? [])
    if (overlay.shadowRoot.textContent.includes("[plugin:animgraph]")) overlay.close();
});
import.meta.hot?.send("animgraph:opened");
`;

/** The graphs that a game has imported from the dev server. Pages get each as it last was without errors. */
export class DevGraphs {
  private readonly graphs = new Map<string, WatchedGraph>();
  /** Those whose import failed, so that no game is running to take a good save. */
  private readonly unopened = new Set<WatchedGraph>();
  private readonly server: ViteDevServer;
  private readonly project: Project;
  private logged = "";

  constructor(server: ViteDevServer, project: Project) {
    this.server = server;
    this.project = project;
    server.middlewares.use(serveFiles(server.config, (path) => this.find(path)));
    server.ws.on("animgraph:opened", () => this.updateOverlay());
  }

  async moduleOf(file: string, consumer: "client" | "server"): Promise<string> {
    const graph: WatchedGraph = this.graphs.get(file) ?? new WatchedGraph(file, this.project, () => this.saved(graph));
    this.graphs.set(file, graph);
    await graph.refresh();
    if (!graph.lastGood) {
      this.unopened.add(graph);
      throw new Error(graph.failure);
    }
    this.log(graph);
    if (consumer === "server") return graphModule(this.project, graph.lastGood, JSON.stringify(file));
    const address = `new URL(${JSON.stringify(urlOf(this.server.config, file))}, String(import.meta.url))`;
    return graphModule(this.project, graph.lastGood, address, "watchGraph") + OVERLAY_CLIENT;
  }

  close(): void {
    for (const graph of this.graphs.values()) graph.close();
  }

  /** A broken graph holds old copies of the files that it shares with others, so those others come first. */
  private find(path: string): Uint8Array | undefined {
    const holders = [...this.graphs.values()].filter(({ lastGood }) => lastGood?.files.has(path));
    return (holders.find(({ failure }) => !failure) ?? holders[0])?.lastGood?.files.get(path);
  }

  private saved(graph: WatchedGraph): void {
    this.log(graph);
    if (graph.lastGood && this.unopened.delete(graph)) this.server.ws.send({ type: "full-reload" });
    else this.updateOverlay();
  }

  private log({ failure, lastGood }: WatchedGraph): void {
    const message = failure ?? lastGood?.warnings ?? "";
    if (message && message !== this.logged)
      this.server.config.logger[failure ? "error" : "warn"](message, { timestamp: true });
    this.logged = message;
  }

  private updateOverlay(): void {
    const message = [...this.graphs.values()].flatMap(({ failure }) => failure ?? []).join("\n");
    if (message) this.server.ws.send({ type: "error", err: { plugin: "animgraph", message, stack: "" } });
    else this.server.ws.send("animgraph:fixed");
  }
}
