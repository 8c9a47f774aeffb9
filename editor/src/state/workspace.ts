// The one place that knows which project is open. The rest of the editor reaches it through these.
import type { FileRigs } from "@animgraph/pipeline/clips/clip-data.ts";
import type { Gesture } from "@animgraph/pipeline/document/history.ts";
import type { Edit, Model } from "@animgraph/pipeline/document/model.ts";
import { namedCharacter } from "@animgraph/pipeline/document/stored-settings.ts";
import type { Character } from "@animgraph/pipeline/files/model-file.ts";
import type { ProjectFiles } from "@animgraph/pipeline/project/project-files.ts";
import type { Graph, Rig } from "@animgraph/runtime";
import { useLayoutEffect, useSyncExternalStore } from "react";
import { useStore } from "zustand";
import { createStore, type StoreApi } from "zustand/vanilla";
import type { Player } from "./player/player.ts";
import { posedCharacter } from "./player/source.ts";
import { emptyDocument, UNTITLED } from "./project/document.ts";
import { returnTo } from "./project/place.ts";
import { Project, type ProjectData, type ProjectOrigin } from "./project/project.ts";
import type { Selection } from "./project/selection.ts";

type Stop = () => void;

const workspace = createStore<{ readonly project?: Project }>(() => ({}));

/** Before any project is opened, it is an empty placeholder. */
export function currentProject(): Project {
  const empty = () => ({ document: emptyDocument(), fileName: UNTITLED, files: new Map() });
  return workspace.getState().project ?? show(new Project(empty(), { isPlaceholder: true, untouched: true }));
}

function show(project: Project): Project {
  workspace.setState({ project });
  return project;
}

/** The one way to replace the open project. `place` is where the user was in it, as `placeIn` gives it. */
export function openProject(data: ProjectData, origin: ProjectOrigin = {}, place?: unknown): Project {
  const former = currentProject();
  // A graph that names no character plays on the one that was showing.
  const standIn = data.standIn ?? (namedCharacter(data.document) ? undefined : currentCharacter()?.fileName);
  const project = new Project({ ...data, standIn }, origin, former.player.transport);
  if (place !== undefined) returnTo(project, place);
  show(project);
  former.dispose();
  project.player.showFrame();
  return project;
}

/** Calls `start` for the open project and every later one. What it returns is called when that project is left. */
export function eachProject(start: (project: Project) => Stop | Stop[] | undefined): Stop {
  let stops = [start(currentProject()) ?? []].flat();
  const leave = () => stops.splice(0).forEach((stop) => stop());
  const unsubscribe = workspace.subscribe(() => {
    leave();
    stops = [start(currentProject()) ?? []].flat();
  });
  return () => {
    unsubscribe();
    leave();
  };
}

/** State that each project has for itself. It is made on first use, and goes with its project. */
export function perProject<Value extends object>(create: (project: Project) => Value): (project?: Project) => Value {
  const made = new WeakMap<Project, Value>();
  return (project = currentProject()) => {
    const value = made.get(project) ?? create(project);
    made.set(project, value);
    return value;
  };
}

export const currentModel = (): Model => currentProject().model;
export const currentSelection = (): Selection => currentProject().selection.getState();
export const currentFiles = (): ProjectFiles => currentProject().files.getState().files;
export const currentCharacter = (): Character | undefined => currentProject().character.store.getState().character;
export const currentClipRigs = (): FileRigs => currentProject().clipRigs.getState();
export const currentPlayer = (): Player => currentProject().player;
export const currentSource = () => currentPlayer().source;

/** Applies an edit to the open document. */
export function edit(change: Edit, gesture?: Gesture): void {
  currentProject().edit(change, gesture);
}

/** As the player's `onFrame`, in whichever project is open. */
export function onFrame(listener: () => void): Stop {
  return eachProject(({ player }) => player.onFrame(listener));
}

export function useProject(): Project {
  return useSyncExternalStore(workspace.subscribe, currentProject);
}

/** Calls `draw` after every frame and every render. It writes to the DOM itself, so React rests while time passes. */
export function useEachFrame(draw: (player: Player) => void): void {
  const { player } = useProject();
  useLayoutEffect(() => {
    draw(player);
    return player.onFrame(() => draw(player));
  });
}

/** Reads a store of the open project: one of its members, or one from `perProject`. */
export function useProjectStore<State, Part>(
  pick: (project: Project) => StoreApi<State>,
  select: (state: State) => Part,
): Part {
  return useStore(pick(useProject()), select);
}

function hookOf<State>(pick: (project: Project) => StoreApi<State>) {
  return function useSelected<Part>(select: (state: State) => Part): Part {
    return useProjectStore(pick, select);
  };
}

export const useDocument = hookOf(({ document }) => document);
export const useFiles = hookOf(({ files }) => files);
export const useSelection = hookOf(({ selection }) => selection);
export const useCharacter = hookOf(({ character }) => character.store);
export const usePlayer = hookOf(({ player }) => player.store);
export const useProblems = hookOf(({ problems }) => problems);
export const useRig = (): Rig | undefined => useCharacter(({ character }) => character?.rig);

/** The open document's latest graph, whichever source is on show. */
export function useCompiledGraph(): Graph {
  const { player } = useProject();
  return usePlayer(() => player.compiled.graph);
}

export function usePosedCharacter(): Character | undefined {
  const own = useCharacter(({ character }) => character);
  return usePlayer(({ source }) => posedCharacter(source, own));
}

export function useModel(): Model;
export function useModel<Part>(select: (model: Model) => Part): Part;
export function useModel(select = (model: Model): unknown => model) {
  return useDocument(({ model }) => select(model));
}

/** The character's rig and those of the clip files. Each stays the same object until it changes. */
export function useClipRigs(): { rig: Rig | undefined; files: FileRigs } {
  return { rig: useRig(), files: useStore(useProject().clipRigs) };
}
