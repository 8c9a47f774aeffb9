import type { FileRigs } from "../clips/clip-data.ts";
import type { Edit } from "../document/model.ts";
import type { Report } from "../files/report.ts";

export interface FixResult {
  readonly edit: Edit;
  /** What it chose, where the label does not say. */
  readonly report?: Report;
}

export interface QuickFix {
  readonly label: string;
  /** Call it only for the fix that is picked: some play every clip. `files` are the rigs of the clip files. */
  readonly resolve: (files: FileRigs) => FixResult;
}

export const quickFix = (label: string, edit: Edit): QuickFix[] => [{ label, resolve: () => ({ edit }) }];
