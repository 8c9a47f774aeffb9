import { describeError } from "@animgraph/pipeline/files/describe-error.ts";
import type { FoundGame, LinkTransport } from "@animgraph/runtime/debug";
import { createStore } from "zustand/vanilla";
import { notify } from "../../ui/notices.ts";

/** The character that the user chose to attach to. */
export interface Choice {
  readonly transport: LinkTransport;
  readonly game: FoundGame;
  readonly character: FoundGame["characters"][number];
}

export interface LinkStatus {
  readonly choice: Choice;
  /**
   * A `stalled` game answers, but sends no frames. One that is `silent` or `closed` is attached again when it restarts.
   * A `stopped` link waits for the user.
   */
  readonly status: "loading" | "live" | "stalled" | "silent" | "closed" | "stopped";
  /** Why the game does not play the graph as it is here. */
  readonly unsent?: string | undefined;
  readonly editsSent: number;
  /** Why it has stopped. */
  readonly reason?: string;
}

/** It belongs to the page, since attaching may open another project. */
export const linkStore = createStore<{ readonly link?: LinkStatus }>(() => ({}));

export function reportLinkFault(error: Error): void {
  notify({ severity: "warning", title: "A fault on the live link", lines: describeError(error) });
}
