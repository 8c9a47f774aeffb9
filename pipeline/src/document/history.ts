import type { Model } from "./model.ts";

const MOST_STEPS = 500;

/** Any object that stands for one gesture, such as a drag. Its edits make a single undo step. */
export type Gesture = object;

export interface History {
  readonly model: Model;
  readonly past: readonly Model[];
  readonly future: readonly Model[];
  /** The gesture that made `model`. */
  readonly gesture: Gesture | undefined;
}

export function startHistory(model: Model): History {
  return { model, past: [], future: [], gesture: undefined };
}

export function record(history: History, model: Model, gesture?: Gesture): History {
  if (model === history.model) return history;
  const continues = gesture !== undefined && gesture === history.gesture;
  const past = continues ? history.past : [...history.past.slice(1 - MOST_STEPS), history.model];
  return { model, past, future: [], gesture };
}

export function undo(history: History): History {
  const model = history.past.at(-1);
  if (!model) return history;
  return { model, past: history.past.slice(0, -1), future: [...history.future, history.model], gesture: undefined };
}

export function redo(history: History): History {
  const model = history.future.at(-1);
  if (!model) return history;
  return { model, past: [...history.past, history.model], future: history.future.slice(0, -1), gesture: undefined };
}
