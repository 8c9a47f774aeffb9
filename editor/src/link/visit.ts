import type { Graph, ParameterValue, Rig } from "@animgraph/runtime";
import { parseDocument } from "@animgraph/runtime/authoring";
import { compileGraphFiles, GameConnection, type LinkTransport, RecordingCopy } from "@animgraph/runtime/debug";
import { customNodes } from "../document/catalog.ts";
import { documentStore } from "../document/store.ts";
import { describeError } from "@animgraph/pipeline/files/describe-error.ts";
import { player, playerStore } from "../player/index.ts";
import { servedLink } from "../served/disk-store.ts";
import { notify } from "../ui/popups/notices.ts";
import { leaveGameGraph, playedText, savedText, showGameGraph, takeGameGraph } from "./game-project.ts";
import { OutgoingEdits } from "./outgoing-edits.ts";
import { type Attachment, linkStore } from "./store.ts";

/** Between an answer and the next request for frames. */
const WAIT_MILLISECONDS = 25;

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
class Visit {
  readonly #choice: Choice;
  readonly #connection: GameConnection;
  readonly #recording = new RecordingCopy();
  readonly #stopping = new AbortController();
  /** By the game's numbers for them. The recording holds on to older ones. */
  #graphs = new Map<number, Graph>();
  readonly #settings = new Map<string, ParameterValue>();
  #stopFollowing: (() => void) | undefined;

  constructor(choice: Choice) {
    this.#choice = choice;
    this.#connection = new GameConnection(choice.transport, choice.game.from, {
      onError: reportLinkFault,
      onSilence: (isSilent) => this.#show({ status: isSilent ? "silent" : this.#stopFollowing ? "live" : "loading" }),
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
    this.#stopFollowing?.();
    if (playerStore.getState().guest?.recording === this.#recording) player.host(undefined);
    this.#recording.dispose();
    for (const graph of this.#graphs.values()) graph.dispose();
    this.#graphs.clear();
  }

  #stop(status: Attachment["status"]) {
    this.#show({ status });
    this.#stopping.abort();
    this.#connection.close();
  }

  #show(change: Partial<Attachment>) {
    const { attachment } = linkStore.getState();
    if (!attachment || this.#stopping.signal.aborted) return;
    if (Object.entries(change).some(([key, value]) => attachment[key as keyof Attachment] !== value))
      linkStore.setState({ attachment: { ...attachment, ...change } });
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
    this.#host();

    for (;;) {
      const fault = await this.#feed(frames, rig);
      // A new stream mends a piece that was damaged on its way, but not a game that sends nothing better.
      if (fault && isFresh) throw fault;
      if (fault) reportLinkFault(fault);
      isFresh = fault !== undefined || (isFresh && frames.hasMore);

      if (frames.version !== version) {
        version = frames.version;
        const reloaded = await connection.fetchVersion(version);
        // A served project follows the disk by itself, and may have been edited since the save that the game has found.
        if (!servedLink()) takeGameGraph(reloaded);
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

  #host() {
    const { character } = this.#choice;
    this.#stopFollowing = documentStore.subscribe(
      ({ openCount }, before) => openCount !== before.openCount && endVisit(),
    );
    player.host({
      label: character.name,
      recording: this.#recording,
      isLive: true,
      setParameter: (name, value) => void this.#settings.set(name, value),
      onEnd: () => this.#stop("stopped"),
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

let visit: Visit | undefined;

function endVisit() {
  visit?.end();
  visit = undefined;
  linkStore.setState({ attachment: undefined });
}

/** Shows a game's character in place of the editor's own run. Reports its own errors. */
export function attach(choice: Choice): void {
  endVisit();
  const attachment: Attachment = {
    game: choice.game.game,
    character: choice.character.name,
    status: "loading",
    editsSent: 0,
  };
  linkStore.setState({ isChoosing: false, attachment });
  visit = new Visit(choice);
}

export function detach(): void {
  endVisit();
  leaveGameGraph();
}
