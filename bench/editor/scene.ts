/** What the editor's canvas shows, for the bare page to show too. */
export interface Scene {
  /** Where the canvas lies on the page. */
  readonly frame: { x: number; y: number; width: number; height: number };
  readonly viewport: { x: number; y: number; zoom: number };
  readonly positions: Readonly<Record<string, readonly [number, number]>>;
  readonly nodes: Readonly<Record<string, { type: string; inputs?: Readonly<Record<string, string | number>> }>>;
}

declare global {
  interface Window {
    /** Only on the bare page. */
    showScene?: (scene: Scene) => void;
    /** How often React has committed, on a page that counts. */
    commits?: number;
  }
}

/** A result over a balanced tree of blends, whose leaves walk or run. */
export function treeOf(count: number) {
  const nodes: Record<string, Scene["nodes"][string] & { attributes?: object }> = {
    output: { type: "final-output", inputs: { pose: "n1.pose" } },
  };
  for (let index = 1; index < count; index++) {
    nodes[`n${index}`] =
      2 * index + 1 < count
        ? {
            type: "blend-two",
            inputs: { pose1: `n${2 * index}.pose`, pose2: `n${2 * index + 1}.pose`, weight: 0.5 },
          }
        : { type: "motion", attributes: { clips: [{ clip: index % 2 === 0 ? "Walk" : "Run" }] } };
  }
  // Its clips move the root, and a graph that did not extract that would be warned about.
  const settings = { character: "mannequin.glb", rootMotion: { joint: "root" } };
  return { format: "animgraph", version: 1, ...settings, root: { type: "blend-tree", nodes } };
}
