import { getKey } from "@animgraph/pipeline/document/json.ts";

/** Throws for a graph that was packed for a game, which has lost its layout and its clips' sources. */
export function checkEditable(document: unknown, fileName: string): void {
  if (getKey(document, "packedClips"))
    throw new Error(
      `${fileName} is packed for a game, and is not for editing.\nUse the graph that it was packed from.`,
    );
}
