import { describeError } from "@animgraph/pipeline/files/describe-error.ts";
import type { Graph, ParameterValue, Rig } from "@animgraph/runtime";
import { parseDocument } from "@animgraph/runtime/authoring";
import { compileGraphFiles, GameConnection, type LinkTransport, RecordingCopy } from "@animgraph/runtime/debug";
import { createStore } from "zustand/vanilla";
import { customNodes } from "../../state/page/catalog.ts";
import { closeDialog } from "../../state/page/dialogs.ts";
import type { Player } from "../../state/player/player.ts";
import { currentProject } from "../../state/workspace.ts";
import { notify } from "../../ui/notices.ts";
import { servedGraph } from "../served/disk-store.ts";
import { leaveGameGraph, playedText, savedText, showGameGraph, takeGameGraph } from "./game-project.ts";
import { OutgoingEdits } from "./outgoing-edits.ts";

/** Between an answer and the next request for frames. */
const WAIT_MILLISECONDS = 25;

export interface LinkStatus {
  readonly game: string;
  readonly character: string;
  /** After `closed` and `stopped` no more frames come, but those that came stay. */
  readonly status: "loading" | "live" | "silent" | "closed" | "stopped";
  /** Why the game does not play the graph as it is here. */
  readonly unsent?: string | undefined;
  readonly editsSent: number;
}

/** It belongs to the page, since attaching may open another project. */
export const linkStore = createStore<{ readonly link?: LinkStatus }>(() => ({}));

export interface Choice {
  readonly transport: LinkTransport;
  readonly game: { readonly from: string; readonly game: string };
  readonly character: { readonly id: number; readonly name: string };
}

type Frames = Awaited<ReturnType<GameConnection["watch"]>>;

export function reportLinkFault(error: Error): void {
  notify({ severity: "warning", title: "A fault on the live link", lines: describeError(error) });
}

/** The editor's attachment to one character of a game. */
class LiveLink {
  readonly #choice: Choice;
  readonly #connection: GameConnection;
  readonly #recording = new RecordingCopy();
  readonly #stopping = new AbortController();
  /** By the game's numbers for them. The recording holds on to older ones. */
  #graphs = new Map<number, Graph>();
  readonly #settings = new Map<string, ParameterValue>();
  /** Set once the game's graph is open. */
  #player: Player | undefined;

  constructor(choice: Choice) {
    this.#choice = choice;
    this.#connection = new GameConnection(choice.transport, choice.game.from, {
      onError: reportLinkFault,
      onSilence: (isSilent) => this.#show({ status: isSilent ? "silent" : this.#player ? "live" : "loading" }),
      onClosed: () => this.#stop("closed"),
    });
    this.#run().catch((error: unknown) => {
      if (this.#stopping.signal.aborted) return;
      this.#stop("stopped");
      notify({ severity: "error", title: `Could not follow ${choice.character.name}`, lines: describeError(error) });
    });
  }

  end(): void {
    this.#stop("stopped");
    if (this.#player?.source.recording === this.#recording) this.#player.closeRecording();
    this.#recording.dispose();
    for (const graph of this.#graphs.values()) graph.dispose();
    this.#graphs.clear();
  }

  #stop(status: LinkStatus["status"]) {
    this.#show({ status });
    this.#stopping.abort();
    this.#connection.close();
  }

  #show(change: Partial<LinkStatus>) {
    const { link } = linkStore.getState();
    if (!link || this.#stopping.signal.aborted) return;
    if (Object.entries(change).some(([key, value]) => link[key as keyof LinkStatus] !== value))
      linkStore.setState({ link: { ...link, ...change } });
  }

  async #run() {
    const [connection, { id }, { signal }] = [this.#connection, this.#choice.character, this.#stopping];
    let frames = await connection.watch(id, true);
    let { version } = frames;
    const first = await connection.fetchVersion(version);
    const rig = await showGameGraph(first, signal);
    const edits = new OutgoingEdits(rig, first);
    let isFresh = true;
    let editsSent = 0;
    signal.throwIfAborted();
    this.#play();

    for (;;) {
      const fault = await this.#feed(frames, rig);
      // A new stream repairs a piece that was damaged on its way, but not a game that sends nothing better.
      if (fault && isFresh) throw fault;
      if (fault) reportLinkFault(fault);
      isFresh = fault !== undefined || (isFresh && frames.hasMore);

      if (frames.version !== version) {
        version = frames.version;
        const reloaded = await connection.fetchVersion(version);
        // A served project follows the disk by itself, and may have been edited since the save that the game has found.
        if (!servedGraph()) takeGameGraph(reloaded);
        edits.note(reloaded, playedText(parseDocument(reloaded.document)) === savedText());
      }
      const sent = await edits.send(connection);
      if (sent !== undefined) [version, editsSent] = [sent, editsSent + 1];
      this.#show({ unsent: edits.unsent, editsSent });
      await this.#sendSettings();

      if (!frames.hasMore) await new Promise((resolve) => setTimeout(resolve, WAIT_MILLISECONDS));
      frames = await connection.watch(id, fault !== undefined);
    }
  }

  #play() {
    const project = currentProject();
    project.onClose(() => current === this && endLink());
    this.#player = project.player;
    project.player.openRecording({
      recording: this.#recording,
      isLive: true,
      setParameter: (name, value) => void this.#settings.set(name, value),
      onClose: () => this.#stop("stopped"),
    });
    this.#show({ status: "live" });
  }

  /** Gives the reason if a piece is refused. The frames before it stay. */
  async #feed({ chunks }: Frames, rig: Rig): Promise<Error | undefined> {
    for (const { version, chunk } of chunks) {
      if (!this.#graphs.has(version)) {
        const graph = await compileGraphFiles(await this.#connection.fetchVersion(version), rig, customNodes);
        for (const older of this.#graphs.values()) older.dispose();
        this.#graphs = new Map([[version, graph]]);
      }
      this.#stopping.signal.throwIfAborted();
      try {
        this.#recording.feed(chunk, () => this.#graphs.get(version));
      } catch (error) {
        return error as Error;
      }
    }
    return undefined;
  }

  async #sendSettings() {
    const settings = [...this.#settings];
    this.#settings.clear();
    for (const [name, value] of settings) {
      await this.#connection.setParameter(name, value).catch((error: unknown) => {
        this.#stopping.signal.throwIfAborted();
        notify({ severity: "warning", title: `The game did not set ${name}`, lines: describeError(error) });
      });
    }
  }
}

let current: LiveLink | undefined;

function endLink() {
  current?.end();
  current = undefined;
  linkStore.setState({ link: undefined });
}

/** Shows a game's character in place of the editor's own run. Reports its own errors. */
export function attach(choice: Choice): void {
  endLink();
  const link: LinkStatus = {
    game: choice.game.game,
    character: choice.character.name,
    status: "loading",
    editsSent: 0,
  };
  closeDialog();
  linkStore.setState({ link });
  current = new LiveLink(choice);
}

export function detach(): void {
  endLink();
  leaveGameGraph();
}
