import { Cancelled, describeError } from "@animgraph/pipeline/files/describe-error.ts";
import type { Progress } from "@animgraph/pipeline/import/tasks.ts";
import { createStore } from "zustand/vanilla";
import { notify } from "../../ui/notices.ts";

interface LoadingState {
  /** How many files are being read. */
  readonly pending: number;
  /** The long read that shows its progress, and can be cancelled. */
  readonly job?: Progress & { readonly cancel: () => void };
}

export const loadingStore = createStore<LoadingState>(() => ({ pending: 0 }));

export const isLoading = ({ pending } = loadingStore.getState()) => pending > 0;

export const openFailureTitle = (fileName: string) => `Could not open ${fileName}`;

/** Counts a file as pending while it loads, and tells the user if it fails. */
export async function whileLoading(fileName: string, load: () => Promise<void>): Promise<void> {
  loadingStore.setState(({ pending }) => ({ pending: pending + 1 }));
  try {
    await load();
  } catch (error) {
    if (error instanceof Cancelled) return;
    notify({ severity: "error", title: openFailureTitle(fileName), lines: describeError(error) });
  } finally {
    loadingStore.setState(({ pending }) => ({ pending: pending - 1 }));
  }
}
