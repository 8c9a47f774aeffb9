import { readFileSync } from "node:fs";

/** The mannequin's. */
export const { ragdoll } = JSON.parse(readFileSync("public/samples/ragdoll.animgraph.json", "utf8"));

export const limpRoot = {
  type: "blend-tree",
  nodes: {
    Rest: { type: "bind-pose" },
    Limp: { type: "activate-ragdoll-joints", inputs: { pose: "Rest.pose" } },
    Output: { type: "final-output", inputs: { pose: "Limp.pose" } },
  },
};

/** The hips are the mannequin's second joint. */
export const hipHeight = (page) => page.evaluate(() => window.animgraph.matrices()[16 + 13]);
