import { defineNode } from "../../graph/node/definition.ts";
import { PoseMemory } from "../../graph/node/pose-memory.ts";
import type { Slot } from "../../graph/state/state.ts";
import { UP, Vec } from "../controllers/kit/geometry.ts";
import { Ground } from "../controllers/kit/ground.ts";

const from = /* @__PURE__ */ new Vec();
const to = /* @__PURE__ */ new Vec();
const worldPoint = { type: "vector3", inPose: true, worldPosition: true } as const;

export const raycast = defineNode({
  type: "raycast",
  name: "Raycast",
  tab: "Misc",
  keywords: ["line trace", "ground probe"],
  help: "Asks the game where a segment meets the ground. Controllers get the answer at once, and logic an update later.",
  attributes: {},
  ports: {
    inputs: {
      rayStart: { ...worldPoint, label: "Ray Start", help: "Where the segment starts, in world space." },
      rayEnd: { ...worldPoint, label: "Ray End", help: "Where it ends." },
    },
    outputs: {
      position: { type: "vector3", label: "Position", help: "The hit, or else Ray Start." },
      normal: { type: "vector3", label: "Normal", help: "The surface's normal, or else up." },
      intersected: { type: "float", label: "Intersected", help: "1 on a hit, else 0." },
    },
  },
  build(node) {
    if (!node.isWired("rayStart") || !node.isWired("rayEnd")) {
      node.warn("unwired-input", [], "A ray needs both of its ends. Wire Ray Start and Ray End.");
      node.outputSlot("normal", node.slot(...UP.toArray()));
      return {};
    }
    const [start, end] = [node.input("rayStart"), node.input("rayEnd")];
    const memory = new PoseMemory(node);
    const ground = new Ground(node);
    const position = node.memory("position", [0, 0, 0]);
    const normal = node.memory("normal", UP.toArray());
    const intersected = node.memory("intersected", [0]);
    node.outputSlot("position", position);
    node.outputSlot("normal", normal);
    node.outputSlot("intersected", intersected);
    return {
      pose(state) {
        if (memory.visit(state) === "again") return;
        const isHit = ground.cast(state, from.load(state, start), to.load(state, end));
        (isHit ? ground.point : from).store(state, position);
        (isHit ? ground.normal : UP).store(state, normal);
        state[intersected] = isHit ? 1 : 0;
      },
      guides(state) {
        const read = (slot: Slot) => from.load(state, slot).toArray();
        const hit = state[intersected] === 0 ? undefined : { point: read(position), normal: read(normal) };
        return [{ kind: "ray", from: read(start), to: read(end), hit }];
      },
    };
  },
});
