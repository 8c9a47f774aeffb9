import { createStore } from "zustand/vanilla";
import { documentStore } from "../../document/store.ts";
import { skeletonNames } from "@animgraph/pipeline/character/skeleton-entry.ts";

/** The `skeletons` entry whose table is open. */
export const skeletonStore = createStore<{ readonly name: string | undefined }>()(() => ({ name: undefined }));

/** Opens the table of a skeleton's joint matches, or closes it. */
export function showSkeleton(name: string | undefined): void {
  skeletonStore.setState({ name });
}

export function firstSkeleton(): string | undefined {
  return skeletonNames(documentStore.getState().model.settings)[0];
}

documentStore.subscribe(({ model }) => {
  const { name } = skeletonStore.getState();
  if (name !== undefined && !skeletonNames(model.settings).includes(name)) showSkeleton(undefined);
});
