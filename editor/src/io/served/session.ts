/** What `animgraph edit` tells the page that it serves. */
export interface Session {
  /** The graph's whole path. */
  readonly graph: string;
  readonly fileName: string;
}

const tag = typeof document === "undefined" ? null : document.getElementById("animgraph-edit");

/** Undefined on a static site. */
export const session = tag ? (JSON.parse(tag.textContent ?? "") as Session) : undefined;
