const KEY = "animgraph.project";

/** Notes which project to come back to: for this tab's reload, and for the next tab that opens. */
export function rememberProject(id: string): void {
  try {
    sessionStorage.setItem(KEY, id);
    localStorage.setItem(KEY, id);
  } catch {
    // Without the note, the newest project opens.
  }
}

export function rememberedProject(): string | undefined {
  try {
    return sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY) ?? undefined;
  } catch {
    return undefined;
  }
}
