import { describeError } from "@animgraph/pipeline/files/describe-error.ts";
import type { Character } from "@animgraph/pipeline/files/model-file.ts";
import { parseDocument } from "@animgraph/runtime/authoring";
import { GameConnection } from "@animgraph/runtime/debug";
import type { Player } from "../../state/player/player.ts";
import { currentProject } from "../../state/workspace.ts";
import { notify } from "../../ui/notices.ts";
import { servedGraph } from "../served/disk-store.ts";
import { findRestarted } from "./find-restarted.ts";
import { showGameGraph, takeGameGraph } from "./game-project.ts";
import { GameRecording } from "./game-recording.ts";
import { playedText, savedText } from "./game-versions.ts";
import { type Choice, type LinkStatus, linkStore, reportLinkFault } from "./link-status.ts";
import { OutgoingEdits } from "./outgoing-edits.ts";

/** Between an answer and the next request for frames. */
const WAIT_MILLISECONDS = 25;
/** A game that sends no frame for this long has stalled. */
const STALL_MILLISECONDS = 1500;

/** Something that the user asks of the game's character. */
interface Request {
  readonly send: (connection: GameConnection) => Promise<void>;
  readonly onRefused: (reason: string) => void;
}

interface AttachmentListener {
  readonly onRestart: (choice: Choice) => void;
  readonly onProjectClosed: () => void;
}

/** The editor's attachment to one character, in one run of a game. It keeps `linkStore` up to date until `end`. */
export class Attachment {
  readonly #choice: Choice;
  readonly #listener: AttachmentListener;
  readonly #connection: GameConnection;
  readonly #copy = new GameRecording();
  readonly #disconnecting = new AbortController();
  /** Of those with one key, such as the values of a dragged slider, only the latest is sent. */
  readonly #requests = new Map<string, Request>();
  #status: LinkStatus;
  #isEnded = false;
  /** Set once the game's graph is open. */
  #player: Player | undefined;
  #forgetProject: (() => void) | undefined;
  #stopLooking: (() => void) | undefined;
  /** The latest time at which the game is known to have been running. */
  #runningAt = Date.now();

  constructor(choice: Choice, listener: AttachmentListener) {
    this.#choice = choice;
    this.#listener = listener;
    this.#status = { choice, status: "loading", editsSent: 0 };
    linkStore.setState({ link: this.#status });
    this.#connection = new GameConnection(choice.transport, choice.game.from, {
      onError: reportLinkFault,
      onSilence: (isSilent) => {
        if (isSilent) this.#show({ status: "silent" });
        else if (this.#status.status === "silent") this.#show({ status: this.#player ? "live" : "loading" });
      },
      onClosed: () => this.#disconnect({ status: "closed" }),
    });
    this.#run().catch((error: unknown) => {
      if (this.#disconnecting.signal.aborted) return;
      const lines = describeError(error);
      this.#disconnect({ status: "stopped", reason: lines.join(" ") });
      notify({ severity: "error", title: `Could not follow ${choice.character.name}`, lines });
    });
  }

  request(key: string, request: Request): void {
    if (this.#disconnecting.signal.aborted) request.onRefused("The link to the game is down. Start it, or detach.");
    else this.#requests.set(key, request);
  }

  end(): void {
    this.#disconnect({ status: "stopped" });
    this.#isEnded = true;
    this.#forgetProject?.();
    if (this.#player?.source.recording === this.#copy.recording) this.#player.closeRecording();
    this.#copy.dispose();
    linkStore.setState({ link: undefined });
  }

  #disconnect(change: Partial<LinkStatus>) {
    this.#show(change);
    this.#disconnecting.abort();
    this.#connection.close();
  }

  #show(change: Partial<LinkStatus>) {
    const isNew = Object.entries(change).some(([key, value]) => this.#status[key as keyof LinkStatus] !== value);
    if (this.#isEnded || !isNew) return;
    this.#status = { ...this.#status, ...change };
    linkStore.setState({ link: this.#status });
    // A game that crashes or is killed says no goodbye, and only falls silent.
    if (this.#status.status === "closed" || this.#status.status === "silent") {
      this.#stopLooking ??= findRestarted(this.#choice, this.#runningAt, this.#listener.onRestart);
    } else {
      this.#stopLooking?.();
      this.#stopLooking = undefined;
    }
  }

  async #run() {
    const [connection, { id }, { signal }] = [this.#connection, this.#choice.character, this.#disconnecting];
    let frames = await connection.watch(id, true);
    let { version } = frames;
    const first = await connection.fetchVersion(version);
    const character = await showGameGraph(first, signal);
    signal.throwIfAborted();
    const edits = new OutgoingEdits(first);
    let isFresh = true;
    let editsSent = 0;
    let newest = { frame: 0, at: Date.now() };
    this.#play(character);

    for (;;) {
      const fault = await this.#copy.feed(frames, connection, character.rig, signal);
      // A new stream repairs a piece that was damaged on its way, but not a game that sends nothing better.
      if (fault && isFresh) throw fault;
      if (fault) reportLinkFault(fault);
      isFresh = fault !== undefined || (isFresh && frames.hasMore);
      const { lastFrame } = this.#copy.recording;
      if (lastFrame !== newest.frame) newest = { frame: lastFrame, at: Date.now() };
      // As of the game's answer, so that a busy editor does not count against it.
      const status = this.#runningAt - newest.at > STALL_MILLISECONDS ? "stalled" : "live";

      if (frames.version !== version) {
        // The game goes back to an older version when it needs a name that an edit took away.
        const wentBack = frames.version < version;
        version = frames.version;
        const played = await connection.fetchVersion(version);
        // A served project follows the disk by itself, and may have been edited since the save that the game has found.
        if (!wentBack && !servedGraph()) takeGameGraph(played);
        edits.note(played, wentBack || playedText(parseDocument(played.document)) === savedText());
      }
      const sent = await edits.send(connection);
      signal.throwIfAborted();
      if (sent !== undefined) [version, editsSent] = [sent, editsSent + 1];
      this.#show({ status, unsent: edits.unsent, editsSent });
      await this.#sendRequests();

      if (!frames.hasMore) await new Promise((resolve) => setTimeout(resolve, WAIT_MILLISECONDS));
      const askedAt = Date.now();
      frames = await connection.watch(id, fault !== undefined);
      this.#runningAt = askedAt;
    }
  }

  #play(character: Character) {
    const project = currentProject();
    this.#forgetProject = project.onClose(() => this.#isEnded || this.#listener.onProjectClosed());
    this.#player = project.player;
    project.player.openRecording({
      recording: this.#copy.recording,
      character,
      isLive: true,
      setParameter: (name, value) =>
        this.request(`set ${name}`, {
          send: (connection) => connection.setParameter(name, value),
          onRefused: (reason) =>
            notify({ severity: "warning", title: `The game did not set ${name}`, lines: [reason] }),
        }),
      onClose: () => this.#disconnect({ status: "stopped", reason: "A test or a replay took the game's place." }),
    });
    this.#show({ status: "live" });
  }

  async #sendRequests() {
    const requests = [...this.#requests.values()];
    this.#requests.clear();
    for (const { send, onRefused } of requests) {
      await send(this.#connection).catch((error: unknown) => {
        this.#disconnecting.signal.throwIfAborted();
        onRefused(describeError(error).join(" "));
      });
    }
  }
}
