import { describeBytes, limits } from "../../format/limits.ts";
import type { ParameterValue } from "../../graph/instance/parameter-values.ts";
import { type FileBytes, IncomingFile, keyOf, listFiles, pieceOf, sizeOf } from "./file-transfer.ts";
import type { GraphFiles } from "./graph-files.ts";
import { type Answer, linkLimits, newPeerId, type Of, type Request, readAnswer, writeMessage } from "./protocol.ts";
import type { LinkEnd, LinkTransport } from "./transport.ts";

/** After this long without an answer, a request is sent again. */
const PATIENCE_MILLISECONDS = 3000;
const MOST_BYTES = 2 * limits.modelBytes;

export interface ConnectionListener {
  /** A message was malformed, or the transport has failed. The connection goes on. */
  readonly onError: (error: Error) => void;
  /** The game has stopped answering, as at a breakpoint, or answers again. */
  readonly onSilence: (isSilent: boolean) => void;
  readonly onClosed: () => void;
}

/** An editor's side of its talk with one game. Await each call before the next. A refusal rejects with its reason. */
export class GameConnection {
  private readonly from = newPeerId();
  private readonly game: string;
  private readonly end: LinkEnd;
  private readonly listener: ConnectionListener;
  private readonly files = new Map<string, FileBytes>();
  private lastId = 0;
  private settle: ((answer: Answer) => void) | undefined;
  private isOpen = true;

  constructor(transport: LinkTransport, game: string, listener: ConnectionListener) {
    this.game = game;
    this.listener = listener;
    this.end = transport((text) => this.receive(text), listener.onError);
  }

  /** What a character has done since the last call, and which version it plays. A fresh call starts at its oldest frame. */
  watch(character: number, isFresh: boolean): Promise<Of<Answer, "frames">> {
    return this.ask({ type: "watch", character, isFresh }, "frames");
  }

  /** The files of a version that the latest `watch` named. */
  async fetchVersion(version: number): Promise<GraphFiles> {
    const manifest = await this.ask({ type: "describe", version }, "manifest");
    const { fileName, character, origin, document, files: list } = manifest;
    if (list.reduce((sum, { key }) => sum + sizeOf(key), sizeOf(document)) > MOST_BYTES)
      throw new Error(`The graph's files are past the live link's limit of ${describeBytes(MOST_BYTES)}.`);
    const files = new Map<string, FileBytes>();
    for (const { path, key } of list) files.set(path, this.files.get(key) ?? (await this.download(key)));
    this.files.clear();
    for (const bytes of files.values()) this.files.set(keyOf(bytes), bytes);
    return { fileName, character, origin, files, document: await this.download(document) };
  }

  /** Has the game play an edit, and gives that version's number. `formerPaths` is as for `swap`. */
  async sendEdit(
    { document, files }: Pick<GraphFiles, "document" | "files">,
    formerPaths: ReadonlyMap<string, string>,
  ): Promise<number> {
    const moved = [...formerPaths].map(([path, formerPath]) => ({ path, formerPath }));
    const edit = { type: "edit", document: keyOf(document), files: listFiles(files), moved } as const;
    const answer = await this.ask(edit, "applied", "missing");
    if (answer.type === "applied") return answer.version;
    for (const bytes of new Set([document, ...files.values()]))
      if (answer.files.some(({ key }) => key === keyOf(bytes))) await this.upload(bytes);
    return (await this.ask(edit, "applied")).version;
  }

  /** Sets a parameter of the watched character. */
  async setParameter(name: string, value: ParameterValue): Promise<void> {
    await this.ask({ type: "set", name, value: typeof value === "object" ? Array.from(value) : value }, "done");
  }

  /** Sends the watched character to a state, as `transitionTo` does. It rejects during a transition. */
  async transitionTo(state: string): Promise<void> {
    await this.ask({ type: "transition", state }, "done");
  }

  /** Fades the watched character to a state, as `crossFade` does. */
  async crossFade(state: string): Promise<void> {
    await this.ask({ type: "crossFade", state }, "done");
  }

  /** A call that is waiting rejects. */
  close(): void {
    if (!this.isOpen) return;
    this.isOpen = false;
    this.end.send(writeMessage({ from: this.from, to: this.game, id: 0 }, { type: "leave" }));
    this.end.close();
    this.settle?.({ type: "closed" });
  }

  private async download(key: string): Promise<FileBytes> {
    for (const incoming = new IncomingFile(key); ; ) {
      const file = incoming.add((await this.ask({ type: "read", key, offset: incoming.offset }, "piece")).data);
      if (file) return file;
    }
  }

  private async upload(bytes: FileBytes): Promise<void> {
    for (let offset = 0; offset === 0 || offset < bytes.length; offset += linkLimits.piece)
      await this.ask({ type: "write", key: keyOf(bytes), offset, data: pieceOf(bytes, offset) }, "done");
  }

  private async ask<Type extends Answer["type"]>(request: Request, ...types: Type[]): Promise<Of<Answer, Type>> {
    if (!this.isOpen) throw new Error("The live link is closed.");
    const text = writeMessage({ from: this.from, to: this.game, id: ++this.lastId }, request);
    const repeating = setInterval(() => {
      this.listener.onSilence(true);
      this.end.send(text);
    }, PATIENCE_MILLISECONDS);
    const answer = await new Promise<Answer>((resolve) => {
      this.settle = resolve;
      this.end.send(text);
    });
    clearInterval(repeating);
    if (answer.type === "closed") throw new Error("The live link is closed.");
    this.listener.onSilence(false);
    if (answer.type === "refusal") throw new Error(answer.reason);
    if (!types.includes(answer.type as Type))
      throw new Error(`The game answered "${request.type}" with "${answer.type}". Attach again.`);
    return answer as Of<Answer, Type>;
  }

  private receive(text: unknown): void {
    try {
      const answer = readAnswer(text);
      if (answer.from !== this.game) return;
      if (answer.type === "closed") {
        this.listener.onClosed();
        this.close();
      } else if (answer.to === this.from && answer.id === this.lastId) this.settle?.(answer);
      else if (answer.to === "" && answer.type === "refusal") throw new Error(`The game says: ${answer.reason}`);
    } catch (error) {
      this.listener.onError(error as Error);
    }
  }
}
