import type { Model } from "@animgraph/pipeline/document/model.ts";
import { createStore } from "zustand/vanilla";
import type { Project } from "../../state/project/project.ts";
import { perProject } from "../../state/workspace.ts";

/** The graph as it was last opened from a file, saved or downloaded. Edits since then exist in the browser alone. */
export const diskCopyStore = perProject(({ origin, model }) =>
  createStore<{ readonly model: Model | undefined }>(() => ({ model: origin.stored ? undefined : model })),
);

export function noteDiskCopy(project: Project, model = project.model): void {
  diskCopyStore(project).setState({ model });
}
