import { clamp } from "@animgraph/runtime/authoring";
import type { Model, NodeId } from "./model.ts";

const MOST_STEPS = 500;
/** How much of replaced and removed files is held for Undo. The latest step is kept whatever it holds. */
export const MOST_HELD_BYTES = 512 * 2 ** 20;

/** Any object that stands for one gesture, such as a drag. Its edits make a single undo step. */
export type Gesture = object;

/** New contents for some of a project's files, by path. Undefined removes the file. */
export type FileChanges = ReadonlyMap<string, Uint8Array<ArrayBuffer> | undefined>;

/** What goes with a model of the past or the future. */
export interface Step {
  /** Only the files that the step touched, so that one which came from the disk meanwhile stays. */
  readonly files: FileChanges;
  /** The container that was open when the edit was made. */
  readonly container: NodeId;
}

export interface History {
  readonly model: Model;
  readonly past: readonly Model[];
  readonly future: readonly Model[];
  /** One for each of `past`, and one for each of `future`. */
  readonly pastSteps: readonly Step[];
  readonly futureSteps: readonly Step[];
  /** The gesture that made `model`. */
  readonly gesture: Gesture | undefined;
}

export function startHistory(model: Model): History {
  return { model, past: [], future: [], pastSteps: [], futureSteps: [], gesture: undefined };
}

/** The changes that would take `changes` back, once they are made to `files`. */
export function inverseOf(changes: FileChanges, files: FileChanges): FileChanges {
  return new Map([...changes.keys()].map((path) => [path, files.get(path)]));
}

/** How many of the latest steps are within the limits. */
function countKept(steps: readonly Step[]): number {
  let held = 0;
  const tooOld = steps.findLastIndex(({ files }) => {
    for (const bytes of files.values()) held += bytes?.byteLength ?? 0;
    return held > MOST_HELD_BYTES;
  });
  return clamp(steps.length - 1 - tooOld, 1, MOST_STEPS);
}

/** `back` leads from the new model to the present one. */
export function record(history: History, model: Model, back: Step, gesture?: Gesture): History {
  if (model === history.model && back.files.size === 0) return history;
  const begun = gesture !== undefined && gesture === history.gesture ? history.pastSteps.at(-1) : undefined;
  const past = begun ? history.past : [...history.past, history.model];
  const steps = begun
    ? history.pastSteps.with(-1, { ...begun, files: new Map([...back.files, ...begun.files]) })
    : [...history.pastSteps, back];
  const kept = countKept(steps);
  return { model, past: past.slice(-kept), pastSteps: steps.slice(-kept), future: [], futureSteps: [], gesture };
}

/** The history after a move through it, and the step whose files the project is to take. */
export interface Move {
  readonly history: History;
  readonly step: Step;
}

/** `files` are the project's as they are now. Undefined if there is nothing to undo. */
export function undo(history: History, files: FileChanges): Move | undefined {
  const [model, step] = [history.past.at(-1), history.pastSteps.at(-1)];
  if (!model || !step) return undefined;
  return {
    step,
    history: {
      model,
      past: history.past.slice(0, -1),
      pastSteps: history.pastSteps.slice(0, -1),
      future: [...history.future, history.model],
      futureSteps: [...history.futureSteps, { ...step, files: inverseOf(step.files, files) }],
      gesture: undefined,
    },
  };
}

function reversed(history: History): History {
  const { past, pastSteps, future, futureSteps } = history;
  return { ...history, past: future, pastSteps: futureSteps, future: past, futureSteps: pastSteps };
}

export function redo(history: History, files: FileChanges): Move | undefined {
  const move = undo(reversed(history), files);
  return move && { ...move, history: reversed(move.history) };
}
