import { describeDiagnostic } from "../format/diagnostics.ts";
import type { GraphNames } from "../graph/state/names.ts";
import type { Rig } from "../rig/rig.ts";
import { hotReloadOf } from "./hot-reload.ts";
import { LoadError } from "./basics/load-error.ts";
import { loadFrom, start } from "./load-graph.ts";
import type { GraphSource, LoadedGraph, LoadOptions } from "./options.ts";
import type { Fetch } from "./read-web.ts";
import { WatchedFiles } from "./watched-files.ts";

/** All that an engine's binding relies on. */
function shapeOf({ joints, morphs }: Rig): string {
  return JSON.stringify([
    joints.map(({ node, parent }) => [node, parent]),
    morphs.map(({ node, target }) => [node, target]),
  ]);
}

function refuseSkeleton({ character }: LoadedGraph): never {
  const message = "Its joints or morph targets are not those of the model on screen. Restart the game to load it.";
  throw new LoadError(character.url, "character", [{ severity: "error", code: "bad-model", path: [], message }]);
}

function pause(seconds: number): Promise<void> {
  return new Promise((resolve) => {
    // Watching is no reason for a Node program to stay alive.
    (setTimeout(resolve, seconds * 1000) as { unref?(): void }).unref?.();
  });
}

function logReload(name: string, { warnings }: LoadedGraph): void {
  console.info(`[animgraph] Reloaded ${name}`);
  for (const warning of warnings) console.warn(`[animgraph] ${name}: ${describeDiagnostic(warning)}`);
}

function logError(error: Error): void {
  console.error(`[animgraph] The last good graph plays on.\n${error.message}`);
}

/**
 * `loadGraph` with hot reload, for development. When the graph, a graph that it refers to, a clip file or the
 * character's clips are saved, every character that plays it goes on with the new graph, and keeps its parameters,
 * states and phase. `graph.createInstance()` always makes the newest, and an instance's `graph` is the newest.
 *
 * A broken save leaves the last good graph playing and goes to `onError`; the next good one recovers. A character whose
 * joints have changed counts as broken, since the engine still shows the old model. `signal` ends the watch.
 *
 * It needs no plugin or setting: it asks the server, or in Node the disk, whether each file has changed. Under Vite,
 * keep the files in `public/`, because saving a file that the game imports reloads the page.
 *
 * @example
 * const load = import.meta.env.DEV ? watchGraph : loadGraph; // a production build drops watchGraph
 * const { graph, character } = await load("hero.animgraph.json");
 */
export async function watchGraph<Names extends GraphNames = GraphNames>(
  source: GraphSource,
  options: LoadOptions = {},
): Promise<LoadedGraph<Names>> {
  const { fetch: request = fetch, signal = new AbortController().signal, watch = {} } = options;
  const { interval = 0.25 } = watch;
  if (!(Number.isFinite(interval) && interval > 0)) throw new RangeError("watch.interval must be seconds, above 0.");
  const fresh: Fetch = (url, init) => request(url, { ...init, cache: "no-cache" });
  const files = new WatchedFiles(options, fresh, signal);
  const place = start(source, options, files);
  const { onReload = (loaded) => logReload(place.name, loaded), onError = logError } = watch;

  const first = await loadFrom(place, options, files);
  const [hotReload, shape] = [hotReloadOf(files), shapeOf(first.graph.rig)];
  hotReload.play(first.graph);

  async function reload(): Promise<void> {
    const loaded = await loadFrom(place, options, files);
    if (shapeOf(loaded.graph.rig) !== shape) refuseSkeleton(loaded);
    files.forgetUnused();
    hotReload.play(loaded.graph);
    onReload(loaded);
  }

  // One look and one load at a time, so that an older save can never land after a newer one.
  async function look(): Promise<void> {
    await pause(interval);
    if (signal.aborted) return;
    try {
      if (await files.forgetChanged()) await reload();
    } catch (error) {
      if (!signal.aborted) onError(error as Error);
    } finally {
      void look();
    }
  }
  void look();
  return first as LoadedGraph<Names>;
}
