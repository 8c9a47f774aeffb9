// A game and an editor have a whole talk, in which one message is damaged on its way.
import { setImmediate } from "node:timers/promises";
import type { Graph } from "@animgraph/runtime";
import {
  channelTransport,
  compileGraphFiles,
  type FoundGame,
  findGames,
  GameConnection,
  type LinkTransport,
  linkToEditor,
  RecordingCopy,
} from "@animgraph/runtime/debug";
import { readGltf } from "@animgraph/runtime/gltf";
import { loadGraph } from "@animgraph/runtime/load";
import type { Dice } from "../dice.ts";
import { Game } from "../inputs/game.ts";
import { characterModel } from "../inputs/model.ts";
import { mutateJson, mutateJsonText } from "../inputs/mutate.ts";
import { randomProject } from "../inputs/random-graph.ts";
import { checkPose, refusal, type Target, type Verdict } from "../verdict.ts";
import { study } from "./recordings.ts";

/** How many messages go each way in a talk. */
const MESSAGES = 10;
const character = new Uint8Array(characterModel().glb());

/** Stands in for `BroadcastChannel`, and needs no turn of the event loop: after one, a talk is over or stuck. */
class InstantChannel {
  private static readonly inboxes = new Map<string, (event: { data: unknown }) => void>();
  private readonly name: string;
  private isInbox = false;

  constructor(name: string) {
    this.name = name;
  }

  addEventListener(_: string, listener: (event: { data: unknown }) => void): void {
    this.isInbox = true;
    InstantChannel.inboxes.set(this.name, listener);
  }

  postMessage(data: unknown): void {
    queueMicrotask(() => InstantChannel.inboxes.get(this.name)?.({ data }));
  }

  close(): void {
    if (this.isInbox) InstantChannel.inboxes.delete(this.name);
  }
}

function withInstantChannels<Result>(open: () => Result): Result {
  const real = BroadcastChannel;
  Object.assign(globalThis, { BroadcastChannel: InstantChannel });
  try {
    return open();
  } finally {
    Object.assign(globalThis, { BroadcastChannel: real });
  }
}

/** The editor's transport, which damages one message that is bound for `end`. */
function faultyTransport(dice: Dice, end: "game" | "editor"): LinkTransport {
  let sound = dice.below(MESSAGES);
  const pass = (to: typeof end, text: string) => {
    if (to !== end || sound-- !== 0) return text;
    if (dice.chance(0.2)) return Buffer.from(mutateJsonText(dice, text)).toString();
    const { protocol, from, to: receiver, id, ...body } = JSON.parse(text) as Record<string, unknown>;
    const envelope = { protocol, from, to: receiver, id };
    const parts = dice.chance(0.2) ? [mutateJson(dice, envelope), body] : [envelope, mutateJson(dice, body)];
    return JSON.stringify(Object.assign({}, ...parts));
  };
  return (receive, report) => {
    const open = channelTransport("editor");
    const link = withInstantChannels(() => open((text) => receive(pass("editor", text as string)), report));
    return { send: (text) => link.send(pass("game", text)), close: () => link.close() };
  };
}

const linkAt =
  (end: "game" | "editor"): Target =>
  async (dice) => {
    const errors: unknown[] = [];
    const onError = (error: unknown) => void errors.push(error);
    const { document, graphs } = randomProject(dice, 0, 4);
    const link = withInstantChannels(() => linkToEditor({ onError }));
    const { graph } = await loadGraph(
      { ...document, character: "hero.glb" },
      { files: { ...graphs, "hero.glb": character } },
    );
    const hero = graph.createInstance();
    new Game(dice, graph, 0).play(hero, 10);
    const copy = new RecordingCopy();
    let shown: Graph | undefined;

    async function talk(connection: GameConnection, id: number) {
      const frames = await connection.watch(id, true);
      const files = await connection.fetchVersion(frames.version);
      const model = files.files.get(files.character);
      if (!model) throw new Error("The game sent no character.");
      shown = await compileGraphFiles(files, await readGltf(model));
      for (const { chunk } of frames.chunks) copy.feed(chunk, () => shown);
      await connection.setParameter("vector3", [1, 2, 3]);
      const edited = new TextEncoder().encode(JSON.stringify({ ...document, scale: 2 }));
      await connection.sendEdit({ document: edited, files: files.files }, new Map([["s0", "s1"]]));
      await connection.watch(id, false);
    }

    const transport = faultyTransport(dice, end);
    let found: FoundGame | undefined;
    const stopFinding = findGames(transport, "", ([game]) => (found = game), onError);
    await setImmediate();
    stopFinding();
    let verdict: Verdict = "refused";
    try {
      if (found?.characters[0]) {
        const connection = new GameConnection(transport, found.from, { onError, onSilence() {}, onClosed() {} });
        const talking = talk(connection, found.characters[0].id).catch(onError);
        await setImmediate();
        connection.close();
        await talking;
        if (errors.length === 0) verdict = "accepted";
      }
      errors.forEach(refusal);
      study(dice, copy);
      checkPose(hero);
      new Game(dice, hero.graph, 0).play(hero, 10);
    } finally {
      link.close();
      for (const each of [copy, shown, hero.graph, hero, graph]) each?.dispose();
    }
    return verdict;
  };

export const linkGame = linkAt("game");
export const linkEditor = linkAt("editor");
