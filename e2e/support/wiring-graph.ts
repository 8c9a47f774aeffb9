import { test as base, expect } from "./fixtures.ts";
import { Gestures } from "./gestures.ts";
import { walkToRun } from "./walk-to-run.ts";

/** The walk that blends into a run, spread out so that its wires are long, beside two nodes that are not wired. */
export function wiringGraph() {
  const graph = walkToRun();
  const nodes = {
    ...graph.root.nodes,
    mirror: { type: "mirror-pose" },
    gait: { type: "sample-blendspace-1d", attributes: { clips: [{ clip: "Idle", position: 2 }] } },
  };
  const positions = {
    walk: [0, 0],
    run: [0, 190],
    params: [0, 380],
    blend: [300, 150],
    output: [900, 60],
    mirror: [740, 260],
    gait: [480, 380],
  };
  return { ...graph, root: { ...graph.root, nodes }, layout: { positions } };
}

/** Gives a test a `user` who has that graph open, and `nodes`, which reads the root's nodes as they are now. */
export const test = base.extend<{ user: Gestures; nodes: () => Promise<ReturnType<typeof JSON.parse>> }>({
  user: async ({ page, editor }, provide) => {
    const user = new Gestures(page);
    await user.openFile("wiring.animgraph.json", JSON.stringify(wiringGraph()));
    await expect(user.node("mirror")).toBeVisible();
    await editor.ready();
    await provide(user);
  },
  nodes: ({ editor }, provide) => provide(async () => (await editor.document()).root.nodes),
});
