import type { ProjectOrigin } from "../../state/project/project.ts";
import { preferences, tabPreferences } from "../../ui/preferences.ts";

const KEY = "animgraph.project";
const DISK_COPY_KEY = "animgraph.disk-copy";

/** Notes which project to come back to: for this tab's reload, and for the next tab that opens. */
export function rememberProject(id: string): void {
  for (const storage of [tabPreferences, preferences]) storage.setItem(KEY, id);
}

export function rememberedProject(): string | undefined {
  return tabPreferences.getItem(KEY) ?? preferences.getItem(KEY) ?? undefined;
}

type Revision = NonNullable<ProjectOrigin["stored"]>;

const labelOf = ({ id, revision }: Revision) => `${id} ${revision}`;

/** Notes the latest revision that is on disk too, so that a reload does not ask for it to be saved again. */
export function rememberDiskCopy(stored: Revision): void {
  preferences.setItem(DISK_COPY_KEY, labelOf(stored));
}

export function hasDiskCopy(stored: Revision): boolean {
  return preferences.getItem(DISK_COPY_KEY) === labelOf(stored);
}
