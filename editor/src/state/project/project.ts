import type { FileRigs } from "@animgraph/pipeline/clips/clip-data.ts";
import { toDocument } from "@animgraph/pipeline/document/convert.ts";
import { followSlots } from "@animgraph/pipeline/document/edits/clips/sections.ts";
import { followRewiring } from "@animgraph/pipeline/document/edits/wiring/rewiring.ts";
import {
  type FileChanges,
  type Gesture,
  type History,
  inverseOf,
  type Move,
  record,
  redo,
  startHistory,
  undo,
} from "@animgraph/pipeline/document/history.ts";
import { locateProblems, type Problem } from "@animgraph/pipeline/document/locate.ts";
import { type Edit, lineageOf, type Model, type NodeId, ROOT_ID } from "@animgraph/pipeline/document/model.ts";
import { startGoals } from "@animgraph/pipeline/document/nodes/start-goals.ts";
import { pastLimit } from "@animgraph/pipeline/document/past-limit.ts";
import type { Bytes } from "@animgraph/pipeline/files/model-file.ts";
import { findFile, type ProjectFiles } from "@animgraph/pipeline/project/project-files.ts";
import type { GraphDocument } from "@animgraph/runtime";
import { createStore, type StoreApi } from "zustand/vanilla";
import { shallow } from "zustand/vanilla/shallow";
import { notify } from "../../ui/notices.ts";
import type { Checked, FindSources } from "../player/compile-document.ts";
import { Player, type Transport } from "../player/player.ts";
import { selectionShowing } from "./changed-place.ts";
import { characterPath, ProjectCharacter } from "./character.ts";
import { type DocumentStore, modelOf } from "./document.ts";
import { type Attachments, type FileStore, withChanges } from "./files.ts";
import { inputPose } from "./input-pose.ts";
import { linkedFilesDiffer, linkSources } from "./linked-sources.ts";
import { fileChangesOf, lackingCharacterFiles } from "./needed-files.ts";
import { placeIn, returnTo } from "./place.ts";
import { NOTHING, type Selection, selectionAfterEdit } from "./selection.ts";

/** A project as plain data: what is opened, stored and exported. */
export interface ProjectData extends Attachments {
  readonly fileName: string;
  readonly document: GraphDocument;
}

/** How a project came to be open. */
export interface ProjectOrigin {
  /** The empty graph that shows while the editor starts. */
  readonly isPlaceholder?: boolean;
  /** A sample or a new graph, which holds no work until it is edited. */
  readonly untouched?: boolean | undefined;
  /** Where it was read from, if from the browser's storage. */
  readonly stored?: { readonly id: string; readonly revision: number };
}

export interface PanAndZoom {
  readonly x: number;
  readonly y: number;
  readonly zoom: number;
}

const NO_FILES: ProjectFiles = new Map();

let projectsMade = 0;

/** Owns all that belongs to one open graph, and keeps those parts in step until it is disposed. */
export class Project {
  /** Differs for each opening, so it serves as a React key. */
  readonly id = ++projectsMade;
  readonly origin: ProjectOrigin;
  readonly document: DocumentStore;
  readonly files: FileStore;
  readonly selection = createStore<Selection>(() => ({ ...NOTHING, container: ROOT_ID }));
  /** The pan and zoom that each container was left with. Setting one moves the canvas that is showing. */
  readonly views = createStore<ReadonlyMap<NodeId, PanAndZoom>>(() => new Map());
  readonly character: ProjectCharacter;
  readonly findSources: FindSources;
  /** The rigs of the files that the clips name, as far as they have been read. */
  readonly clipRigs: StoreApi<FileRigs>;
  readonly player: Player;
  readonly problems: StoreApi<Problems>;
  readonly #closing = new AbortController();
  /** The character's file, if the graph came without one and took a namesake from another project. */
  readonly borrowedCharacter: Bytes | undefined;
  /** The files that the character and the player were last brought in step with. */
  #followedFiles: ProjectFiles;
  #isMidStep = false;

  constructor(data: ProjectData, origin: ProjectOrigin, transport?: Transport) {
    const { document, fileName, standIn, disk, served } = data;
    const path = characterPath(document, standIn);
    const files = withChanges(data.files, lackingCharacterFiles(data.files, path));
    this.borrowedCharacter = findFile(data.files, path) ? undefined : findFile(files, path);
    this.#followedFiles = files;
    this.origin = origin;
    this.document = createStore(() => ({ ...startHistory(modelOf(document)), fileName }));
    this.files = createStore<Attachments>(() => ({ files, standIn, disk, served }));
    this.character = new ProjectCharacter(this.document, this.files, this.#closing.signal);
    if (!origin.isPlaceholder) this.character.refresh();
    this.findSources = linkSources(this.document, this.files, this.character, () => this.#recompile(true));
    this.clipRigs = createStore(() => this.#findClipRigs());
    this.player = new Player(this.findSources, this.model, this.character.rig, transport);
    this.problems = createStore(() => problemsOf(this.player.checked.getState()));
    this.onClose(
      this.player.checked.subscribe((checked) => this.problems.setState(problemsOf(checked))),
      this.document.subscribe(({ model }, before) => {
        this.selection.setState((selection) => selectionAfterEdit(selection, before.model, model));
        this.#follow(model.settings.character !== before.model.settings.character);
      }),
      this.character.store.subscribe(() => this.#recompile()),
      this.files.subscribe(({ files: now }) => !this.#isMidStep && now !== this.#followedFiles && this.#follow()),
    );
  }

  get model(): Model {
    return this.document.getState().model;
  }

  get fileName(): string {
    return this.document.getState().fileName;
  }

  /** Work that has waited for something asks this before it goes on. */
  get isClosed(): boolean {
    return this.#closing.signal.aborted;
  }

  toData(): ProjectData {
    return { ...this.files.getState(), fileName: this.fileName, document: toDocument(this.model) };
  }

  /**
   * Changes the document and adds files, in one undo step. So do all the edits of one gesture. A model that the edit
   * leaves without a use goes from the project, until it is undone.
   */
  edit(change: Edit, gesture?: Gesture, added = NO_FILES): void {
    const before = this.model;
    const followed = followSlots(before, followRewiring(before, change(before)));
    const model = startGoals(before, followed, (node) => inputPose(this.player, node));
    const problem = model.nodes === before.nodes ? undefined : pastLimit(model);
    if (problem) return notify({ severity: "warning", title: "The graph was not changed", lines: [problem] });
    const held = this.files.getState();
    const changes = fileChangesOf(before, model, held, added);
    const back = { files: inverseOf(changes, held.files), container: this.selection.getState().container };
    this.#take(record(this.document.getState(), model, back, gesture), changes);
  }

  /** Adds files as an undo step. */
  addFiles(added: ProjectFiles, gesture?: Gesture): void {
    this.edit((model) => model, gesture, added);
  }

  /** Takes another version of the graph as an edit, so Undo leads back. The user stays where they were in it. */
  replaceDocument(document: GraphDocument, added?: ProjectFiles): void {
    const place = placeIn(this);
    this.edit(() => modelOf(document), undefined, added);
    returnTo(this, place);
  }

  undo(): void {
    this.#move(undo(this.document.getState(), this.files.getState().files));
  }

  redo(): void {
    this.#move(redo(this.document.getState(), this.files.getState().files));
  }

  /** Takes files that another program owns, such as the disk's or a game's. Undo leaves them as they are. */
  putFiles(added: FileChanges): void {
    const before = this.files.getState().files;
    const files = withChanges(before, added);
    if (files !== before) this.files.setState({ files });
  }

  /** Undefined forgets the view, so that the container's canvas opens framed. */
  setView(container: NodeId, view: PanAndZoom | undefined): void {
    const views = new Map(this.views.getState());
    if (view) views.set(container, view);
    else views.delete(container);
    this.views.setState(views, true);
  }

  /** Runs clean-ups when the project closes. The returned function runs them sooner. */
  onClose(...stops: (() => void)[]): () => void {
    const stop = () => {
      this.#closing.signal.removeEventListener("abort", stop);
      for (const each of stops.splice(0)) each();
    };
    if (this.isClosed) stop();
    else this.#closing.signal.addEventListener("abort", stop);
    return stop;
  }

  dispose(): void {
    this.#closing.abort();
    this.player.dispose();
  }

  /** Nothing is compiled between the files' change and the document's, when the two do not fit. */
  #take(history: History, changes: FileChanges) {
    this.#isMidStep = true;
    try {
      this.putFiles(changes);
    } finally {
      this.#isMidStep = false;
    }
    this.document.setState(history);
  }

  #move(move: Move | undefined) {
    if (!move) return;
    const before = this.model;
    this.#take(move.history, move.step.files);
    const shown = selectionShowing(before, this.model, this.selection.getState().container, move.step.container);
    if (shown) this.selection.setState(shown);
  }

  #follow(namesAnotherCharacter = false) {
    const [before, { files }] = [this.#followedFiles, this.files.getState()];
    this.#followedFiles = files;
    if (namesAnotherCharacter || files !== before) this.character.refresh();
    this.#recompile(linkedFilesDiffer(this.model, before, files));
  }

  #findClipRigs(): FileRigs {
    return this.findSources({ clips: this.model.settings.clips }, this.character.rig).files;
  }

  #recompile(filesChanged = false) {
    if (this.isClosed) return;
    const clipRigs = this.#findClipRigs();
    if (!shallow(clipRigs, this.clipRigs.getState())) this.clipRigs.setState(clipRigs, true);
    this.player.load(this.model, this.character.rig, filesChanged);
  }
}

interface Problems {
  /** Errors first. */
  readonly problems: readonly Problem[];
  /** Each node's own problems, and those of the nodes inside it. */
  readonly within: ReadonlyMap<NodeId, readonly Problem[]>;
}

function problemsOf({ model, diagnostics }: Checked): Problems {
  const problems = locateProblems(model, diagnostics).sort((a, b) => a.severity.localeCompare(b.severity));
  const within = new Map<NodeId, Problem[]>();
  for (const problem of problems) {
    for (const { id } of lineageOf(model, problem.node)) {
      if (!within.has(id)) within.set(id, []);
      within.get(id)?.push(problem);
    }
  }
  return { problems, within };
}
