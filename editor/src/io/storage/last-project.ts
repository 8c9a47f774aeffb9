import { preferences, tabPreferences } from "../../ui/preferences.ts";

const KEY = "animgraph.project";

/** Notes which project to come back to: for this tab's reload, and for the next tab that opens. */
export function rememberProject(id: string): void {
  for (const storage of [tabPreferences, preferences]) storage.setItem(KEY, id);
}

export function rememberedProject(): string | undefined {
  return tabPreferences.getItem(KEY) ?? preferences.getItem(KEY) ?? undefined;
}
