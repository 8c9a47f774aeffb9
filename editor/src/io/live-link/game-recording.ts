import type { Graph, Rig } from "@animgraph/runtime";
import { compileGraphFiles, type GameConnection, RecordingCopy } from "@animgraph/runtime/debug";
import { customNodes } from "../../state/page/catalog.ts";

export type Frames = Awaited<ReturnType<GameConnection["watch"]>>;

/** The editor's copy of a game's recording, with the graphs that played it. */
export class GameRecording {
  readonly recording = new RecordingCopy();
  /**
   * By the game's numbers for them. Panels make instances of any frame's graph, so none is disposed before the
   * recording is. Weakly, since only the recording knows which it still needs.
   */
  readonly #graphs = new Map<number, WeakRef<Graph>>();

  /** Gives the reason if a piece is refused. The frames before it stay. */
  async feed(
    { chunks }: Frames,
    connection: GameConnection,
    rig: Rig,
    signal: AbortSignal,
  ): Promise<Error | undefined> {
    for (const { version, chunk } of chunks) {
      let graph = this.#graphs.get(version)?.deref();
      if (!graph) {
        graph = await compileGraphFiles(await connection.fetchVersion(version), rig, customNodes);
        for (const [older, held] of this.#graphs) if (!held.deref()) this.#graphs.delete(older);
        this.#graphs.set(version, new WeakRef(graph));
      }
      signal.throwIfAborted();
      try {
        this.recording.feed(chunk, () => graph);
      } catch (error) {
        return error as Error;
      }
    }
    return undefined;
  }

  dispose(): void {
    this.recording.dispose();
    for (const graph of this.#graphs.values()) graph.deref()?.dispose();
  }
}
