import { compile, type GraphDocument, type GroundRay, type Rig } from "@animgraph/runtime";
import { controllers } from "@animgraph/runtime/controllers";
import { type Assets, type Crowd, FRAME_SECONDS, headStart, type Workload } from "../workload.ts";
import { documentOf } from "./animgraph.ts";

const SLOPE = Math.tan(Math.PI / 9);
const SPEED = 1.4;
const endings = {
  head: "head",
  hip: "hips",
  leftFoot: "foot.L",
  leftToe: "toe.L",
  rightFoot: "foot.R",
  rightToe: "toe.R",
};

function jointsOf({ joints }: Rig): Record<string, string | undefined> {
  const find = (ending: string) => joints.find(({ name }) => name.endsWith(ending))?.name;
  return Object.fromEntries(Object.entries(endings).map(([role, ending]) => [role, find(ending)]));
}

/** The given character if its joints are named as Blender's are, and else the mannequin. */
export function humanoidOf({ given, mannequin }: Assets): Workload {
  return Object.values(jointsOf(given.rig)).every(Boolean) ? given : mannequin;
}

function withControllers(document: GraphDocument, rig: Rig): GraphDocument {
  const { head, ...legs } = jointsOf(rig);
  const nodes = {
    ...document.root.nodes,
    feet: { type: "footplant-ik", attributes: legs, inputs: { pose: "sum.pose" } },
    look: { type: "look-at", attributes: { node: head }, inputs: { pose: "feet.pose", goalPos: [3, 2, 0] } },
    output: { type: "final-output", inputs: { pose: "look.pose" } },
  };
  return { ...document, root: { ...document.root, nodes } };
}

export function slope({ from, to, point, normal }: GroundRay): boolean {
  point[0] = from[0]!;
  point[1] = from[2]! * SLOPE;
  point[2] = from[2]!;
  normal[2] = -SLOPE;
  return point[1] <= from[1]! && point[1] >= to[1]!;
}

export const DOWNHILL = [0, 1, 0, 0];

/** Moves a position down the slope by one frame. */
export function walkDown(position: Float64Array): void {
  position[2]! -= SPEED * FRAME_SECONDS;
  position[1] = position[2]! * SLOPE;
}

/** W with LookAt and Footplant IK, going down a 20° slope. Placing the characters and answering their rays count too. */
export function controlledCrowd(workload: Workload, count: number): Crowd {
  const graph = compile(withControllers(documentOf(workload), workload.rig), workload.rig, { nodes: controllers });
  const crowd = Array.from({ length: count }, (_, character) => {
    const instance = graph.createInstance();
    instance.ground = slope;
    instance.update(headStart(character));
    return instance;
  });
  const step = FRAME_SECONDS;
  const position = new Float64Array(3);
  return {
    frame() {
      walkDown(position);
      for (let character = 0; character < count; character++) {
        const instance = crowd[character]!;
        instance.update(step);
        instance.place(position, DOWNHILL);
        instance.modelMatrices();
      }
    },
    matrices: (character) => [...crowd[character]!.modelMatrices()],
  };
}
