import type { Instance } from "../../graph/instance/instance.ts";
import { type Load, loadListeners } from "../../load/load-listener.ts";
import type { Recorder } from "../recording/recorder.ts";
import { EditorSession, type SessionRequest } from "./editor-session.ts";
import { type Answer, type Envelope, newPeerId, readRequest, writeMessage } from "./protocol.ts";
import { Roster, shorten } from "./roster.ts";
import { channelTransport, serverTransport } from "./transport.ts";
import { addLoaded } from "./versions.ts";

export interface EditorLinkOptions {
  /** The address that `animgraph edit` prints. Without it, the link is to an editor in another tab of this origin. */
  readonly url?: string | URL;
  /** What the editor calls the game. The page's title by default. */
  readonly name?: string;
  /** How many characters are recorded from their start: 16 by default. The rest are recorded while an editor watches. */
  readonly recorded?: number;
  /** Hears of a malformed message, or of a server that cannot be reached. By default that is logged. */
  readonly onError?: (error: Error) => void;
}

export interface EditorLink {
  /**
   * Lists a character first and by a name, and records it even in a crowd. An instance has one recorder at most, so use
   * the one that this returns for your own recordings.
   */
  track(instance: Instance, name: string): Recorder;
  /** Tells the editor, and stops recording. The characters play on with the edits that they have. */
  close(): void;
}

const MOST_EDITORS = 4;
const EVERYONE = { to: "", id: 0 };

interface Peer {
  readonly session: EditorSession;
  /** The latest request, and its answer once there is one. A request that is repeated is not carried out twice. */
  id: number;
  answer?: Answer | undefined;
}

const logError = (error: Error) => console.warn(`[animgraph] ${error.message}`);
const refusalOf = (error: unknown): Answer => ({ type: "refusal", reason: (error as Error).message.slice(0, 5000) });

/**
 * Lets the editor watch the characters of every graph that `loadGraph` or `watchGraph` loads after this call, and swap
 * its edits into them. It is for development: whoever is on the link can read and change those graphs.
 *
 * @example
 * if (import.meta.env.DEV) linkToEditor();
 * const { graph } = await loadGraph("hero.animgraph.json");
 */
export function linkToEditor({ url, name, recorded = 16, onError = logError }: EditorLinkOptions = {}): EditorLink {
  if (loadListeners.size > 0)
    throw new Error("This game is linked already. Call linkToEditor once, or close that link.");
  const [from, roster, startedAt] = [newPeerId(), new Roster(recorded), Date.now()];
  const peers = new Map<string, Peer>();
  const page = globalThis as Partial<Pick<Window, "document" | "addEventListener" | "removeEventListener">>;
  let isOpen = true;
  let lastError = "";

  function report(error: Error) {
    if (error.message !== lastError) onError(error);
    lastError = error.message;
  }

  function send(address: Omit<Envelope, "from">, answer: Answer) {
    if (!isOpen) return;
    try {
      end.send(writeMessage({ from, ...address }, answer));
    } catch (error) {
      end.send(writeMessage({ from, ...address }, refusalOf(error)));
    }
  }

  function release(instance: Instance | undefined) {
    if (instance && ![...peers.values()].some(({ session }) => session.watched === instance)) roster.release(instance);
  }

  function dismiss(editor: string) {
    const watched = peers.get(editor)?.session.watched;
    peers.delete(editor);
    release(watched);
  }

  async function serve(request: SessionRequest & Envelope) {
    const { from: to, id } = request;
    const peer = peers.get(to) ?? { session: new EditorSession(roster), id: -1 };
    // The editor that has been quiet for longest is first, and makes room.
    peers.delete(to);
    if (peers.set(to, peer).size > MOST_EDITORS) dismiss([...peers.keys()][0]!);
    if (id > peer.id) {
      const { watched } = peer.session;
      [peer.id, peer.answer] = [id, undefined];
      const answer = await peer.session.answer(request).catch(refusalOf);
      if (peer.id === id) peer.answer = answer;
      release(watched);
    }
    if (peer.id === id && peer.answer) send({ to, id }, peer.answer);
  }

  function receive(text: unknown) {
    try {
      const request = readRequest(text);
      if (request.to !== from && request.type !== "list") return;
      if (request.type === "leave") dismiss(request.from);
      else if (request.type !== "list") void serve(request);
      else {
        const game = shorten(name ?? (page.document?.title || "Game"));
        const listed = roster.list(request.search);
        send({ to: request.from, id: request.id }, { type: "characters", game, startedAt, ...listed });
      }
    } catch (error) {
      report(error as Error);
      send(EVERYONE, refusalOf(error));
    }
  }

  async function onLoad(load: Load) {
    const { hotReload, guard, graph } = await addLoaded(load);
    // Hot reload plays a later version itself, if it passes its checks.
    if (hotReload.onAdopt) return;
    hotReload.onAdopt = (instance) => {
      instance.nameObserver = guard;
      if (isOpen) roster.add(instance);
    };
    hotReload.play(graph);
  }

  const sayGoodbye = () => send(EVERYONE, { type: "closed" });
  const end = (url === undefined ? channelTransport("game") : serverTransport(url))(receive, report);
  loadListeners.add(onLoad);
  page.addEventListener?.("pagehide", sayGoodbye);
  return {
    track: (instance, label) => roster.choose(instance, label),
    close() {
      sayGoodbye();
      isOpen = false;
      end.close();
      peers.clear();
      roster.dispose();
      loadListeners.delete(onLoad);
      page.removeEventListener?.("pagehide", sayGoodbye);
    },
  };
}
