import { createStore } from "zustand/vanilla";
import { documentStore } from "../document/store.ts";

/** The one parameter whose settings are showing. */
export interface Opened {
  readonly name: string;
  readonly isNew?: boolean;
}

export const openedParameterStore = createStore<{ readonly opened?: Opened | undefined }>()(() => ({}));

export function openParameter(opened: Opened | undefined): void {
  openedParameterStore.setState({ opened });
}

documentStore.subscribe(({ openCount }, before) => openCount !== before.openCount && openParameter(undefined));
