import { describeBytes, limits } from "../../format/limits.ts";
import type { Graph, Instance } from "../../graph/instance/instance.ts";
import { ChunkStream, type RecordingChunk } from "../recording/chunks.ts";
import { type FileBytes, IncomingFile, keyOf, listFiles, pieceOf, sizeOf } from "./file-transfer.ts";
import { type Answer, linkLimits, type Of, type Request } from "./protocol.ts";
import { type Roster, shorten } from "./roster.ts";
import { playEdit, type Version, versionOf } from "./versions.ts";

export type SessionRequest = Exclude<Request, { readonly type: "list" | "leave" }>;

function refuse(reason: string): never {
  throw new Error(reason);
}

function loadedVersion(graph: Graph): Version {
  return versionOf(graph) ?? refuse("The character has played a graph that did not come from loadGraph or watchGraph.");
}

/** The game's side of its talk with one editor. */
export class EditorSession {
  watched: Instance | undefined;
  private readonly roster: Roster;
  private stream: ChunkStream | undefined;
  private unsent: { readonly version: Version; readonly chunk: RecordingChunk }[] = [];
  /** The versions in the latest frames, and the files of the latest manifest: all that the editor may ask for. */
  private told: Version[] = [];
  private offered: FileBytes[] = [];
  private readonly received = new Map<string, FileBytes>();
  private incoming: IncomingFile | undefined;

  constructor(roster: Roster) {
    this.roster = roster;
  }

  /** Rejects with the reason for a refusal. */
  async answer(request: SessionRequest): Promise<Answer> {
    if (request.type === "watch") return this.watch(request);
    if (request.type === "describe") return this.describe(request.version);
    if (request.type === "write") return this.write(request);
    if (request.type === "edit") return this.edit(request);
    if (request.type === "set") {
      this.control((character) => character.set(request.name, request.value));
      return { type: "done" };
    }
    if (request.type === "crossFade") {
      this.control((character) => character.crossFade(request.state));
      return { type: "done" };
    }
    if (request.type === "transition") {
      const hasMoved = this.control((character) => character.transitionTo(request.state));
      return hasMoved ? { type: "done" } : refuse("A transition is running. Let it end, then try again.");
    }
    const file = this.offered.find((bytes) => keyOf(bytes) === request.key);
    return { type: "piece", data: pieceOf(file ?? refuse("The game has no such file."), request.offset) };
  }

  private character(): Instance {
    return this.watched ?? refuse("Attach to a character first.");
  }

  /** Makes a call of the editor's, whose names are not the game's. */
  private control<Result>(call: (character: Instance) => Result): Result {
    const character = this.character();
    const { nameObserver } = character;
    character.nameObserver = undefined;
    try {
      return call(character);
    } finally {
      character.nameObserver = nameObserver;
    }
  }

  private watch({ character, isFresh }: Of<Request, "watch">): Answer {
    const instance = this.roster.find(character) ?? refuse("The game has removed this character.");
    const recorder = this.roster.recorderOf(instance);
    if (isFresh || instance !== this.watched || !this.stream) {
      this.watched = instance;
      this.stream = new ChunkStream(recorder);
      this.unsent = [];
    }
    if (this.unsent.length === 0) {
      const graphs = new Map(recorder.segments.map(({ id, graph }) => [id, graph]));
      this.unsent = this.stream.take().map((chunk) => ({ chunk, version: loadedVersion(graphs.get(chunk.segment)!) }));
    }
    const sent = [];
    for (let length = 0; length < linkLimits.piece && this.unsent.length > 0; ) {
      length += this.unsent[0]!.chunk.numbers.length;
      sent.push(this.unsent.shift()!);
    }
    const playing = loadedVersion(instance.graph);
    this.told = [playing, ...sent.map(({ version }) => version)];
    const chunks = sent.map(({ version, chunk }) => ({ version: version.id, chunk }));
    return { type: "frames", version: playing.id, chunks, hasMore: this.unsent.length > 0 };
  }

  private async describe(id: number): Promise<Answer> {
    const version = this.told.find((each) => each.id === id) ?? refuse("The game has no such version of its graph.");
    const { fileName, document, character, files, origin } = await version.gather();
    this.offered = [document, ...files.values()];
    return {
      type: "manifest",
      fileName: shorten(fileName),
      character,
      origin,
      document: keyOf(document),
      files: listFiles(files),
    };
  }

  private write({ key, offset, data }: Of<Request, "write">): Answer {
    if (offset === 0) {
      if ([key, ...this.received.keys()].reduce((sum, each) => sum + sizeOf(each), 0) > limits.modelBytes) {
        this.received.clear();
        refuse(`An edit may bring ${describeBytes(limits.modelBytes)} of files. Save them, and restart the game.`);
      }
      this.incoming = new IncomingFile(key);
    }
    if (this.incoming?.key !== key || this.incoming.offset !== offset) refuse("A piece of a file came out of order.");
    const file = this.incoming.add(data);
    if (file) this.received.set(key, file);
    return { type: "done" };
  }

  private async edit({ document, files, moved }: Of<Request, "edit">): Promise<Answer> {
    const before = loadedVersion(this.character().graph);
    const own = await before.gather();
    const held = new Map([own.document, ...own.files.values()].map((bytes) => [keyOf(bytes), bytes]));
    const find = (key: string) => held.get(key) ?? this.received.get(key);
    const missing = new Set([document, ...files.map(({ key }) => key)].filter((key) => !find(key)));
    if (missing.size > 0) return { type: "missing", files: [...missing].map((key) => ({ key })) };
    const edit = { document: find(document)!, files: new Map(files.map(({ path, key }) => [path, find(key)!])) };
    this.received.clear();
    const { id } = await playEdit(before, edit, new Map(moved.map(({ path, formerPath }) => [path, formerPath])));
    return { type: "applied", version: id };
  }
}
