import type { Diagnostic, Instance } from "@animgraph/runtime";
import { createStore } from "zustand/vanilla";

export interface PlayerState {
  /** The problems of the open document, from its latest compile. */
  readonly diagnostics: readonly Diagnostic[];
  readonly playing: boolean;
  /** Seconds of animation per second. */
  readonly speed: number;
  /** Lasts through edits. A restart, another document or another character brings a new one. */
  readonly instance?: Instance;
}

/** Holds what changes seldom. For what changes every frame, see `player.onFrame`. */
export const playerStore = createStore<PlayerState>(() => ({ diagnostics: [], playing: true, speed: 1 }));
