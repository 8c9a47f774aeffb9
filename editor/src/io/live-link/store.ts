import { createStore } from "zustand/vanilla";

export interface LinkStatus {
  readonly game: string;
  readonly character: string;
  /** After `closed` and `stopped` no more frames come, but those that came stay. */
  readonly status: "loading" | "live" | "silent" | "closed" | "stopped";
  /** Why the game does not play the graph as it is here. */
  readonly unsent?: string | undefined;
  readonly editsSent: number;
}

/** It belongs to the page, since attaching may open another project. */
export const linkStore = createStore<{ readonly link?: LinkStatus }>(() => ({}));
